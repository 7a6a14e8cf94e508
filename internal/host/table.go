package host

var (
	claude   = home.in(".claude").unless("CLAUDE_CONFIG_DIR")
	codex    = home.in(".codex").unless("CODEX_HOME")
	cursor   = home.in(".cursor")
	vscode   = config.in("Code", "User")
	gemini   = home.unless("GEMINI_CLI_HOME").in(".gemini")
	opencode = home.in(".config").unless("XDG_CONFIG_HOME").in("opencode")
	desktop  = config.in("Claude")
)

// All is every host.
var All = []Host{{
	Name: "claude-code",
	Dir:  claude,
	Server: Server{
		File: home.unless("CLAUDE_CONFIG_DIR").in(".claude.json"),
		List: "mcpServers", Kind: "stdio", AlwaysLoad: true,
	},
	Hooks: Hooks{
		File: claude.in("settings.json"),
		Events: []Event{
			{"SessionStart", Start, nil}, {"UserPromptSubmit", Prompt, nil}, {"SubagentStart", Subagent, nil},
			{"PostToolUse", File, []string{"Read", "Edit", "Write", "MultiEdit", "NotebookEdit"}},
			{"PostToolUseFailure", Failure, []string{"Bash", "PowerShell"}},
		},
		Grouped: true, Bash: true, Fits: characters(10000),
	},
	Session: Session{Variable: "CLAUDE_CODE_SESSION_ID", ProcessVariable: "CLAUDE_PID"},
	Next:    "Start a new Claude Code session.",
}, {
	Name:   "codex",
	Dir:    codex,
	Server: Server{File: codex.in("config.toml")},
	Hooks: Hooks{
		File:    codex.in("hooks.json"),
		Events:  []Event{{"SessionStart", Start, nil}, {"UserPromptSubmit", Prompt, nil}},
		Grouped: true, Fits: tokens(2400),
	},
	Session: Session{Meta: "threadId", Turn: "x-codex-turn-metadata", Client: "codex"},
	Next:    "Start Codex, and trust the two new hooks in /hooks.",
}, {
	Name:   "cursor",
	Dir:    cursor,
	Server: Server{File: cursor.in("mcp.json"), List: "mcpServers"},
	Hooks: Hooks{
		File:      cursor.in("hooks.json"),
		Events:    []Event{{"sessionStart", Start, nil}},
		Versioned: true, FlatReply: true, Fits: characters(10000),
	},
	Next: "Restart Cursor.",
}, {
	Name:   "vscode",
	Dir:    vscode,
	Server: Server{File: vscode.in("mcp.json"), List: "servers", Kind: "stdio"},
	Hooks: Hooks{
		File: home.in(".copilot", "hooks", "mcp-memory.json"), Events: []Event{{"SessionStart", Start, nil}},
	},
	Session: Session{Meta: "vscode.conversationId"},
	Next:    "Reload VS Code's window.",
}, {
	Name:   "gemini",
	Dir:    gemini,
	Server: Server{File: gemini.in("settings.json"), List: "mcpServers"},
	Hooks: Hooks{
		File:    gemini.in("settings.json"),
		Events:  []Event{{"SessionStart", Start, nil}, {"BeforeAgent", Prompt, nil}},
		Grouped: true,
	},
	Session: Session{Client: "gemini"},
	Next:    "Start a new Gemini CLI session, in a folder that it trusts.",
}, {
	Name: "opencode",
	Dir:  opencode,
	Server: Server{
		File: opencode.in("opencode.jsonc").orElse(opencode.in("opencode.json")),
		List: "mcp", Kind: "local",
	},
	Session: Session{Meta: "sessionID", Client: "opencode"},
	Next:    "Restart OpenCode. It has no hook, so the server asks the model to load its memory.",
}, {
	Name: "claude-desktop",
	Dir:  desktop,
	Server: Server{
		File: desktop.in("claude_desktop_config.json"),
		List: "mcpServers", Flags: []string{"--shared-connection"},
	},
	Next: "Quit Claude Desktop and start it again. Its chats have no folder, so name a task when you talk about one.",
}}
