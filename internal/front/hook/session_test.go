package hook_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
)

func TestAResumedSessionGetsOnlyWhatHasChanged(t *testing.T) {
	m := memtest.NewHome(t).Open()
	m.Put("region", "Frankfurt")
	m.Put("money", "Prices are in cents.")
	m.Put("freeze", "No merges.")
	resume := func() string { return send(m, args{"hook_event_name": "SessionStart", "source": "resume"}, nil) }
	assert.Contains(t, resume(), "cents", "it has had no block yet")
	assert.Empty(t, resume())

	m.Put("region", "Dublin")
	_, err := m.Forget(t.Context(), m.Here(), "freeze")
	require.NoError(t, err)
	changes := resume()
	assert.Regexp(t, "(?s)Dublin.*disregard: freeze", changes)
	assert.NotRegexp(t, "cents|Frankfurt", changes)
	assert.Empty(t, resume())
}

func TestCursorGetsOneBlockBesideClaudeCodesHooks(t *testing.T) {
	m, cursors := shop(t), args{"cursor_version": "3.20.0"}
	assert.Contains(t, replyOf(m, "claude-code", "sessionStart", cursors), `{"additional_context":`)
	m.Write(".cursor/hooks.json", `{"hooks": {"sessionStart": [{"command": "mcp-memory hook --host cursor"}]}}`)
	assert.Empty(t, replyOf(m, "claude-code", "sessionStart", cursors))
	assert.Contains(t, replyOf(m, "cursor", "sessionStart", cursors), "Halfway")
}

func TestTheUserIsToldOnceOfEachChangeToARule(t *testing.T) {
	m := shop(t)
	server := m.Serve()
	after := func(tool string, a args) string {
		server.Must(tool, a)
		return replyOf(m, "claude-code", "PostToolUse", used("mcp__mcp-memory__"+tool, a, nil))
	}
	assert.JSONEq(t, `{"systemMessage": "mcp-memory: new rule tabs: Use tabs."}`,
		after("memory_remember", args{"key": "tabs", "content": "Use tabs.", "rule": true}))
	assert.Empty(t, after("memory_remember", args{"key": "plain", "content": "A fact."}))
	assert.Contains(t, after("memory_remember", args{"key": "tabs", "content": "Use spaces."}), "changed the rule")
	assert.Contains(t, after("memory_forget", args{"key": "tabs"}), "removed the rule tabs")

	assert.Contains(t, replyOf(m, "claude-code", "SessionStart"), "systemMessage")
	assert.NotContains(t, replyOf(m.Open("show-activity=false"), "claude-code", "SessionStart"), "systemMessage")
}
