// Package hosts adds mcp-memory to the configuration of agent hosts, and takes it out
// again. All else in a user's file stays byte for byte, and a backup is kept.
package hosts

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
)

// serverName is ours in every host's list of servers. Many users have a "memory" already.
const serverName = "mcp-memory"

// A host is configured through files. DSH, which has a command for it, is not one.
type host struct {
	name string
	// dir exists where the host is installed.
	dir string
	// files start with the one that lists the servers.
	files []configFile
	// next says what the user must do for a change to take effect.
	next string
}

func (m Machine) hosts() []host {
	home := func(inside ...string) string { return filepath.Join(append([]string{m.home}, inside...)...) }
	claude := cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), home(".claude"))
	codex := cmp.Or(os.Getenv("CODEX_HOME"), home(".codex"))
	gemini := filepath.Join(cmp.Or(os.Getenv("GEMINI_CLI_HOME"), m.home), ".gemini")
	opencode := filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), home(".config")), "opencode")
	vscode, desktop := filepath.Join(m.configDir, "Code", "User"), filepath.Join(m.configDir, "Claude")

	opencodeFile := filepath.Join(opencode, "opencode.jsonc")
	if !exists(opencodeFile) {
		opencodeFile = filepath.Join(opencode, "opencode.json")
	}
	serve := m.command("serve")
	// Only Claude Code runs hooks in bash on Windows too.
	hook := func(host string, grouped bool, events ...string) jsonHooks {
		quote := func(argv []string) string { return commandLine(argv, runtime.GOOS == "windows", host != "claude-code") }
		return jsonHooks{events: events, argv: m.command("hook", "--host", host), quote: quote, grouped: grouped}
	}
	return []host{
		{"claude-code", claude, []configFile{
			{filepath.Join(cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), m.home), ".claude.json"),
				jsonFormat{jsonServer{list: "mcpServers", argv: serve, kind: "stdio", alwaysLoad: true}}},
			{filepath.Join(claude, "settings.json"), jsonFormat{hook("claude-code", true, "SessionStart", "UserPromptSubmit")}},
		}, "Start a new Claude Code session."},
		{"codex", codex, []configFile{
			{filepath.Join(codex, "config.toml"), tomlFormat{serve}},
			{filepath.Join(codex, "hooks.json"), jsonFormat{hook("codex", true, "SessionStart", "UserPromptSubmit")}},
		}, "Start Codex, and trust the two new hooks in /hooks."},
		{"cursor", home(".cursor"), []configFile{
			{home(".cursor", "mcp.json"), jsonFormat{jsonServer{list: "mcpServers", argv: serve}}},
			{home(".cursor", "hooks.json"), jsonFormat{jsonVersion{}, hook("cursor", false, "sessionStart")}},
		}, "Restart Cursor."},
		{"vscode", vscode, []configFile{
			{filepath.Join(vscode, "mcp.json"), jsonFormat{jsonServer{list: "servers", argv: serve, kind: "stdio"}}},
			{home(".copilot", "hooks", "mcp-memory.json"), jsonFormat{hook("vscode", false, "SessionStart")}},
		}, "Reload VS Code's window."},
		{"gemini", gemini, []configFile{
			{filepath.Join(gemini, "settings.json"), jsonFormat{jsonServer{list: "mcpServers", argv: serve}, hook("gemini", true, "SessionStart", "BeforeAgent")}},
		}, "Start a new Gemini CLI session, in a folder that it trusts."},
		{"opencode", opencode, []configFile{
			{opencodeFile, jsonFormat{jsonServer{list: "mcp", argv: serve, kind: "local"}}},
		}, "Restart OpenCode. It has no hook, so the server asks the model to load its memory."},
		{"claude-desktop", desktop, []configFile{
			{filepath.Join(desktop, "claude_desktop_config.json"), jsonFormat{jsonServer{list: "mcpServers", argv: m.command("serve", "--shared-connection")}}},
		}, "Quit Claude Desktop and start it again. Its chats have no folder, so name a task when you talk about one."},
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
