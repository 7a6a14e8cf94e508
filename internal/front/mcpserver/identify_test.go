package mcpserver_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/vault"
)

func TestABindingMovesOneSessionAndItsLaterChildren(t *testing.T) {
	m := memtest.NewHome(t)
	c, here := m.Open().Serve(), vault.FolderID(m.Path("shop"))
	parent, child := c.Session(args{"id": "p"}), c.Session(args{"id": "c", "parent": "p"})
	early := c.Session(args{"id": "e", "parent": "p"})
	early.Prompt("budget_memory", args{})

	parent.Must("memory_bind_task", args{"taskId": "one"})
	assert.Equal(t, []any{"one", "one", here, here}, []any{parent.Task(), child.Task(), early.Task(), c.Task()})
	child.Must("memory_bind_task", args{"taskId": "two"})

	c = m.Open().Serve()
	assert.Equal(t, []any{"one", "two"}, []any{
		c.Session(args{"id": "p"}).Task(), c.Session(args{"id": "c", "parent": "p"}).Task(),
	})
}

func TestHostsOwnSessionIDsKeepSessionsApart(t *testing.T) {
	c := memtest.NewHome(t).Open("task=default").Serve()
	as := func(meta args) memtest.Client { return memtest.Client{Client: c.Client, T: t, Meta: meta} }
	for _, field := range []string{"threadId", "vscode.conversationId", "sessionID"} {
		as(args{field: field}).Must("memory_bind_task", args{"taskId": "bound"})
		assert.Equal(t, []any{"bound", "default"}, []any{
			as(args{field: field}).Task(), as(args{field: "other"}).Task(),
		}, field)
	}
	assert.Equal(t, "bound",
		as(args{"threadId": "subagent", "x-codex-turn-metadata": args{"session_id": "threadId"}}).Task())
}
