package e2e

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/harness"
)

func TestUndoingRandomChangesFromAllFrontsGivesTheStartingState(t *testing.T) {
	for seed := range uint64(3) {
		m, random := newMachine(t).with("MCP_MEMORY_TASK=shop", "MCP_MEMORY_MAX_ENTRIES=4"), rand.New(rand.NewPCG(seed, 5))
		m.writeVault("shop", harness.Facts(3))
		m.write(memoryFile, "note 1\n§\nnote 2\n")
		c := m.serve()
		page, _, _ := m.listen("mcp-memory", "ui")
		start := m.run("export", "--all")

		// A change may be refused or have no effect, and is then not on record.
		for step := range 40 {
			key, note, fresh := fmt.Sprint("fact-", random.IntN(7)), fmt.Sprint("note ", random.IntN(4)), fmt.Sprint("text ", step)
			command := func(arguments ...string) func() { return func() { _ = m.command("mcp-memory", arguments...).Run() } }
			tool := func(name string, a args) func() { return func() { c.try(name, a) } }
			web := func(name string, a args) func() { return func() { post(t, page+"api/"+name, a, nil) } }
			m.write("in.json", encode(t, args{"entries": []args{{"key": key, "content": fresh}, {"key": fresh, "content": "x"}}}))
			changes := []func(){
				tool("memory_remember", args{"key": key, "content": fresh, "tags": []string{note}}),
				tool("memory_remember", args{"key": fresh, "content": fresh}),
				tool("memory_forget", args{"key": key}),
				tool("memory_clear_task", args{"taskId": "shop", "confirm": true}),
				tool("memory_bind_task", args{"taskId": "shop", "title": fresh}),
				tool("memory", args{"operations": []args{{"content": fresh}, {"old_text": "note", "content": note}}}),
				command("remember", key, fresh, "--pinned"), command("unpin", key), command("clear", "--delete"),
				command("notes", "add", note, "--target", "user"), command("notes", "remove", note), command("import", m.path("in.json")),
				web("remember", args{"key": key, "content": fresh}), web("pin", args{"key": key, "pinned": true}),
				web("note", args{"target": "memory", "content": note}),
			}
			changes[random.IntN(len(changes))]()
		}
		var history struct{ Changes []args }
		decode(t, m.run("history", "--json", "--limit", "0"), &history)
		require.Greater(t, len(history.Changes), 20)
		for _, change := range history.Changes {
			require.Contains(t, m.run("undo"), change["id"])
		}
		assert.Equal(t, start, m.run("export", "--all"), "seed %d", seed)
	}
}

func TestAnUndoCanBeUndoneByName(t *testing.T) {
	m := newMachine(t).with("MCP_MEMORY_TASK=shop")
	m.serve().session(args{"id": "s1"}).remember("k", "fact")
	m.run("undo")
	var history struct{ Changes []args }
	decode(t, m.run("history", "--json"), &history)
	assert.Subset(t, history.Changes[1], args{"client": "harness", "session": "s1", "undone": true})
	assert.Equal(t, history.Changes[1]["id"], history.Changes[0]["undoes"])

	m.run("undo", history.Changes[0]["id"].(string))
	assert.Equal(t, map[string]string{"k": "fact"}, m.stored("shop"))
	m.run("undo")
	assert.Empty(t, m.stored("shop"))
}

func TestAPurgedTextIsInNoFile(t *testing.T) {
	const leak = `hunter2-"密码"`
	m := newMachine(t).with(newEndpoint(t).variables()...)
	c := m.serve().session(args{"id": "s"})
	for _, task := range []string{"one", "two"} {
		c.call("memory_bind_task", args{"taskId": task, "title": "about " + leak})
		c.remember("kept", "was "+leak)
		c.remember("kept", "harmless")
		c.remember(leak, "in the key")
		c.call("memory_remember", args{"key": "tagged", "content": "x", "tags": []string{leak}})
		c.call("memory_search", args{"query": leak})
		c.prompt("memory_context", args{})
	}
	m.run("clear", "--delete", "--task", "two")
	c.call("memory", args{"content": "password " + leak})
	c.call("memory", args{"content": "harmless"})
	c.call("memory", args{"target": "user", "content": leak})
	c.call("memory", args{"target": "user", "action": "remove", "old_text": leak})
	m.write(".dsh/storages/task-memory/.one.json123", m.read(vaultFile("one")))

	before := m.files()
	assert.NotContains(t, m.run("purge", leak), "hunter2")
	assert.Equal(t, before, m.files(), "without --yes")
	assert.Contains(t, m.pipe(leak+"\r\n", "purge", "-", "--yes"), "hosts' own logs")
	for path, content := range m.files() {
		assert.NotContains(t, content, "hunter2", path)
		assert.NotContains(t, path, "vectors")
	}
	assert.Equal(t, map[string]string{"kept": "harmless"}, m.stored("one"))
	assert.Equal(t, "harmless\n", m.read(memoryFile))
}
