package setup

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/hosts/host"
)

type scratch struct {
	memtest.Home
	machine Machine
}

func newScratch(t *testing.T) scratch {
	m := memtest.NewHome(t).Open()
	machine, err := ThisMachine(m.Settings())
	require.NoError(t, err)
	machine.program, machine.cached = m.Path("bin/mcp-memory"), ""
	return scratch{m.Home, machine}
}

func (s scratch) run(req Request) error {
	plan, err := s.machine.Plan(req)
	for _, step := range plan.Steps {
		if err == nil {
			err = step.Do(s.Context())
		}
	}
	return err
}

// install puts another tool's program in the home folder.
func (s scratch) install(path string) string {
	s.Write(path, "#!/bin/sh\n")
	require.NoError(s, os.Chmod(s.Path(path), 0o700))
	return s.Path(path)
}

func TestAnotherToolsHookIsLeftAlone(t *testing.T) {
	for _, command := range []string{
		"other-tool hook --host claude-code", "npx mcp-memory hook", "not-mcp-memory hook",
	} {
		s := newScratch(t)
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
	s := newScratch(t)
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
	s := newScratch(t)
	s.Write(".dsh/profiles/web/package.json", `{"dsh": {"profile": {"bundles": ["dsh-mcp-memory"]}}}`)
	s.Write(".dsh/profiles/web/node_modules/dsh-mcp-memory/package.json", `{"name": "dsh-mcp-memory"}`)
	require.ErrorContains(t, s.run(Request{Host: "dsh"}), "another plugin")
	plan, err := s.machine.Plan(Request{Host: "dsh", Remove: true})
	require.NoError(t, err)
	assert.Empty(t, plan.Steps)
}

func TestSetupAndRemoveLeaveEveryHostsFilesAsTheyWere(t *testing.T) {
	for _, theirs := range []map[string]string{{}, {
		".claude.json":                   "{\r\n\t\"mcpServers\": {}\r\n}",
		".claude/settings.json":          `{"permissions": {"allow": []}, "hooks": {"PostToolUse": []}}`,
		".codex/config.toml":             `model = "o"`,
		".gemini/settings.json":          "\uFEFF{} // mine",
		".config/opencode/opencode.json": `{"permission": "ask"}`,
	}, {
		".claude/settings.json":          `{"permissions": {"allow": ["mcp__mcp-memory", "Read"]}}`,
		".config/opencode/opencode.json": `{"permission": {"mcp-memory_*": "allow", "*": "ask"}}`,
		".cursor/mcp.json":               "// nothing yet",
	}} {
		s := newScratch(t)
		for path, text := range theirs {
			s.Write(path, text)
		}
		for _, name := range host.Names(host.All) {
			for _, allows := range [][]bool{{false}, {true}, {false, true}, {true, false}} {
				for _, allow := range allows {
					require.NoError(t, s.run(Request{Host: name, Allow: allow}))
				}
				require.NoError(t, s.run(Request{Host: name, Remove: true}))
				require.Equal(t, theirs, s.Files(), "%s %v", name, allows)
			}
		}
	}
}

func TestOnlyAllowGrantsAndRemoveTakesItBackFromAnEditedFile(t *testing.T) {
	for _, c := range []struct{ host, file, theirs, grant string }{
		{"claude-code", ".claude/settings.json", `{"permissions": {"allow": ["Read"]}}`, `"mcp__mcp-memory"\s*\]`},
		{"codex", ".codex/config.toml", `model = "Read"`, `memory\]\ndefault_tools_approval_mode = "approve"`},
		{"gemini", ".gemini/settings.json", `{"a": "Read"}`, `(?s)"serve".*"trust": true`},
		{"opencode", ".config/opencode/opencode.json", `{"permission": "Read"}`, `(?s)"\*".*"mcp-memory_\*": "allow"`},
	} {
		s := newScratch(t)
		s.Write(c.file, c.theirs)
		remarks := func() string {
			plan, err := s.machine.Plan(Request{Host: c.host})
			require.NoError(t, err)
			return strings.Join(plan.Remarks, " ")
		}
		require.NoError(t, s.run(Request{Host: c.host}))
		assert.NotRegexp(t, c.grant, s.Read(c.file))
		assert.Contains(t, remarks(), "--allow")

		require.NoError(t, s.run(Request{Host: c.host, Allow: true}))
		require.NoError(t, s.run(Request{Host: c.host}))
		assert.Regexp(t, c.grant, s.Read(c.file))
		assert.NotContains(t, remarks(), "--allow")

		s.Write(c.file, strings.Replace(s.Read(c.file), "Read", "Edited", 1))
		require.NoError(t, s.run(Request{Host: c.host, Remove: true}))
		assert.Contains(t, s.Read(c.file), "Edited")
		assert.NotRegexp(t, "mcp-memory|matcher", s.Read(c.file))
	}
}

func TestOnWindowsAClaudeCodeHookThatNeedsQuotesGetsArguments(t *testing.T) {
	s := newScratch(t)
	s.machine.windows, s.machine.program = true, `C:\My Tools\mcp-memory.exe`
	s.Write(".claude/settings.json",
		`{"hooks": {"SessionStart": [{"hooks": [{"command": "'C:/My Tools/mcp-memory.exe' hook --scope=cwd"}]}]}}`)
	require.NoError(t, s.run(Request{Host: "claude-code"}))
	var settings struct {
		Hooks map[string][]struct{ Hooks []hookHandler }
	}
	memtest.Decode(t, s.Read(".claude/settings.json"), &settings)
	assert.Equal(t, []hookHandler{
		{Command: s.machine.program, Args: []string{"hook", "--host", "claude-code", "--scope=cwd"}},
	}, settings.Hooks["SessionStart"][0].Hooks)
	assert.Equal(t, s.machine.program, settings.Hooks["PostToolUse"][0].Hooks[0].Command)

	plan, err := s.machine.Plan(Request{Host: "claude-code"})
	require.NoError(t, err)
	assert.Empty(t, plan.Steps)
	require.NoError(t, s.run(Request{Host: "claude-code", Remove: true}))
	assert.NotContains(t, s.Files()[".claude/settings.json"], "mcp-memory")
}

func TestTheFileThatAPackagedOrRemoteHostReadsIsEdited(t *testing.T) {
	for name, read := range map[string]string{
		"claude-desktop": "local/Packages/Claude_pzs8/LocalCache/Roaming/Claude/claude_desktop_config.json",
		"vscode":         ".vscode-server/data/User/mcp.json",
	} {
		s := newScratch(t)
		t.Setenv("LOCALAPPDATA", s.Path("local"))
		require.NoError(t, s.run(Request{Host: name}))
		s.Write(read, "{}")
		require.NoError(t, s.run(Request{Host: name}))
		assert.Contains(t, s.Read(read), "serve")
		require.NoError(t, s.run(Request{Host: name, Remove: true}))
		assert.Equal(t, map[string]string{read: "{}"}, s.Files(), "the file from before goes too")
	}
}

func TestDSHsDesktopProfileGetsStepsForTheApp(t *testing.T) {
	s := newScratch(t)
	s.Write(".dsh/profiles/desktop/package.json", `{"dsh": {"profile": {"bundles": ["dsh-task-memory"]}}}`)
	require.NoError(t, s.run(Request{Host: "dsh"}))
	assert.Contains(t, s.Read(".dsh/profiles/desktop/dsh-mcp-memory/cordis.patch.yml"), s.machine.program)
	plan, err := s.machine.Plan(Request{Host: "dsh"})
	require.NoError(t, err)
	advised := plan.Next + strings.Join(plan.Remarks, "\n")
	assert.Contains(t, advised, "Add plugin, and give "+s.Path(".dsh/profiles/desktop/dsh-mcp-memory"))
	assert.NotContains(t, advised, "--profile")
}

func TestAnotherOpenCodePluginOfOurNameIsLeftAlone(t *testing.T) {
	const path = ".config/opencode/plugins/mcp-memory.js"
	s := newScratch(t)
	s.Write(path, "// theirs")
	require.ErrorIs(t, s.run(Request{Host: "opencode"}), errAnothersPlugin)
	require.NoError(t, s.run(Request{Host: "opencode", Remove: true}))
	assert.Equal(t, map[string]string{path: "// theirs"}, s.Files())
}

func TestTheFirstBackupIsNeverReplaced(t *testing.T) {
	s, first := newScratch(t), `{"theme": "dark"}`
	s.Write(".gemini/settings.json", first)
	for _, remove := range []bool{false, true, false} {
		require.NoError(t, s.run(Request{Host: "gemini", Remove: remove}))
		assert.Equal(t, first, s.Read(".gemini/settings.json"+backupSuffix))
		s.Write(".gemini/settings.json", strings.Replace(s.Read(".gemini/settings.json"), "dark", "darker", 1))
	}
}

func TestAnOldBackupDoesNotKeepRemoveFromGivingTheBytesBack(t *testing.T) {
	s := newScratch(t)
	s.Write(".gemini/settings.json"+backupSuffix, `{"a": 1}`)
	s.Write(".gemini/settings.json", `{"a": 3, "mcpServers": {}, "hooks": {}}`)
	before := s.Files()
	require.NoError(t, s.run(Request{Host: "gemini"}))
	require.NoError(t, s.run(Request{Host: "gemini", Remove: true}))
	assert.Equal(t, before, s.Files())
}

func TestASurveyNamesAFileFromWhichNoHookRuns(t *testing.T) {
	for text, want := range map[string]string{"{,": "cannot read", `{"disableAllHooks": true}`: "turns all hooks off"} {
		s := newScratch(t)
		require.NoError(t, s.run(Request{Host: "claude-code"}))
		s.Write(".claude/settings.json", text)
		assert.Contains(t, strings.Join(sentences(s.machine.status(host.All[0]).Warnings), " "), want)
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

func (s scratch) warnings(name string) string {
	h, _ := host.Named(name)
	return strings.Join(sentences(s.machine.status(h).Warnings), "\n")
}

func TestASettingThatTurnsHooksOffIsNamed(t *testing.T) {
	s := newScratch(t)
	for _, c := range []struct{ host, file, content string }{
		{"codex", ".codex/config.toml", "\uFEFF[features]\r\nhooks = false\r\n"},
		{"gemini", ".gemini/settings.json", `{"hooksConfig": {"enabled": false}} // for now`},
		{"claude-code", ".claude/settings.json", `{"disableAllHooks": true}`},
	} {
		s.Write(c.file, c.content)
		require.NoError(t, s.run(Request{Host: c.host}))
		assert.Contains(t, s.warnings(c.host), "turns all hooks off", c.host)
	}
}

func TestAServerThatStartsWithoutItsHooksIsAWarning(t *testing.T) {
	s := newScratch(t)
	runs := host.RunsIn(s.machine.settings.StateDir())
	onDay := func(name string, day int) string {
		runs.Note(name, time.Now())
		runs.Note(name, time.Now().AddDate(0, 0, day))
		return s.warnings("opencode")
	}
	require.NoError(t, s.run(Request{Host: "opencode"}))
	assert.Empty(t, onDay("opencode"+host.Starts, -1), "that was before the set-up")
	assert.Contains(t, onDay("opencode"+host.Starts, 1), "hooks have never run")
	assert.Empty(t, onDay("opencode", 1))
	assert.Empty(t, onDay("opencode"+host.Starts, 3))
	assert.Contains(t, onDay("opencode"+host.Starts, 30), "hooks have not run since")
}

func TestAFileThatCannotBeEditedChangesNothingAndGetsLinesThatWork(t *testing.T) {
	s := newScratch(t)
	s.Write("store/settings.json", "{}")
	s.Write(".claude/other", "")
	require.NoError(t, os.Chmod(s.Path("store/settings.json"), 0o400))
	require.NoError(t, os.Symlink(s.Path("store/settings.json"), s.Path(".claude/settings.json")))
	require.ErrorContains(t, s.run(Request{Host: "claude-code"}), "read-only")
	assert.NoFileExists(t, s.Path(".claude.json"))

	s.Write(".codex/config.toml", `mcp_servers = { other = { command = "x" } }`)
	refusal := s.run(Request{Host: "codex", Allow: true})
	require.ErrorIs(t, refusal, errTOMLShape)
	assert.NoFileExists(t, s.Path(".codex/hooks.json"))
	lines := strings.Split(strings.TrimSpace(refusal.Error()), "\n")
	s.Write(".codex/config.toml", `mcp_servers = { other = { command = "x" }, `+lines[len(lines)-1]+" }")
	assert.NoError(t, s.run(Request{Host: "codex", Allow: true}))
}

func TestAllowAlsoReachesOpenCode2sOwnList(t *testing.T) {
	const file, theirs = ".config/opencode/opencode.json", `{"permissions": [{"action": "*", "effect": "ask"}]}`
	s := newScratch(t)
	require.NoError(t, s.run(Request{Host: "opencode", Allow: true}))
	assert.NotContains(t, s.Read(file), "permissions")
	require.NoError(t, s.run(Request{Host: "opencode", Remove: true}))

	s.Write(file, theirs)
	for range 2 {
		require.NoError(t, s.run(Request{Host: "opencode", Allow: true}))
	}
	assert.Equal(t, `["*","mcp-memory_*"]`, gjson.Get(s.Read(file), "permissions.#.action").Raw)
	s.Write(file, s.Read(file)+"\n")
	require.NoError(t, s.run(Request{Host: "opencode", Remove: true}))
	assert.JSONEq(t, theirs, s.Read(file))
}

func TestRemovalFromDSHCoversEveryProfile(t *testing.T) {
	s := newScratch(t)
	for _, name := range []string{"web", "headless"} {
		s.Write(".dsh/profiles/"+name+"/package.json", `{"dsh": {"profile": {"bundles": ["dsh-mcp-memory"]}}}`)
	}
	plan, err := s.machine.Plan(Request{Host: "dsh", Remove: true})
	require.NoError(t, err)
	assert.Regexp(t, "--profile headless remove.*--profile web remove", fmt.Sprint(plan.Steps))

	plan, err = s.machine.Plan(Request{Host: "dsh", Profile: "wbe"})
	require.NoError(t, err)
	assert.Contains(t, fmt.Sprint(plan.Remarks), "no profile wbe yet")
}

func TestAServerThatIsTurnedOffIsAWarning(t *testing.T) {
	s := newScratch(t)
	for _, c := range []struct{ host, file, before, off string }{
		{"opencode", ".config/opencode/opencode.json", `"command"`, `"enabled": false, `},
		{"cursor", ".cursor/mcp.json", `"command"`, `"disabled": true, `},
		{"codex", ".codex/config.toml", "command =", "enabled = false\n"},
	} {
		require.NoError(t, s.run(Request{Host: c.host}))
		assert.NotContains(t, s.warnings(c.host), "turns our server off", c.host)
		s.Write(c.file, strings.Replace(s.Read(c.file), c.before, c.off+c.before, 1))
		assert.Contains(t, s.warnings(c.host), "turns our server off", c.host)
	}
}
