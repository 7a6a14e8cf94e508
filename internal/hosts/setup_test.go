package hosts

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/memtest"
)

type setup struct {
	memtest.Home
	machine Machine
}

func newSetup(t *testing.T) setup {
	m := memtest.NewHome(t).Open()
	machine, err := ThisMachine(m.Settings())
	require.NoError(t, err)
	machine.program = m.Path("bin/mcp-memory")
	return setup{m.Home, machine}
}

func (s setup) run(req Request) error {
	plan, err := s.machine.Plan(req)
	for _, step := range plan.Steps {
		if err == nil {
			err = step.Do(s.Context())
		}
	}
	return err
}

// install puts another tool's program in the home folder.
func (s setup) install(path string) string {
	s.Write(path, "#!/bin/sh\n")
	require.NoError(s, os.Chmod(s.Path(path), 0o700))
	return s.Path(path)
}

func TestAnotherToolsHookIsLeftAlone(t *testing.T) {
	for _, command := range []string{
		"other-tool hook --host claude-code", "npx mcp-memory hook", "not-mcp-memory hook",
	} {
		s := newSetup(t)
		theirs := `{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "` + command + `"}]}]}}`
		s.Write(".claude/settings.json", theirs)
		require.NoError(t, s.run(Request{Host: "claude-code"}))
		assert.Contains(t, s.Read(".claude/settings.json"), command)
		assert.Equal(t, theirs, s.Read(".claude/settings.json"+backupSuffix))
		require.NoError(t, s.run(Request{Host: "claude-code", Remove: true}))
		assert.Equal(t, theirs, s.Read(".claude/settings.json"))
	}
}

func TestAnotherServerOfOurNameIsRefused(t *testing.T) {
	s := newSetup(t)
	for _, command := range []string{"mcp-memory-service", "uvx", s.install("venv/mcp-memory")} {
		theirs := memtest.Encode(t, memtest.Args{
			"mcpServers": memtest.Args{"mcp-memory": memtest.Args{"command": command, "args": []string{"serve"}}},
		})
		s.Write(".cursor/mcp.json", theirs)
		require.ErrorIs(t, s.run(Request{Host: "cursor"}), errNameTaken, command)
		require.NoError(t, s.run(Request{Host: "cursor", Remove: true}))
		assert.Equal(t, theirs, s.Read(".cursor/mcp.json"))
	}
}

func TestAnotherDSHPluginOfOurNameIsRefused(t *testing.T) {
	s := newSetup(t)
	s.Write(".dsh/profiles/web/package.json", `{"dsh": {"profile": {"bundles": ["dsh-mcp-memory"]}}}`)
	s.Write(".dsh/profiles/web/node_modules/dsh-mcp-memory/package.json", `{"name": "dsh-mcp-memory"}`)
	require.ErrorContains(t, s.run(Request{Host: "dsh"}), "another plugin")
	plan, err := s.machine.Plan(Request{Host: "dsh", Remove: true})
	require.NoError(t, err)
	assert.Empty(t, plan.Steps)
}

func TestTheFirstBackupIsNeverReplaced(t *testing.T) {
	s, first := newSetup(t), `{"theme": "dark"}`
	s.Write(".gemini/settings.json", first)
	for _, remove := range []bool{false, true, false} {
		require.NoError(t, s.run(Request{Host: "gemini", Remove: remove}))
		assert.Equal(t, first, s.Read(".gemini/settings.json"+backupSuffix))
		s.Write(".gemini/settings.json", strings.Replace(s.Read(".gemini/settings.json"), "dark", "darker", 1))
	}
}

func TestOurMovedHookKeepsWhatTheUserAddedToIt(t *testing.T) {
	for old, want := range map[string]string{
		"'/a b/mcp-memory' hook --host x --dir y": "'/my tools/mcp-memory' hook --host gemini --dir y",
		"/old/mcp-memory --scope=cwd hook":        "'/my tools/mcp-memory' hook --host gemini --scope=cwd",
		"/old/mcp-memory hook && notify":          "/old/mcp-memory hook && notify",
	} {
		const file = `{"hooks": {"SessionStart": [{"hooks": [{"command": "%s"}]}]}}`
		edited, err := jsonFormat{hooks}.add(fmt.Sprintf(file, old))
		require.NoError(t, err)
		assert.JSONEq(t, fmt.Sprintf(file, want), edited)
		edited, err = jsonFormat{hooks}.remove(edited)
		require.NoError(t, err)
		assert.Equal(t, strings.Contains(old, "notify"), strings.Contains(edited, "mcp-memory"))
	}
}
