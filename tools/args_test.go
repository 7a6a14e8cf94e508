package tools

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWhatModelsReallySendIsUnderstood(t *testing.T) {
	for _, c := range []struct {
		tool tool
		raw  string
		want args
	}{
		{remember, `{"key": 7, "content": "x", "tags": "[\"go\",\"db\"]", "pinned": "true", "taskId": ""}`, args{
			"key": "7", "content": "x", "tags": []string{"go", "db"}, "pinned": new(true),
		}},
		{remember, `{"key": "k", "new_text": "x", "tags": "go,db", "pinned": null}`, args{
			"key": "k", "content": "x", "tags": []string{"go", "db"},
		}},
		{remember, `{"key": "k", "content": "{\"a\": 1}", "tags": []}`, args{
			"key": "k", "content": `{"a": 1}`, "tags": []string{},
		}},
		{search, `"{\"limit\": \"5\"}"`, args{"limit": 5}},
		{search, ``, args{}},
		{search, `{"query": "null", "taskId": "null"}`, args{"query": "null"}},
		{notes, `{"action": "Add", "target": null, "content": "x", "operations": []}`, args{
			"action": "add", "content": "x", "operations": []args{},
		}},
		{notes, `{"operations": "[{\"new_text\": \"x\"}]"}`, args{"operations": []args{{"content": "x"}}}},
	} {
		got, err := decodeObject(c.tool.name, c.tool.params, []byte(c.raw))
		require.NoError(t, err, c.raw)
		assert.Equal(t, c.want, got, c.raw)
	}
}

func TestUnclearArgumentsAreRefused(t *testing.T) {
	for _, c := range []struct {
		tool      tool
		raw, want string
	}{
		{remember, `{"key": "k", "value": "x"}`,
			`no argument "value"; it takes key, content, tags, rule, avoid, pinned, ` +
				`replaces, expires`},
		{remember, `{"key": "k", "content": ""}`, "content is required"},
		{remember, `{"key": "k", "content": {"a": 1}}`, "content must be a string"},
		{remember, `{"key": "k", "content": "x", "pinned": "maybe"}`, "pinned must be true or false"},
		{remember, `{"key": "k", "content": "x", "new_text": "y"}`, "differ"},
		{search, `{"limit": 1.5}`, "whole number"},
		{search, `[1]`, "not an object"},
		{clearTask, `{"taskId": "t", "confirm": true, "key": "stack"}`, "use memory_forget"},
		{notes, `{"target": "both"}`, "one of memory, user"},
		{notes, `{"operations": [{"action": "add", "target": "user", "content": "x"}]}`,
			`operation 1: a step has no argument "target"`},
	} {
		_, err := decodeObject(c.tool.name, c.tool.params, []byte(c.raw))
		assert.ErrorContains(t, err, c.want, c.raw)
	}
}

func FuzzArguments(f *testing.F) {
	f.Add([]byte(`{"key": "k", "content": "x", "tags": "[1, null]", "pinned": "1"}`))
	f.Add([]byte(`{"operations": [{"old_text": "x"}, "{}"], "limit": 1e99}`))
	f.Fuzz(func(t *testing.T, raw []byte) {
		for _, tool := range []tool{remember, search, notes, clearTask} {
			a, err := decodeObject(tool.name, tool.params, raw)
			for _, p := range tool.params {
				if err == nil && p.required {
					require.Contains(t, a, p.name)
				}
			}
			require.GreaterOrEqual(t, a.count("limit"), 0)
		}
	})
}
