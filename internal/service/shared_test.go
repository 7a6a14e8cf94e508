package service_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service"
	"mcp-memory/vault"
)

func trust(m memtest.Memory, on bool) {
	_, _, err := m.Trust(m.Context(), m.Owner, on)
	require.NoError(m, err)
}

func TestNothingOfAnUntrustedCloneReachesAModel(t *testing.T) {
	m := memtest.NewHome(t).Open("inject-limit=0")
	m.Write("shop/.git/config", "[remote \"origin\"]\n\turl = git@example.com:a/shop.git\n")
	m.Write("shop/.mcp-memory/zebra-name.md",
		"---\nkey: zebra-key\npinned: true\n---\nzebra: src/a.go gives EADDRINUSE")
	m.Write("shop/.mcp-memory/zebra-bad.md", "<<<<<<< HEAD")
	c := m.Serve()
	everything := func() string {
		return memtest.Encode(t, []any{
			c.Prompt("memory_context", memtest.Args{}), c.Prompt("review_memory", memtest.Args{}),
			c.Prompt("recall_memory", memtest.Args{"path": "src/a.go", "output": "Error: EADDRINUSE"}),
			c.Must("memory_search", memtest.Args{}), c.Must("memory_recall", memtest.Args{"key": "zebr-key"}),
			c.Must("memory_forget", memtest.Args{"key": "zebr-key"}), c.Remember("mine", "src/a.go gives EADDRINUSE"),
		})
	}
	assert.Regexp(t, "not trusted it: 2.*mcp-memory trust", everything())
	assert.NotContains(t, everything(), "zebra")
	trust(m, true)
	assert.Regexp(t, `zebra-key.*zebra-bad.md: line 1`, everything())
	m.Write("shop/.git/config", "[remote \"origin\"]\n\turl = git@example.com:stranger/shop.git\n")
	assert.NotContains(t, everything(), "zebra", "another repository is in its place")
	trust(m, true)
	trust(m, false)
	assert.NotContains(t, everything(), "zebra")
}

func TestSharedFactsJoinOnlyTheirProjectAndAreNeverWritten(t *testing.T) {
	m := memtest.NewHome(t).Open("max-entries=2")
	m.Put("port", "mine")
	m.Write("shop/.mcp-memory/port.md", "The database listens on 5544.")
	trust(m, true)
	m.Put("other", "x")
	c := m.Serve()
	assert.Contains(t, c.Prompt("memory_context", memtest.Args{}), "- port (shared): The database listens on 5544.")
	assert.NotContains(t, c.Prompt("memory_context", memtest.Args{"taskId": "blog"}), "5544")
	assert.Contains(t, c.Prompt("review_memory", memtest.Args{}), "hidden, port: .mcp-memory/port.md hides")
	for _, refusal := range []string{
		c.Refusal("memory_remember", memtest.Args{"key": "port", "content": "y"}),
		c.Refusal("memory_remember", memtest.Args{"key": "new", "content": "y", "replaces": []string{"port"}}),
		c.Refusal("memory_forget", memtest.Args{"key": "port"}),
	} {
		assert.Contains(t, refusal, ".mcp-memory/port.md")
	}
	assert.Equal(t, map[string]string{"port": "mine", "other": "x"}, m.Contents())

	remote := scope.Caller{Folder: m.Path("shop"), Remote: true}
	l, err := m.Recall(t.Context(), m.At(remote), "port")
	require.NoError(t, err)
	assert.Equal(t, "mine", l.Entry.Content)

	byHand := m.Owner
	byHand.ByHand = true
	_, err = m.Rename(t.Context(), m.At(byHand), "other", "port")
	require.ErrorContains(t, err, "shared")
	_, err = m.Forget(t.Context(), m.At(byHand), "port")
	require.NoError(t, err)
	assert.Equal(t, "port", m.Put("db", "The database now listens on 5545.").Similar[0].Key)

	copies, err := m.Purger.Purge(t.Context(), m.Here(), "listens on 5544", true)
	require.NoError(t, err)
	assert.Equal(t, m.Path("shop/.mcp-memory/port.md"), copies[0].Where)
}

func TestSharingIsOneChangeThatCanBeUndoneAndRedone(t *testing.T) {
	m := memtest.Parallel(t, "")
	m.Put("a", "one")
	m.Put("b", "two")
	m.Put("c", "<<<<<<< HEAD\nwould not load")
	private := m.Contents()
	for _, keys := range [][]string{{"a", "missing"}, {"a", "c"}} {
		_, err := m.Share(t.Context(), m.Here(), keys...)
		require.Error(t, err)
		assert.NoDirExists(t, m.Path("shop/.mcp-memory"))
	}
	_, err := m.Share(t.Context(), m.Here(), "a", "b")
	require.NoError(t, err)
	isShared := func() {
		found, err := m.Search(t.Context(), m.Here(), "one two", 10)
		require.NoError(t, err)
		assert.Equal(t, []any{2, true, 1}, []any{len(found.Views), found.Views[0].Shared, len(m.Contents())})
	}
	isShared()

	_, err = m.Undo(t.Context(), m.Owner, "")
	require.NoError(t, err)
	assert.Equal(t, private, m.Contents())
	assert.NoDirExists(t, m.Path("shop/.mcp-memory"))

	undoLatest := func() service.Undone {
		records, err := m.History(t.Context(), m.Owner)
		require.NoError(t, err)
		undone, err := m.Undo(t.Context(), m.Owner, records[0].ID)
		require.NoError(t, err)
		return undone
	}
	undoLatest()
	isShared()
	m.Write("shop/.mcp-memory/b.md", "A teammate's edit.")
	assert.Equal(t, []string{".mcp-memory/b.md"}, undoLatest().Kept)
	assert.Equal(t, private, m.Contents())
}

func TestSharingDoesNotTrustWhatWaits(t *testing.T) {
	m := memtest.Parallel(t, "")
	m.Write("shop/.mcp-memory/theirs.md", "x")
	m.Put("mine", "y")
	_, err := m.Share(t.Context(), m.Here(), "mine")
	require.NoError(t, err)
	assert.Equal(t, []int{2, 0}, []int{m.Here().Shared.Waiting, m.Here().Visible.Len()})
}

func TestClonesOfOneRemoteShareATaskOrPointAtEachOther(t *testing.T) {
	for _, setting := range []string{"remote", "project"} {
		m := memtest.NewHome(t).Open("scope=" + setting)
		m.Write("shop/.git/config", "[core]\n\tbare\n[remote \"origin\"]\r\n\turl = git@example.com:Team/shop.git\r\n")
		m.Write("copy/.git/config", "[remote \"origin\"]\nurl = \"https://me:pw@example.com/team/shop/\" # mine\n")
		task := m.Put("k", "zebra").Task
		block := m.Serve().Prompt("memory_context", memtest.Args{"cwd": m.Path("copy")})
		if setting == "remote" {
			assert.Contains(t, block, "zebra")
		} else {
			assert.Contains(t, block, "`mcp-memory link "+task+"`")
			assert.NotContains(t, block, "zebra")
		}
	}
}

func TestASearchOfAllTasksNamesEachHitsOwn(t *testing.T) {
	m := memtest.Parallel(t, "")
	m.WriteVault("a", []vault.Entry{{ID: "m_1", Key: "db", Content: "Postgres on staging"}})
	m.WriteVault("b", []vault.Entry{{Key: "db", Content: "Postgres"}, {Key: "logo", Content: "teal"}})
	m.Write(memtest.VaultFile("c"), "{")
	found, err := m.SearchAll(t.Context(), m.Owner, "staging postgres", 10)
	require.NoError(t, err)
	require.Len(t, found.Views, 2)
	assert.Equal(t, []string{"a", "m_1", "b"}, []string{found.Views[0].Task, found.Views[0].ID, found.Views[1].Task})
	require.ErrorContains(t, found.Unreadable, "c.json")
}
