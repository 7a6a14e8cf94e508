package e2e

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/sample"
	"mcp-memory/vault"
)

func TestAFactComesBackInItsTaskAndOnlyThere(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	first := m.serve()
	stored := first.Must("memory_remember", args{"key": "stack", "content": "Go <1.26> & 数据库", "tags": "go, db"})
	assert.Equal(t, vault.FolderID(m.dir), stored["taskId"])
	assert.Equal(t, []any{"go", "db"}, stored["entry"].(args)["tags"])
	require.NoError(t, first.Close())

	recalled := m.serve().Try("memory_recall", args{"key": "stack"})
	assert.Equal(t, stored["entry"], recalled.StructuredContent["entry"])
	assert.Contains(t, recalled.Text(), "Go <1.26> & 数据库")
	assert.Contains(t, recalled.Text(), stored["taskId"])

	elsewhere := m.in("play/shop").serve()
	assert.Equal(t, false, elsewhere.Must("memory_recall", args{"key": "stack"})["found"])
	assert.Equal(t, []any{}, elsewhere.Must("memory_search", args{"query": "stack"})["hits"])
}

func TestNoTaskIDReachesOutsideTheStorageFolder(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	const outside, content = ".dsh/storages/x.json", `{"entries": [{"key": "k", "content": "outside"}]}`
	m.Write(outside, content)
	c := m.serve()
	for _, id := range []string{"../x", `..\x`, m.Path(".dsh/storages/x")} {
		_, err := c.Resource("memory://task/..%2Fx")
		require.Error(t, err)
		for _, step := range []struct {
			tool string
			a    args
		}{
			{"memory_recall", args{"key": "k"}}, {"memory_search", args{}}, {"memory_context", args{}},
			{"memory_forget", args{"key": "k"}},
			{"memory_bind_task", args{"title": "t"}}, {"memory_remember", args{"key": "k", "content": "inside"}},
			{"memory_clear_task", args{"confirm": true}},
		} {
			step.a["taskId"] = id
			assert.NotContains(t, fmt.Sprint(c.Must(step.tool, step.a)), ":outside")
		}
		m.run("clear", "--delete", "--task", id)
	}
	assert.JSONEq(t, content, m.Read(outside))
	for path := range m.Files() {
		const state = `history/[^/]+|(projects|links)\.json[.a-z]*|sync/(at-home\.json|\.lock)`
		assert.Regexp(t, `^\.dsh/storages/(x\.json|task-memory/[^/]+|mcp-memory/(`+state+`))$`, path)
	}
}

func TestAnExportPastTheDefaultLimitComesBackWhole(t *testing.T) {
	t.Parallel()
	m, fresh := newMachine(t), newMachine(t)
	m.WriteVault("shop", sample.Facts(700))
	m.run("pin", "fact-3", "--task", "shop")
	m.run("notes", "add", "for one person", "--user", "ana")
	export := m.run("export", "--all")
	fresh.pipe(export, "import", "-")
	assert.Equal(t, export, fresh.run("export", "--all"))
	assert.Len(t, fresh.stored("shop"), 700)
}
