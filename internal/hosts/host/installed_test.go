package host_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/hosts/host"
)

func TestAPluginGivesWayOnlyAtTheMomentsThatSetupCovers(t *testing.T) {
	m := memtest.NewHome(t).Open()
	assert.False(t, host.RunsOurHook("claude-code", "SessionStart"))
	m.Write(".claude/settings.json", "\uFEFF"+`{"hooks": {
		"SessionStart": [{"hooks": [{"command": "/bin/mcp-memory hook --host claude-code"}]}],
		"UserPromptSubmit": [{"hooks": [{"command": "C:/a b/mcp-memory.exe", "args": ["hook",
			"--host", "claude-code"]}]}],
		"PreToolUse": [{"hooks": [{"command": "lint"}]}]}}`)
	assert.True(t, host.RunsOurHook("claude-code", "SessionStart"))
	assert.True(t, host.RunsOurHook("claude-code", "UserPromptSubmit"))
	assert.False(t, host.RunsOurHook("claude-code", "PreToolUse"))
	assert.False(t, host.RunsOurHook("", "SessionStart"))
}

func TestOnlyAServerForAllProjectsMakesAPluginsGiveWay(t *testing.T) {
	m := memtest.NewHome(t).Open()
	m.Write(".claude.json", `{"projects": {"/shop": {"mcpServers": {"mcp-memory": {}}}}, "mcpServers": {"memory": {}}}`)
	assert.False(t, host.ListsOurServer("claude-code"))
	m.Write(".claude.json", `{"mcpServers": {"mcp-memory": {}}}`)
	assert.True(t, host.ListsOurServer("claude-code"))
	assert.False(t, host.ListsOurServer(""))
}

func TestDSHsSessionsAreFoundUnderAHomeWithATilde(t *testing.T) {
	home := memtest.NewHome(t)
	home.Enter()
	t.Setenv("DSH_HOME", " ~/harness ")
	assert.Equal(t, home.Path("harness/sessions"), host.WithPast()[0].Past.Dir())
}
