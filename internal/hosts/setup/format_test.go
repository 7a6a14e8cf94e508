package setup

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/hosts/host"
)

var (
	argv        = []string{"/my tools/mcp-memory", "serve"}
	serverEntry = jsonServer{argv, host.Server{List: "mcpServers"}}
	bothParts   = jsonFormat{serverEntry, hooks}
	hooks       = jsonHooks{
		Hooks: host.Hooks{Events: []host.Event{{Name: "SessionStart"}}, Grouped: true},
		argv:  []string{argv[0], "hook", "--host", "gemini"},
	}
	codex = tomlFormat{argv: argv}

	usersJSON = []string{
		`{"theme":"dark"}`,
		"{\r\n\t\"mcpServers\": {\r\n\t\t\"other\": {\"command\": \"x\"},\r\n\t},\r\n}\r\n",
		"// mine\n{\n    \"z\": 1, /* why */\n    \"mcpServers\": {\n        \"other\": " +
			"{} // keep\n    }\n    // end\n}",
		"{\n  \"mcpServers\": { // none yet\n  }\n}\n",
		`{"hooks": {"SessionStart": [{"matcher": "x", "hooks": [{"type": "command", "command": "echo hook"}]}]}, ` +
			`"n": 1.0e400}`,
	}
	usersTOML = []string{
		"model = \"o\"\n", "model = \"o\"", "# mine\r\n[mcp_servers.other]\r\ncommand = \"x\" # keep\r\n\r\n",
		"[mcp_servers]\n[projects.\"/a b\"]\ntrust_level = \"trusted\"\n",
	}
)

func TestAddingTwiceAndRemovingGivesTheUsersFileBack(t *testing.T) {
	check := func(f format, text string) {
		added, err := f.add(text)
		require.NoError(t, err, text)
		command, err := f.command(added)
		require.NoError(t, err)
		assert.Equal(t, argv, command)
		if strings.Contains(text, "\r\n") {
			assert.Equal(t, strings.Count(added, "\n"), strings.Count(added, "\r\n"))
		}
		again, err := f.add(added)
		require.NoError(t, err)
		assert.Equal(t, added, again)
		removed, err := f.remove(added)
		require.NoError(t, err)
		assert.Equal(t, strings.TrimSuffix(text, "\n"), strings.TrimSuffix(removed, "\n"))
	}
	for _, text := range usersJSON {
		check(bothParts, text)
	}
	for _, text := range usersTOML {
		check(codex, text)
	}
}

func TestAMovedProgramKeepsWhatTheUserAdded(t *testing.T) {
	edited, err := jsonFormat{serverEntry}.add(`{"mcpServers": {"mcp-memory": {"command": "/old/mcp-memory", "args": ` +
		`["serve", "--scope", "cwd"], "env": {}}}}`)
	require.NoError(t, err)
	assert.JSONEq(t, `{"mcpServers": {"mcp-memory": {"command": "/my tools/mcp-memory", "args": ["serve", "--scope", `+
		`"cwd"], "env": {}}}}`, edited)

	const rest = "[mcp_servers.mcp-memory.env]\nA = \"1\"\n\n# next\n[other]\n"
	edited, err = codex.add(
		"[mcp_servers.mcp-memory]\ncommand = '/old/mcp-memory' # mine\nargs = [\n  \"serve\",\n  " +
			"\"--scope=cwd\",\n]\n" + rest)
	require.NoError(t, err)
	assert.Equal(t, "[mcp_servers.mcp-memory]\ncommand = \"/my tools/mcp-memory\" # mine\nargs = "+
		"[\"serve\",\"--scope=cwd\"]\n"+rest, edited)
	edited, err = codex.remove(edited)
	require.NoError(t, err)
	assert.Equal(t, "\n# next\n[other]\n", edited)
}

func TestWhatCannotBeEditedSafelyIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		`{"a": `: "ends in the middle", `[]`: "must be an object",
		`{"mcpServers": []}`:                                 "mcpServers is not of the expected type",
		`{"hooks": {}, "hooks": {}}`:                         "appears twice",
		`{"mcpServers": {"mcp-memory": {"command": "npx"}}}`: "another server is named",
	} {
		_, err := bothParts.add(text)
		require.ErrorContains(t, err, want)
	}
	for text, want := range map[string]string{"\n[a": "line 2", "mcp_servers = {}": "not written as [tables]"} {
		_, err := codex.add(text)
		require.ErrorContains(t, err, want)
	}
}

func TestAHooksCommandIsQuotedForItsShell(t *testing.T) {
	assert.Equal(t, `'/a b/$x'"'"'s' hook`, commandLine([]string{"/a b/$x's", "hook"}, false))
	assert.Equal(t, `C:/bin/m.exe hook`, commandLine([]string{`C:\bin\m.exe`, "hook"}, true))

	assert.Equal(t, `& 'C:/O''Neil $x/m.exe' hook`, commandLine([]string{`C:\O'Neil $x\m.exe`, "hook"}, true))
}

func fuzzFormat(f *testing.F, edited format, seeds []string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		added, err := edited.add(text)
		if err != nil {
			return
		}
		again, err := edited.add(added)
		require.NoError(t, err)
		require.Equal(t, added, again)
		removed, err := edited.remove(added)
		if err != nil {
			require.ErrorIs(t, err, errTOMLShape)
			return
		}
		command, err := edited.command(removed)
		require.NoError(t, err)
		assert.Empty(t, command)
	})
}

func FuzzJSONEdits(f *testing.F) { fuzzFormat(f, bothParts, usersJSON) }
func FuzzTOMLEdits(f *testing.F) { fuzzFormat(f, codex, usersTOML) }

func FuzzAHookLineReadsAsItWasWritten(f *testing.F) {
	f.Add("'opt/my tools/it's/mcp-memory'", true)
	f.Add("/home/张三/$bin;x", false)
	f.Fuzz(func(t *testing.T, program string, windows bool) {
		parseHookLine(program)
		if program != "" && utf8.ValidString(program) && !strings.ContainsAny(program, `\=`) {
			line := parseHookLine(commandLine([]string{program, "hook"}, windows))
			assert.Equal(t, hookLine{words: []string{program, "hook"}, plain: true}, line)
		}
	})
}

func TestAPluginKeepsTheHomeThatItWasSetUpWith(t *testing.T) {
	opencode, _ := host.Named("opencode")
	plain := pluginFormat{opencode.Hooks.Plugin, []string{"mcp-memory", "hook", "--host", "opencode"}}
	elsewhere := pluginFormat{plain.source, append(slices.Clone(plain.argv), "--home", "/data/x")}
	first, err := elsewhere.add("")
	require.NoError(t, err)
	again, err := plain.add(first)
	require.NoError(t, err)
	assert.Equal(t, first, again)
}
