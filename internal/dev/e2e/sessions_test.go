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

func TestWithoutATaskTheServerAsksForOneAndTheNotesWork(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	shared := m.serve("--shared-connection")
	assert.Equal(t, false, shared.Must("memory_bind_task", args{"taskId": "one"})["bound"])
	for _, c := range []client{shared, m.in(".").serve()} {
		assert.True(t, strings.HasPrefix(c.Refusal("memory_remember", args{"key": "k", "content": "x"}),
			"Pass `taskId`"))
		c.Must("memory", args{"content": "a note"})
		assert.Regexp(t, "(?s)a note.*Pass `taskId`", c.Prompt("memory_context", args{}))
		assert.Equal(t, vault.FolderID(m.dir), c.Must("memory_context", args{"cwd": m.dir})["taskId"])
	}
}

func TestTheHostsProjectComesBeforeTheProcessFolder(t *testing.T) {
	t.Parallel()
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
