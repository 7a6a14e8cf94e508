package e2e

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"

	"mcp-memory/internal/harness"
)

// A client is connected to a server on stdio, and sends meta with each request.
type client struct {
	*harness.Client
	t    testing.TB
	meta args
}

func (m machine) serve(flags ...string) client {
	return m.connect(m.command("mcp-memory", append([]string{"serve"}, flags...)...), args{})
}

func (m machine) connect(cmd *exec.Cmd, capabilities args) client {
	c, err := harness.Start(cmd, capabilities)
	require.NoError(m, err)
	return client{c, m.TB, args{}}
}

func (c client) session(fields args) client {
	c.meta = args{"mcp-memory/session": fields}
	return c
}

func (c client) try(tool string, a args) (r harness.Result) {
	c.t.Helper()
	require.NoError(c.t, c.Request("tools/call", args{"name": tool, "arguments": a, "_meta": c.meta}, &r))
	require.Less(c.t, len(r.Text()), 40000)
	return r
}

// call returns the structured result of a call that must succeed.
func (c client) call(tool string, a args) args {
	c.t.Helper()
	r := c.try(tool, a)
	require.False(c.t, r.IsError, r.Text())
	return r.StructuredContent
}

// refusal returns the text of a call that must fail.
func (c client) refusal(tool string, a args) string {
	c.t.Helper()
	r := c.try(tool, a)
	require.True(c.t, r.IsError, r.Text())
	require.Contains(c.t, r.Text(), "Nothing was changed")
	return r.Text()
}

func (c client) remember(key, content string) args {
	c.t.Helper()
	return c.call("memory_remember", args{"key": key, "content": content})
}

func (c client) task() any { return c.call("memory_current_task", args{})["taskId"] }

func (c client) prompt(name string, a args) (text string) {
	c.t.Helper()
	var result struct {
		Messages []struct{ Content struct{ Text string } }
	}
	require.NoError(c.t, c.Request("prompts/get", args{"name": name, "arguments": a, "_meta": c.meta}, &result))
	for _, message := range result.Messages {
		text += message.Content.Text
	}
	return text
}

func (c client) resource(uri string) (string, error) {
	var result struct{ Contents []struct{ Text string } }
	if err := c.Request("resources/read", args{"uri": uri, "_meta": c.meta}, &result); err != nil {
		return "", err
	}
	return result.Contents[0].Text, nil
}
