//go:build e2e

package e2e

import "regexp"

// allHosts are those that can be run.
var allHosts = []agentHost{headlessDSH, claudeCode, codex, gemini, openCode, openCode2, copilot}

var claudeCode = agentHost{
	name: "claude-code", dialect: anthropicMessages, memoryTool: "mcp__mcp-memory__", printsLines: true,
	command: words("claude", "-p"), resume: words("claude", "--continue", "-p"),
	configure: func(m machine, url string) []string {
		m.Write(".claude/settings.json", `{"permissions": {"allow": ["Bash", "Write"], "defaultMode": "default"}}`)
		return words("ANTHROPIC_BASE_URL="+url, "ANTHROPIC_API_KEY=none", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1")
	},
	read:  func(path string) step { return calling("Read", args{"file_path": path}) },
	write: func(path string) step { return calling("Write", args{"file_path": path, "content": "new"}) },
	shell: func(command string) step { return calling("Bash", args{"command": command}) },
	delegate: func(prompt string) []step {
		return []step{calling("Agent", args{"description": "help", "prompt": prompt, "run_in_background": false})}
	},
	summarise: "create a detailed summary",
}

var codex = agentHost{
	name: "codex", dialect: openAIResponses, memoryTool: "mcp__mcp_memory.",
	command: words("codex", "exec"), resume: words("codex", "exec", "resume", "--last"),
	configure: func(m machine, url string) []string {
		m.Write(".codex/config.toml", `model = "mock"
model_provider = "mock"
model_auto_compact_token_limit = 100000
sandbox_mode = "danger-full-access"
analytics.enabled = false
features.plugins = false

[model_providers.mock]
name = "mock"
base_url = "`+url+`/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
`)
		return words("MOCK_KEY=none")
	},
	read: func(path string) step { return calling("exec_command", args{"cmd": "sed -n 1,20p " + path}) },
	write: func(path string) step {
		patch := "*** Begin Patch\n*** Add File: " + path + "\n+new\n*** End Patch"
		return calling("exec_command", args{"cmd": "apply_patch <<'EOF'\n" + patch + "\nEOF"})
	},
	shell: func(command string) step { return calling("exec_command", args{"cmd": command}) },
	delegate: func(prompt string) []step {
		return []step{calling("multi_agent_v1.spawn_agent", args{"message": prompt}), func(request string) turn {
			child := regexp.MustCompile(`"agent_id":"([^"]+)"|$`).FindStringSubmatch(request)[1]
			return calling("multi_agent_v1.wait_agent", args{"targets": words(child), "timeout_ms": 100000})(request)
		}}
	},
}

var gemini = agentHost{
	name: "gemini", dialect: geminiContent, memoryTool: "mcp_mcp-memory_", printsLines: true,
	command: words("gemini", "-p"), resume: words("gemini", "--resume", "latest", "-p"),
	configure: func(m machine, url string) []string {
		m.Write(".gemini/settings.json", `{"security": {"auth": {"selectedType": "gemini-api-key"}},
			"model": {"name": "gemini-2.5-pro"}, "privacy": {"usageStatisticsEnabled": false},
			"general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false}}`)
		m.Write(".gemini/policies/shell.toml",
			"[[rule]]\ntoolName = [\"run_shell_command\", \"write_file\"]\ndecision = \"allow\"\npriority = 100\n")
		return words("GOOGLE_GEMINI_BASE_URL="+url, "GEMINI_API_KEY=none", "GEMINI_CLI_TRUST_WORKSPACE=true",
			"GEMINI_CLI_NO_RELAUNCH=true")
	},
	read:  func(path string) step { return calling("read_file", args{"file_path": path}) },
	write: func(path string) step { return calling("write_file", args{"file_path": path, "content": "new"}) },
	shell: func(command string) step {
		// Otherwise the calls of one message run side by side.
		return calling("run_shell_command", args{"command": command, "wait_for_previous": true})
	},
	delegate: func(prompt string) []step {
		return []step{calling("invoke_agent", args{"agent_name": "generalist", "prompt": prompt})}
	},
}

var openCode = agentHost{
	name: "opencode", dialect: chatCompletions, memoryTool: "mcp-memory_",
	command: words("opencode", "run"), resume: words("opencode", "run", "--continue"),
	configure: func(m machine, url string) []string {
		m.Write(".config/opencode/opencode.json", `{"$schema": "https://opencode.ai/config.json", "model": "mock/mock",
			"permission": {"*": "allow", "mcp*": "deny"}, "snapshot": false,
			"provider": {"mock": {"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": "`+url+`/v1"},
				"models": {"mock": {"limit": {"context": 200000, "output": 1000}}}}}}`)
		// A third of a session would go into its list of all other models, and into watching and indexing files.
		m.Write("models.json", "{}")
		return words("OPENCODE_DISABLE_AUTOUPDATE=1", "OPENCODE_DISABLE_MODELS_FETCH=1",
			"OPENCODE_DISABLE_DEFAULT_PLUGINS=1", "npm_config_offline=true", "OPENCODE_DISABLE_FFF=1",
			"OPENCODE_MODELS_PATH="+m.Path("models.json"), "OPENCODE_EXPERIMENTAL_DISABLE_FILEWATCHER=1")
	},
	read:  func(path string) step { return calling("read", args{"filePath": path}) },
	write: func(path string) step { return calling("write", args{"filePath": path, "content": "new"}) },
	shell: func(command string) step { return calling("bash", args{"command": command, "description": "build"}) },
	delegate: func(prompt string) []step {
		return []step{calling("task", args{"description": "help", "prompt": prompt, "subagent_type": "general"})}
	},
}

// openCode2 reads version 1's settings, and its model calls an MCP tool from a script.
var openCode2 = agentHost{
	name: "opencode", version: "2", dialect: chatCompletions, configure: openCode.configure,
	command: words("opencode2", "run", "--standalone"), resume: words("opencode2", "run", "--standalone", "--continue"),
	inScript: func(tool, arguments string) step {
		return calling("execute", args{"code": `return await tools["mcp-memory"].` + tool + "(" + arguments + ")"})
	},
	read:  func(path string) step { return calling("read", args{"path": path}) },
	write: func(path string) step { return calling("write", args{"path": path, "content": "new"}) },
	shell: func(command string) step { return calling("shell", args{"command": command}) },
	delegate: func(prompt string) []step {
		return []step{calling("subagent", args{"description": "help", "prompt": prompt, "agent": "general"})}
	},
	summarise: "You MUST summarize",
}

var copilot = agentHost{
	name: "copilot", dialect: chatCompletions, memoryTool: "mcp-memory-", printsLines: true,
	command: words("copilot", "--allow-all-tools", "-p"),
	resume:  words("copilot", "--allow-all-tools", "--continue", "-p"),
	configure: func(m machine, url string) []string {
		m.Write(".copilot/settings.json", "{}")
		return words("COPILOT_OFFLINE=true", "COPILOT_PROVIDER_BASE_URL="+url+"/v1", "COPILOT_MODEL=mock",
			once(m.TB, "copilot", unpackCopilot))
	},
	read:  func(path string) step { return calling("view", args{"path": path}) },
	write: func(path string) step { return calling("create", args{"path": path, "file_text": "new"}) },
	shell: func(command string) step { return calling("bash", args{"command": command, "description": "build"}) },
	delegate: func(prompt string) []step {
		return []step{calling("task", args{
			"description": "help", "prompt": prompt, "agent_type": "general-purpose", "name": "helper", "mode": "sync",
		})}
	},
}

// unpackCopilot does what Copilot CLI does at its first start, and returns the variable that leads to the result.
func unpackCopilot(m machine) string {
	cache := "COPILOT_PKG_CACHE_HOME=" + m.dir
	m.output(m.with(cache, "COPILOT_OFFLINE=true").command("copilot", "--version"))
	return cache
}

var headlessDSH = agentHost{
	name: "dsh", dialect: chatCompletions, memoryTool: "mcp__memory__", setupFlags: words("--profile", "headless"),
	command: words("dsh", "--profile", "headless", "--patch", "../quiet.yml"),
	configure: func(m machine, url string) []string {
		m.Write("quiet.yml",
			"- {id: session-telemetry-otel, disabled: true}\n- {id: session-title-llm, disabled: true}\n")
		// DSH installs a bundle with pnpm, which then downloads its packages once for all tests.
		downloads := once(m.TB, "pnpm", func(m machine) string { return m.dir })
		return append(machine{}.online().env, "DSH_TELEMETRY_DISABLED=1", "DEEPSEEK_API_KEY=none",
			"DEEPSEEK_BASE_URL="+url, "DEEPSEEK_SEARCH_BASE_URL="+url, "npm_config_prefer_offline=true",
			"npm_config_cache_dir="+downloads+"/cache", "npm_config_store_dir="+downloads+"/store")
	},
	write: func(path string) step { return calling("write", args{"file_path": path, "content": "new"}) },
	shell: func(command string) step { return calling("bash", args{"command": command, "description": "build"}) },
}
