package service_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/project/team"
	"mcp-memory/vault"
)

func TestAShareThatWasKilledIsFinishedByTheSameCall(t *testing.T) {
	for _, wasTrusted := range []bool{true, false} {
		m := memtest.NewHome(t).Open()
		var keys []string
		for i := range 6 {
			keys = append(keys, m.Put(fmt.Sprint("k", i), fmt.Sprint("fact ", i)).Entry.Key)
		}
		private := m.Contents()
		trust(m, wasTrusted)
		_, err := team.Write(m.Path("shop"), slices.Collect(m.Here().Own.All())[:3])
		require.NoError(t, err)
		m.Write("shop/.mcp-memory/.k3.md123456", "---\nkey: k")

		for range 2 {
			shared, err := m.Share(t.Context(), m.Here(), keys...)
			require.NoError(t, err)
			assert.Len(t, shared.Files, 6)
			assert.Zero(t, shared.Waiting)
		}
		files, _ := filepath.Glob(m.Path("shop/.mcp-memory/*"))
		assert.Len(t, files, 6)
		assert.Equal(t, []int{0, 6}, []int{m.Here().Own.Len(), m.Here().Visible.Len()})

		_, err = m.Undo(t.Context(), m.Owner, "")
		require.NoError(t, err)
		assert.Equal(t, private, m.Contents())
		assert.NoDirExists(t, m.Path("shop/.mcp-memory"))
	}
}

func TestAWriteThatRacesAShareIsRefusedOrShared(t *testing.T) {
	m, ctx := memtest.Parallel(t, ""), t.Context()
	for _, key := range []string{"first", "second", "other"} {
		m.Put(key, "old")
	}
	before := m.Here()
	_, err := m.Share(ctx, before, "first")
	require.NoError(t, err)
	_, err = m.Remember(ctx, before, vault.Fact{Key: "first", Content: "new"})
	require.ErrorContains(t, err, ".mcp-memory/first.md")
	_, err = m.Rename(ctx, before, "other", "first")
	require.ErrorContains(t, err, ".mcp-memory/first.md")

	before = m.Here()
	m.Put("second", "new")
	_, err = m.Share(ctx, before, "second")
	require.NoError(t, err)
	assert.Contains(t, m.Read("shop/.mcp-memory/second.md"), "\nnew\n")
}

func TestAFailedShareLeavesNoTrust(t *testing.T) {
	m := memtest.Parallel(t, "")
	m.Put("k", "<<<<<<< HEAD\nwould not load")
	_, err := m.Share(t.Context(), m.Here(), "k")
	require.Error(t, err)
	m.Write("shop/.mcp-memory/theirs.md", "x")
	assert.Equal(t, 1, m.Here().Shared.Waiting)
}

func TestASharedFileThatDoesNotLoadStillOwnsItsKey(t *testing.T) {
	m := memtest.NewHome(t).Open()
	const conflict = "<<<<<<< HEAD\nours\n=======\ntheirs\n>>>>>>> main\n"
	files := map[string]string{"k": "k.md", "Deploy Steps": "notes.md", "空的": "空的.md"}
	m.Write("shop/.mcp-memory/k.md", conflict)
	m.Write("shop/.mcp-memory/notes.md", "---\r\nkey: \"Deploy Steps\"\r\n---\r\n"+conflict)
	m.Write("shop/.mcp-memory/空的.md", "")
	trust(m, true)
	c := m.Serve()
	for key, file := range files {
		assert.Contains(t, c.Try("memory_recall", memtest.Args{"key": key}).Text(), file)
		assert.Contains(t, c.Try("memory_recall", memtest.Args{"keys": []string{key, "x"}}).Text(), file)
		assert.Contains(t, c.Refusal("memory_remember", memtest.Args{"key": key, "content": "x"}), file)
	}
	c.Remember("notes", "That file is meant for another key.")
}

func TestPurgeNamesSharedFilesInEveryWorktreeAndOfAnySize(t *testing.T) {
	m := memtest.NewHome(t).Open()
	m.Write("shop/.git/worktrees/two/gitdir", m.Path("two/.git"))
	m.Write("two/.mcp-memory/k.md", "the password is hunter2-prod")
	m.Write("shop/.mcp-memory/big.md", string(make([]byte, 100_000))+"hunter2-prod")
	m.Write("shop/.mcp-memory/old/README.md", "hunter2-prod")
	m.Write("blog/.git/HEAD", "")
	trust(m, true)
	t.Chdir(m.Path("blog"))
	copies, err := m.Purger.Purge(t.Context(), m.Here(), "hunter2-prod", false)
	require.NoError(t, err)
	var named []string
	for _, c := range copies {
		named = append(named, c.Where)
	}
	assert.ElementsMatch(t, []string{
		m.Path("two/.mcp-memory/k.md"), m.Path("shop/.mcp-memory/big.md"), m.Path("shop/.mcp-memory/old/README.md"),
	}, named)
}

func TestTrustWithNoOriginEndsWithItsRepository(t *testing.T) {
	for _, config := range []string{"", "[remote \"origin\"]\nurl = git@example.com:stranger/shop\n"} {
		m := memtest.NewHome(t).Open()
		m.Write("shop/.git/HEAD", "")
		m.Write("shop/.mcp-memory/k.md", "x")
		trust(m, true)
		assert.Equal(t, 1, m.Here().Visible.Len())
		require.NoError(t, os.RemoveAll(m.Path("shop/.git")))
		m.Write("shop/.git/config", config)
		assert.Equal(t, 1, m.Here().Shared.Waiting)
	}
}
