package e2e

import (
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/vault"
)

func TestABindingMovesOneSessionAndItsLaterChildren(t *testing.T) {
	m := newMachine(t)
	c, here := m.serve(), vault.FolderID(m.dir)
	parent, child := c.Session(args{"id": "p"}), c.Session(args{"id": "c", "parent": "p"})
	early := c.Session(args{"id": "e", "parent": "p"})
	early.Prompt("budget_memory", args{})

	parent.Must("memory_bind_task", args{"taskId": "one"})
	assert.Equal(t, []any{"one", "one", here, here}, []any{parent.Task(), child.Task(), early.Task(), c.Task()})
	child.Must("memory_bind_task", args{"taskId": "two"})
	require.NoError(t, c.Close())

	c = m.serve()
	assert.Equal(t, []any{"one", "two"}, []any{c.Session(args{"id": "p"}).Task(), c.Session(args{"id": "c", "parent": "p"}).Task()})
}

func TestHostsOwnSessionIDsKeepSessionsApart(t *testing.T) {
	c := newMachine(t).serve("--task", "default")
	as := func(meta args) client { return client{Client: c.Client, T: t, Meta: meta} }
	for _, field := range []string{"threadId", "vscode.conversationId", "sessionID"} {
		as(args{field: field}).Must("memory_bind_task", args{"taskId": "bound"})
		assert.Equal(t, []any{"bound", "default"}, []any{as(args{field: field}).Task(), as(args{field: "other"}).Task()}, field)
	}
	assert.Equal(t, "bound", as(args{"threadId": "subagent", "x-codex-turn-metadata": args{"session_id": "threadId"}}).Task())
}

func TestWithoutATaskTheServerAsksForOneAndTheNotesWork(t *testing.T) {
	m := newMachine(t)
	shared := m.serve("--shared-connection")
	assert.Equal(t, false, shared.Must("memory_bind_task", args{"taskId": "one"})["bound"])
	for _, c := range []client{shared, m.in(".").serve()} {
		assert.True(t, strings.HasPrefix(c.Refusal("memory_remember", args{"key": "k", "content": "x"}), "Pass `taskId`"))
		c.Must("memory", args{"content": "a note"})
		assert.Regexp(t, "(?s)a note.*Pass `taskId`", c.Prompt("memory_context", args{}))
		assert.Equal(t, vault.FolderID(m.dir), c.Must("memory_context", args{"cwd": m.dir})["taskId"])
	}
}

func TestTheHostsProjectComesBeforeTheProcessFolder(t *testing.T) {
	m := newMachine(t)
	project := m.in("我的 project").dir
	for _, variable := range []string{"CLAUDE_PROJECT_DIR", "WORKSPACE_FOLDER_PATHS"} {
		assert.Equal(t, vault.FolderID(project), m.with(variable+"="+project).serve().Task())
	}

	c := m.connect(m.command("mcp-memory"), args{"roots": args{}})
	require.NoError(t, c.Send("tools/call", args{"name": "memory_current_task"}))
	question, err := c.Receive()
	require.NoError(t, err)
	require.Equal(t, "roots/list", question.Method)
	root := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(project), "/")}
	require.NoError(t, c.Write(args{"id": question.ID, "result": args{"roots": []args{{"uri": root.String()}}}}))
	require.NoError(t, c.Reply(new(any)))
	assert.Equal(t, vault.FolderID(project), c.Task())
}
