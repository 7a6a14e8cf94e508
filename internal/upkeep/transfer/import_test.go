package transfer_test

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/project/git"
	"mcp-memory/internal/upkeep/transfer"
	"mcp-memory/vault"
)

func open(m memtest.Memory, name string) transfer.Content {
	m.Helper()
	file := transfer.File{Name: m.Path(name), Now: m.Now(), Project: git.Locate(m.Path("shop"))}
	content, err := transfer.Open(file, nil)
	require.NoError(m, err)
	return content
}

func importPath(m memtest.Memory, name string, update bool) transfer.Imported {
	m.Helper()
	content := open(m, name)
	content.Update = update
	report, err := transfer.Import(m.Context(), m.Service, m.Owner, content, false)
	require.NoError(m, err)
	require.Len(m, report, 1)
	return report[0]
}

func TestAFolderOfUntidyMarkdownComesInWholeAndOnce(t *testing.T) {
	m := memtest.NewHome(t).Open()
	long := strings.Repeat(strings.Repeat("字", 3000)+"\n\n", 4)
	m.Write("in/AGENTS.md", "\uFEFF# Shop\r\n## API\r\n### Tests\r\ngo test\r\n## Web\r\n### Tests\r\npnpm test\r\n"+
		"## Keys\r\n\r\nUse this:\r\n"+memtest.Token+"\r\n## 长文\r\n"+long)
	m.Write("in/MEMORY.md", "# Index\n\n- [Style](.cursor/rules/style.mdc) — hint\n* [[AGENTS]]\n")
	m.Write("in/USER.md", "One plain paragraph.")
	m.Write("in/.cursor/rules/style.mdc", "---\ndescription: Style: ours\nglobs: *.ts\n---\n# A heading\nNo any.")
	m.Write("in/gbk.md", "\xb2\xe2\xca\xd4")
	m.Write("in/node_modules/x/README.md", "Not ours.")
	m.Write("secret.md", "Outside.")
	require.NoError(t, os.Symlink("AGENTS.md", m.Path("in/CLAUDE.md")))
	require.NoError(t, os.Symlink("../secret.md", m.Path("in/link.md")))

	first := importPath(m, "in", false)
	assert.Equal(t, map[string]string{
		"Tests": "go test", "Tests (Web)": "pnpm test", "USER": "One plain paragraph.",
		"style": "# A heading\nNo any.",
		"长文":    strings.TrimSpace(long[:len(long)/4*3]), "长文 (part 2)": strings.Repeat("字", 3000),
	}, m.Contents())
	assert.Regexp(t, `^\[{gbk.md line 1: .*UTF-8} {link.md .*{Keys AGENTS.md: line 11: it holds `,
		fmt.Sprint(first.Skipped))
	assert.NotContains(t, fmt.Sprint(first), memtest.Token)

	m.Write("in/A.md", "# Tests\nA file that sorts first.")
	assert.Equal(t, []string{"Tests (A)"}, importPath(m, "in", false).Keys)
}

func TestOnlyTheNotesFormGoesToTheNotes(t *testing.T) {
	for _, f := range []struct {
		name, data string
		isNotes    bool
	}{
		{"MEMORY.md", "- [Deploys](deploys.md) how we ship\n", false}, {"MEMORY.md", "# Project\nUses pnpm.", false},
		{"MEMORY.md", "One.\r\n\r\nTwo.", false}, {"deploys.md", "see §3", false}, {"MEMORY-old.md", "Plain.", false},
		{"user-stories.md", "As a user, I log in.", false},
		{"USER.md", "Likes tea,\r\nand short answers.\r\n", true}, {"x.txt", "one\r\n § \r\ntwo", true},
	} {
		for _, forTask := range []bool{false, true} {
			content, err := transfer.Read(transfer.File{Name: f.name, Data: []byte(f.data), ForTask: forTask})
			require.NoError(t, err, f)
			assert.Equal(t, f.isNotes && !forTask, len(content.Notes) == 1, f)
			assert.Len(t, content.Tasks, 1-len(content.Notes), f)
		}
	}
}

func TestAnUpdateLetsTheNewerWinAndNothingReplacedComesBack(t *testing.T) {
	m := memtest.NewHome(t).Open()
	write := func(text string) {
		m.Clock.Advance(time.Hour)
		m.Write("a.md", text)
		require.NoError(t, os.Chtimes(m.Path("a.md"), m.Now(), m.Now()))
		m.Clock.Advance(time.Hour)
	}
	write("# port\n1\n# host\na\n# region\nx")
	importPath(m, "a.md", false)
	_, err := m.Pin(t.Context(), m.Here(), "port", true)
	require.NoError(t, err)
	write("# port\n2\n# host\nb\n# region\nx")
	m.Put("host", "mine")
	_, err = m.Remember(t.Context(), m.Here(), vault.Fact{Key: "zone", Content: "y", Replaces: []string{"region"}})
	require.NoError(t, err)

	assert.Len(t, importPath(m, "a.md", false).Skipped, 3)
	assert.Equal(t, []string{"port"}, importPath(m, "a.md", true).Updated)
	assert.Equal(t, map[string]string{"port": "2", "host": "mine", "zone": "y"}, m.Contents())
	port, err := m.Recall(t.Context(), m.Here(), "port")
	require.NoError(t, err)
	assert.True(t, port.Entry.Pinned)
}

func TestAFolderPastTheLimitIsRefused(t *testing.T) {
	h := memtest.NewHome(t)
	h.Write("in/huge.md", "")
	require.NoError(t, os.Truncate(h.Path("in/huge.md"), 17<<20))
	_, err := transfer.Open(transfer.File{Name: h.Path("in")}, nil)
	require.ErrorContains(t, err, "16 MiB")
}

// engramExport has the observations with some numbers, all of one title, and the newest first.
func engramExport(t *testing.T, relations []memtest.Args, numbers ...int) string {
	var all []memtest.Args
	for _, n := range slices.Backward(numbers) {
		all = append(all, memtest.Args{
			"id": n, "sync_id": fmt.Sprint("o", n), "title": "Fix", "content": fmt.Sprint("text ", n),
			"project": "blog",
			"pinned":  n == 2, "created_at": time.Unix(int64(n), 0).UTC().Format(time.DateTime),
		})
	}
	return memtest.Encode(t, memtest.Args{"sessions": []any{}, "observations": all, "relations": relations})
}

func TestAnEngramObservationKeepsItsKeyAndItsPin(t *testing.T) {
	m := memtest.NewHome(t).Open("task=blog")
	supersedes := func(source, target, status string) memtest.Args {
		return memtest.Args{
			"source_id": source, "target_id": target, "relation": "supersedes", "judgment_status": status,
		}
	}
	m.Write("e.json", engramExport(t, nil, 1, 2))
	assert.Equal(t, "blog", importPath(m, "e.json", false).Elsewhere)
	second, err := m.Recall(t.Context(), m.Here(), "Fix (2)")
	require.NoError(t, err)
	assert.True(t, second.Entry.Pinned)

	relations := []memtest.Args{supersedes("o4", "o3", "judged"), supersedes("o5", "o4", "pending")}
	m.Write("e.json", engramExport(t, relations, 2, 3, 4, 5))
	assert.Empty(t, importPath(m, "e.json", false).Skipped)
	want := map[string]string{"Fix": "text 1", "Fix (2)": "text 2", "Fix (3)": "text 4", "Fix (4)": "text 5"}
	assert.Equal(t, want, m.Contents())

	m.Write("e.json", engramExport(t, append(relations, supersedes("o5", "o2", "judged")), 2, 3, 4, 5))
	assert.Equal(t, []string{"Fix (2)"}, importPath(m, "e.json", true).Removed)
	assert.Equal(t, []string{"Fix", "Fix (3)", "Fix (4)"}, slices.Sorted(maps.Keys(m.Contents())))
	assert.Empty(t, importPath(m, "e.json", false).Keys)
}

func TestARepeatedTitleCostsTheSameEachTime(t *testing.T) {
	m := memtest.NewHome(t).Open()
	allocations := func(n int) float64 {
		data := []byte(engramExport(t, nil, slices.Repeat([]int{1}, n)...))
		content, err := transfer.Read(transfer.File{Data: data})
		require.NoError(t, err)
		return testing.AllocsPerRun(1, func() {
			_, err := transfer.Import(t.Context(), m.Service, m.Owner, content, true)
			require.NoError(t, err)
		})
	}
	assert.Less(t, allocations(2000), 25*allocations(100))
}
