package memtest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/processtest"
)

// A Client is connected to a server on stdio, and sends Meta with each request.
type Client struct {
	*processtest.Client
	T    testing.TB
	Meta Args
}

// Session returns the client naming a session in each request.
func (c Client) Session(fields Args) Client {
	c.Meta = Args{"mcp-memory/session": fields}
	return c
}

// Try calls a tool.
func (c Client) Try(tool string, a Args) (r processtest.Result) {
	c.T.Helper()
	require.NoError(c.T, c.Request("tools/call", Args{"name": tool, "arguments": a, "_meta": c.Meta}, &r))
	require.Less(c.T, len(r.Text()), 40000)
	return r
}

// Must returns the structured result of a call that must succeed.
func (c Client) Must(tool string, a Args) Args {
	c.T.Helper()
	r := c.Try(tool, a)
	require.False(c.T, r.IsError, r.Text())
	return r.StructuredContent
}

// Refusal returns the text of a call that must fail.
func (c Client) Refusal(tool string, a Args) string {
	c.T.Helper()
	r := c.Try(tool, a)
	require.True(c.T, r.IsError, r.Text())
	require.Contains(c.T, r.Text(), "Nothing was changed")
	return r.Text()
}

// Remember stores a fact.
func (c Client) Remember(key, content string) Args {
	c.T.Helper()
	return c.Must("memory_remember", Args{"key": key, "content": content})
}

// Task returns the current task.
func (c Client) Task() any { return c.Must("memory_current_task", Args{})["taskId"] }

// Prompt returns the text of a prompt.
func (c Client) Prompt(name string, a Args) (text string) {
	c.T.Helper()
	var result struct {
		Messages []struct{ Content struct{ Text string } }
	}
	require.NoError(c.T, c.Request("prompts/get", Args{"name": name, "arguments": a, "_meta": c.Meta}, &result))
	for _, message := range result.Messages {
		text += message.Content.Text
	}
	return text
}

// Resource returns the text of a resource.
func (c Client) Resource(uri string) (string, error) {
	var result struct{ Contents []struct{ Text string } }
	if err := c.Request("resources/read", Args{"uri": uri, "_meta": c.Meta}, &result); err != nil {
		return "", err
	}
	return result.Contents[0].Text, nil
}

// Found returns the keys that a search finds.
func (c Client) Found(query string) (keys []string) {
	for _, hit := range c.Must("memory_search", Args{"query": query})["hits"].([]any) {
		keys = append(keys, hit.(Args)["key"].(string))
	}
	return keys
}
