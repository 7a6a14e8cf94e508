package e2e

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/dev/sample"
)

func TestUndoingRandomChangesFromAllFrontsGivesTheStartingState(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		m, random := newMachine(t).with("MCP_MEMORY_TASK=shop",
			"MCP_MEMORY_MAX_ENTRIES=4"), rand.New(rand.NewPCG(seed, 5))
		m.WriteVault("shop", sample.Facts(3))
		m.Write(memtest.MemoryFile, "note 1\n§\nnote 2\n")
		c := m.serve()
		page, _, _ := m.listen("mcp-memory", "ui")
		start := m.run("export", "--all")

		// A change may be refused or have no effect, and is then not on record.
		for step := range 40 {
			key, note, fresh := fmt.Sprint("fact-", random.IntN(7)), fmt.Sprint("note ",
				random.IntN(4)), fmt.Sprint("text ", step)
			command := func(arguments ...string) func() {
				return func() { _ = m.command("mcp-memory", arguments...).Run() }
			}
			tool := func(name string, a args) func() { return func() { c.Try(name, a) } }
			web := func(name string, a args) func() { return func() { memtest.Post(t, page+"api/"+name, a, nil) } }
			m.Write("in.json", memtest.Encode(t, args{
				"entries": []args{{"key": key, "content": fresh}, {"key": fresh, "content": "x"}},
			}))
			changes := []func(){
				tool("memory_remember", args{"key": key, "content": fresh, "tags": []string{note}}),
				tool("memory_remember", args{"key": fresh, "content": fresh}),
				tool("memory_forget", args{"key": key}),
				tool("memory_clear_task", args{"taskId": "shop", "confirm": true}),
				tool("memory_bind_task", args{"taskId": "shop", "title": fresh}),
				tool("memory", args{"operations": []args{{"content": fresh}, {"old_text": "note", "content": note}}}),
				command("remember", key, fresh, "--pinned"), command("unpin", key), command("clear", "--delete"),
				command("notes", "add", note, "--target", "user"), command("notes", "remove", note),
				command("import", m.Path("in.json")),
				web("remember", args{"key": key, "content": fresh}), web("pin", args{"key": key, "pinned": true}),
				web("note", args{"target": "memory", "content": note}),
			}
			changes[random.IntN(len(changes))]()
		}
		var history struct{ Changes []args }
		memtest.Decode(t, m.run("history", "--json", "--limit", "0"), &history)
		require.Greater(t, len(history.Changes), 20)
		for _, change := range history.Changes {
			require.Contains(t, m.run("undo"), change["id"])
		}
		assert.Equal(t, start, m.run("export", "--all"), "seed %d", seed)
	}
}

func TestAnUndoCanBeUndoneByName(t *testing.T) {
	t.Parallel()
	m := newMachine(t).with("MCP_MEMORY_TASK=shop")
	m.serve().Session(args{"id": "s1"}).Remember("k", "fact")
	m.run("undo")
	var history struct{ Changes []args }
	memtest.Decode(t, m.run("history", "--json"), &history)
	assert.Subset(t, history.Changes[1], args{"client": "processtest", "session": "s1", "undone": true})
	assert.Equal(t, history.Changes[1]["id"], history.Changes[0]["undoes"])

	m.run("undo", history.Changes[0]["id"].(string))
	assert.Equal(t, map[string]string{"k": "fact"}, m.stored("shop"))
	m.run("undo")
	assert.Empty(t, m.stored("shop"))
}

func TestAPurgedTextIsInNoFile(t *testing.T) {
	t.Parallel()
	const leak = `hunter2-"密码"`
	m := newMachine(t).with(newEndpoint(t).variables()...)
	c := m.serve().Session(args{"id": "s"})
	for _, task := range []string{"one", "two"} {
		c.Must("memory_bind_task", args{"taskId": task, "title": "about " + leak})
		c.Remember("kept", "was "+leak)
		c.Remember("kept", "harmless")
		c.Remember(leak, "in the key")
		c.Must("memory_remember", args{"key": "tagged", "content": "x", "tags": []string{leak}})
		c.Must("memory_search", args{"query": leak})
		c.Prompt("memory_context", args{})
	}
	m.run("clear", "--delete", "--task", "two")
	c.Must("memory", args{"content": "password " + leak})
	c.Must("memory", args{"content": "harmless"})
	c.Must("memory", args{"target": "user", "content": leak})
	c.Must("memory", args{"target": "user", "action": "remove", "old_text": leak})
	m.Write(".dsh/storages/task-memory/.one.json123", m.Read(memtest.VaultFile("one")))

	before := m.Files()
	assert.NotContains(t, m.run("purge", leak), "hunter2")
	assert.Equal(t, before, m.Files(), "without --yes")
	assert.Contains(t, m.pipe(leak+"\r\n", "purge", "-", "--yes"), "hosts' own logs")
	for path, content := range m.Files() {
		assert.NotContains(t, content, "hunter2", path)
		assert.NotContains(t, path, "vectors")
	}
	assert.Equal(t, map[string]string{"kept": "harmless"}, m.stored("one"))
	assert.Equal(t, "harmless\n", m.Read(memtest.MemoryFile))
}
