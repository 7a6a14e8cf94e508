package host

import (
	_ "embed"

	"mcp-memory/internal/hosts/transcript"
)

var (
	claude       = home.in(".claude").unless("CLAUDE_CONFIG_DIR")
	codex        = home.in(".codex").unless("CODEX_HOME")
	cursor       = home.in(".cursor")
	copilot      = home.in(".copilot").unless("COPILOT_HOME")
	usualVSCode  = config.in("Code", "User")
	vscode       = Path(vscodeFolder)
	gemini       = home.unless("GEMINI_CLI_HOME").in(".gemini")
	opencode     = home.in(".config").unless("XDG_CONFIG_HOME").in("opencode")
	usualDesktop = config.in("Claude")
	desktop      = Path(desktopFolder)
	antigravity  = home.in(".gemini", "config")
)

//go:embed opencode.js
var opencodePlugin string

// PluginCommand stands in a plugin's source for the hook's command, which is a list in JSON.
const PluginCommand = `["mcp-memory","hook","--host","opencode"]`

// copilotEvents have no matchers, since VS Code's older runtime ignores those.
var copilotEvents = []Event{
	{"SessionStart", Start, nil}, {"UserPromptSubmit", Prompt, nil}, {"SubagentStart", Subagent, nil},
	{"PostToolUse", AfterTool, nil}, {"PreToolUse", BeforeTool, nil}, {"Stop", Stop, nil},
}

// WithPast returns the hosts whose past sessions can be read. DSH is among them, with only its name and its Past.
func WithPast() []Host {
	hosts := []Host{{Name: DSH, Past: Past{Path(DSHHome).in("sessions"), transcript.DSH{}}}}
	for _, h := range All {
		if h.Past.Reader != nil {
			hosts = append(hosts, h)
		}
	}
	return hosts
}

// All is every host.
var All = []Host{{
	Name:    "claude-code",
	Dir:     claude,
	Program: "claude",
	Client:  "claude-code",
	Plugin:  Plugin{claudeHasPlugin, "run `claude plugin uninstall mcp-memory`", "mcp__plugin_mcp-memory_mcp-memory__"},
	Server: Server{
		File: home.unless("CLAUDE_CONFIG_DIR").in(".claude.json"),
		List: "mcpServers", Kind: "stdio", AlwaysLoad: true,
	},
	Hooks: Hooks{
		File: claude.in("settings.json"),
		Events: []Event{
			{"SessionStart", Start, nil}, {"UserPromptSubmit", Prompt, nil}, {"SubagentStart", Subagent, nil},
			{"PostToolUse", AfterTool, []string{"Read", "Edit", "Write", "MultiEdit", "NotebookEdit"}},
			{"PostToolUseFailure", AfterTool, []string{"Bash", "PowerShell"}},
			{"PreToolUse", BeforeTool, []string{"Bash", "PowerShell", "Edit", "Write", "MultiEdit", "NotebookEdit"}},
			{"PostToolUse", AfterWrite, ours("mcp__mcp-memory__")}, {"Stop", Stop, nil},
		},
		KeepsBlock: true, Grouped: true, TakesArgs: true, Fits: characters(10000),
		Switch: Switch{claude.in("settings.json"), "disableAllHooks", true},
	},
	Allow: Allow{File: claude.in("settings.json"), At: "/permissions/allow/-", Value: "mcp__mcp-memory"},
	Session: Session{
		Variable: "CLAUDE_CODE_SESSION_ID", ProcessVariable: "CLAUDE_PID", Project: []string{"CLAUDE_PROJECT_DIR"},
	},
	Past: Past{claude.in("projects"), transcript.ClaudeCode{}},
	Next: "Start a new Claude Code session.",
	OwnMemory: OwnMemory{
		claudeRemembers, "adds its instructions and its index to every request",
		`run ` + "`mcp-memory import --from claude-code`" +
			` in each project, and then set "autoMemoryEnabled": false ` +
			"in ~/.claude/settings.json",
	},
}, {
	Name:    "codex",
	Dir:     codex,
	Program: "codex",
	Client:  "codex",
	Server:  Server{File: codex.in("config.toml")},
	Hooks: Hooks{
		File: codex.in("hooks.json"),
		Events: []Event{
			{"SessionStart", Start, nil}, {"UserPromptSubmit", Prompt, nil}, {"SubagentStart", Subagent, nil},
			{"PostToolUse", AfterTool, []string{"Bash", "apply_patch"}},
			{"PreToolUse", BeforeTool, []string{"Bash", "apply_patch"}},
			{"PostToolUse", AfterWrite, ours("mcp__mcp_memory__")}, {"Stop", Stop, nil},
		},
		KeepsBlock: true, HidesRefusals: true, Switch: Switch{codex.in("config.toml"), "features.hooks", false},
		Grouped: true, Trusted: true, Fits: tokens(2400), NoExitCode: true, ReadsByShell: true,
	},
	Allow: Allow{At: "default_tools_approval_mode", Value: "approve"},
	Session: Session{
		Meta: []string{"threadId"}, Turn: "x-codex-turn-metadata",
		Wanders: true, OwnSubagents: true, MayBeNested: true,
	},
	Past: Past{codex, transcript.Codex{}},
	Next: "Start a new Codex session.",
	OwnMemory: OwnMemory{
		setting(codex.in("config.toml"), "features.memories", false), "spends tokens on summing up past sessions",
		"run `mcp-memory import ~/.codex/memories/MEMORY.md` in each project, and then set memories = false under " +
			"[features] in ~/.codex/config.toml",
	},
}, {
	Name:   "cursor",
	Dir:    cursor,
	Client: "cursor",
	Server: Server{File: cursor.in("mcp.json"), List: "mcpServers"},
	Hooks: Hooks{
		File: cursor.in("hooks.json"),
		Events: []Event{
			{"sessionStart", Start, nil}, {"beforeSubmitPrompt", Prompt, nil},
			{"postToolUse", AfterTool, []string{"Read", "Write", "Shell"}},
			{"postToolUseFailure", AfterTool, []string{"Shell"}},
			{"preToolUse", BeforeTool, []string{"Shell", "Write", "Delete"}}, {"stop", Stop, nil},
		},
		Versioned: true, Form: CursorsForm, FailsClosed: true, Fits: characters(10000),
	},
	// On Windows its events pass through PowerShell, which garbles all but ASCII.
	Session: Session{Project: []string{"CURSOR_PROJECT_DIR", "CLAUDE_PROJECT_DIR"}},
	Next:    "Restart Cursor.",
}, {
	Name:   "vscode",
	Dir:    vscode,
	Client: "visual studio code",
	Server: Server{File: vscode.in("mcp.json"), Usual: usualVSCode.in("mcp.json"), List: "servers", Kind: "stdio"},
	Hooks: Hooks{
		File:   home.in(".copilot", "hooks", "mcp-memory.json"),
		Events: copilotEvents, Form: CopilotsForm, FailsClosed: true, NoExitCode: true, YieldsTo: "copilot",
	},
	Session: Session{Meta: []string{"vscode.conversationId"}},
	Next:    "Reload VS Code's window.",
}, {
	Name:    "copilot",
	Dir:     copilot,
	Program: "copilot",
	Client:  "copilot",
	Server:  Server{File: copilot.in("mcp-config.json"), List: "mcpServers", Kind: "local", ListsTools: true},
	Hooks: Hooks{
		File:   copilot.in("hooks", "mcp-memory-cli.json"),
		Events: copilotEvents, Form: CopilotsForm, FailsClosed: true, NoExitCode: true,
		Switch: Switch{copilot.in("settings.json"), "disableAllHooks", true},
	},
	Session: Session{Variable: "COPILOT_AGENT_SESSION_ID", Project: []string{"COPILOT_PROJECT_DIR"}, MayBeNested: true},
	Past:    Past{copilot.in("session-state"), transcript.Copilot{}},
	Next:    "Start a new Copilot CLI session.",
	OwnMemory: OwnMemory{
		setting(copilot.in("settings.json"), "memory", true),
		"adds its facts to each session, and keeps them at GitHub", "type /memory off there",
	},
}, {
	Name:    "gemini",
	Dir:     gemini,
	Program: "gemini",
	Client:  "gemini",
	Server:  Server{File: gemini.in("settings.json"), List: "mcpServers"},
	Hooks: Hooks{
		File: gemini.in("settings.json"),
		Events: []Event{
			{"SessionStart", Start, nil}, {"BeforeAgent", Prompt, nil},
			{"BeforeTool", Delegation, []string{"invoke_agent"}},
			{"AfterTool", AfterTool, []string{"read_file", "write_file", "replace", "run_shell_command"}},
			{"BeforeTool", BeforeTool, []string{"run_shell_command", "write_file", "replace"}},
			{"AfterTool", AfterWrite, ours("mcp_mcp-memory_")}, {"AfterAgent", Stop, nil},
		},
		Form: GeminisForm, FailsClosed: true, Grouped: true, Escapes: true, DropsBlock: true,
		Switch: Switch{gemini.in("settings.json"), "hooksConfig.enabled", false},
	},
	Allow:   Allow{At: "trust", Value: true},
	Session: Session{MayBeNested: true},
	Past:    Past{gemini, transcript.Gemini{}},
	Next:    "Start a new Gemini CLI session, in a folder that it trusts.",
	OwnMemory: OwnMemory{
		setting(gemini.in("settings.json"), "experimental.autoMemory", false),
		"spends tokens on summing up past sessions",
		"set experimental.autoMemory to false in ~/.gemini/settings.json",
	},
}, {
	Name:    "opencode",
	Dir:     opencode,
	Program: "opencode",
	Client:  "opencode",
	Server: Server{
		File: opencodeFile, Usual: opencode.in("opencode.json"),
		List: "mcp", Kind: "local", OneList: true,
	},
	Hooks: Hooks{
		File: opencode.in("plugins", "mcp-memory.js"), Plugin: opencodePlugin,
		Events: []Event{
			{"SessionStart", Start, nil}, {"UserPromptSubmit", Prompt, nil}, {"PostToolUse", AfterTool, nil},
			{"PreToolUse", BeforeTool, nil}, {"Stop", Stop, nil},
		},
	},
	Allow: Allow{At: "/permission/mcp-memory_*", Value: "allow", Also: &Allow{
		At: "/permissions/-", Value: map[string]any{"action": "mcp-memory_*", "resource": "*", "effect": "allow"},
	}},
	Session: Session{Meta: []string{"ai.opencode/sessionID", "sessionID"}, OwnSubagents: true, MayBeNested: true},
	Past:    Past{home.in(".local", "share").unless("XDG_DATA_HOME").in("opencode"), transcript.OpenCode{}},
	Next:    "Restart OpenCode.",
}, {
	Name: "claude-desktop",
	Dir:  desktop,
	Server: Server{
		File: desktop.in("claude_desktop_config.json"), Usual: usualDesktop.in("claude_desktop_config.json"),
		List: "mcpServers", Flags: []string{"--shared-connection"},
	},
	Next: "Claude Desktop must not be running during setup: as it quits, it writes its settings back without " +
		"mcp-memory. If it is, quit it and run this again. Then start it. Its chats have no folder, so name a task " +
		"when you talk about one.",
}, {
	// It gets no hooks: reports on their form disagree, and a wrong reply is said to refuse every call.
	Name:   "antigravity",
	Dir:    antigravity,
	Server: Server{File: antigravity.in("mcp_config.json"), List: "mcpServers"},
	Next:   "Restart Antigravity.",
}}
