//go:build e2e

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// The scripted model tells its conversations apart by these words in their prompts.
const mainJob, subJob = "JOB7MAIN", "JOB7SUB"

// A step answers one request, whose text it gets.
type step func(request string) turn

func calling(name string, a args) step {
	return func(string) turn { return turn{call: &toolCall{name, a}} }
}

// A conversation is the steps that remain, and the text of each request so far.
type conversation struct {
	steps    []step
	requests []string
}

// An agentHost is how one real host is run against a scripted model.
type agentHost struct {
	name    string
	dialect dialect
	// configure points the host at the model, and returns the variables that it needs.
	configure func(m machine, url string) []string
	// command takes the prompt next, and resume goes on with the last session.
	command, resume []string
	// memoryTool comes before a tool's name.
	memoryTool string
	read       func(path string) step
	shell      func(command string) step
	delegate   func(prompt string) []step
	// summarise matches a request for a summary that has tools all the same.
	summarise string
}

// An agent is a host on a machine.
type agent struct {
	machine
	agentHost
	model *model
}

type model struct {
	agentHost
	mu        sync.Mutex
	main, sub conversation
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var body args
	if json.NewDecoder(r.Body).Decode(&body) != nil || strings.Contains(strings.ToLower(r.URL.Path), "count") {
		http.NotFound(w, r)
		return
	}
	m.dialect(w, r, m.answer(body))
}

func (m *model) answer(body args) turn {
	m.mu.Lock()
	defer m.mu.Unlock()
	tools, _ := body["tools"].([]any)
	delete(body, "tools")
	request, talk := fmt.Sprint(body), &m.sub
	switch {
	case len(tools) == 0 || m.summarise != "" && strings.Contains(request, m.summarise):
		return turn{text: "<summary><state_snapshot>Go on with " + mainJob + ".</state_snapshot></summary>", tokens: 1}
	case strings.Contains(request, mainJob):
		talk = &m.main
	}
	talk.requests = append(talk.requests, request)
	answer := turn{text: "done"}
	if len(talk.steps) > 0 {
		answer, talk.steps = talk.steps[0](request), talk.steps[1:]
	}
	answer.tokens = max(answer.tokens, 100)
	return answer
}

func newAgent(t *testing.T, h agentHost) agent {
	a := agent{newMachine(t), h, &model{agentHost: h}}
	server := httptest.NewServer(a.model)
	t.Cleanup(server.Close)
	require.NoError(t, os.Mkdir(a.Path("tmp"), 0o700))
	a.machine = a.with("TMPDIR="+a.Path("tmp"), "LANG=C.UTF-8").with(h.configure(a.machine, server.URL)...)
	for _, project := range []string{"shop", "blog"} {
		a.Write(project+"/src/auth.go", "package auth\n")
		a.in(project).git("init", "-q", "-b", "main")
	}
	return a
}

func (a agent) at(project string) agent {
	a.machine = a.in(project)
	return a
}

func (a agent) memory(tool string, arguments args) step { return calling(a.memoryTool+tool, arguments) }

// talk runs the host to its end, and returns the requests of the main conversation and of its subagent.
func (a agent) talk(command []string, prompt string, steps, subagents []step) (main, sub []string) {
	a.Helper()
	a.model.mu.Lock()
	a.model.main, a.model.sub = conversation{steps: steps}, conversation{steps: subagents}
	a.model.mu.Unlock()

	cmd := a.machine.command(command[0], append(command[1:], prompt+"\n"+mainJob)...)
	var output strings.Builder
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &output, &output, time.Second
	require.NoError(a, cmd.Start())
	ctx, cancel := context.WithTimeout(a.Context(), 3*time.Minute)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = cmd.Process.Kill() })
	err := cmd.Wait()

	a.model.mu.Lock()
	defer a.model.mu.Unlock()
	require.Greater(a, len(a.model.main.requests), len(steps), "%v\n%s", err, &output)
	return a.model.main.requests, a.model.sub.requests
}

func (a agent) session(prompt string, steps ...step) []string {
	a.Helper()
	main, _ := a.talk(a.agentHost.command, prompt, steps, nil)
	return main
}

var claudeCode = agentHost{
	name: "claude-code", dialect: anthropicMessages, memoryTool: "mcp__mcp-memory__",
	command: words("claude", "-p"), resume: words("claude", "--continue", "-p"),
	configure: func(m machine, url string) []string {
		m.Write(".claude/settings.json", `{"permissions": {"allow": ["Bash"], "defaultMode": "default"}}`)
		return words("ANTHROPIC_BASE_URL="+url, "ANTHROPIC_API_KEY=none", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1")
	},
	read:  func(path string) step { return calling("Read", args{"file_path": path}) },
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
	read:  func(path string) step { return calling("exec_command", args{"cmd": "sed -n 1,20p " + path}) },
	shell: func(command string) step { return calling("exec_command", args{"cmd": command}) },
	delegate: func(prompt string) []step {
		return []step{calling("multi_agent_v1.spawn_agent", args{"message": prompt}), func(request string) turn {
			child := regexp.MustCompile(`"agent_id":"([^"]+)"|$`).FindStringSubmatch(request)[1]
			return turn{
				call: &toolCall{"multi_agent_v1.wait_agent", args{"targets": words(child), "timeout_ms": 100000}},
			}
		}}
	},
}

var gemini = agentHost{
	name: "gemini", dialect: geminiContent, memoryTool: "mcp_mcp-memory_",
	command: words("gemini", "-p"), resume: words("gemini", "--resume", "latest", "-p"),
	configure: func(m machine, url string) []string {
		m.Write(".gemini/settings.json", `{"security": {"auth": {"selectedType": "gemini-api-key"}},
			"model": {"name": "gemini-2.5-pro"}, "privacy": {"usageStatisticsEnabled": false},
			"general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false}}`)
		m.Write(".gemini/policies/shell.toml",
			"[[rule]]\ntoolName = \"run_shell_command\"\ndecision = \"allow\"\npriority = 100\n")
		return words("GOOGLE_GEMINI_BASE_URL="+url, "GEMINI_API_KEY=none", "GEMINI_CLI_TRUST_WORKSPACE=true")
	},
	read:  func(path string) step { return calling("read_file", args{"file_path": path}) },
	shell: func(command string) step { return calling("run_shell_command", args{"command": command}) },
	delegate: func(prompt string) []step {
		return []step{calling("invoke_agent", args{"agent_name": "generalist", "prompt": prompt})}
	},
}

var openCode = agentHost{
	name: "opencode", dialect: chatCompletions, memoryTool: "mcp-memory_",
	command: words("opencode", "run"), resume: words("opencode", "run", "--continue"),
	configure: func(m machine, url string) []string {
		m.Write(".config/opencode/opencode.json", `{"$schema": "https://opencode.ai/config.json", "model": "mock/mock",
			"permission": {"*": "allow", "mcp*": "deny"},
			"provider": {"mock": {"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": "`+url+`/v1"},
				"models": {"mock": {"limit": {"context": 200000, "output": 1000}}}}}}`)
		return words("OPENCODE_DISABLE_AUTOUPDATE=1", "OPENCODE_DISABLE_MODELS_FETCH=1",
			"OPENCODE_DISABLE_DEFAULT_PLUGINS=1", "npm_config_offline=true")
	},
	read:  func(path string) step { return calling("read", args{"filePath": path}) },
	shell: func(command string) step { return calling("bash", args{"command": command, "description": "build"}) },
	delegate: func(prompt string) []step {
		return []step{calling("task", args{"description": "help", "prompt": prompt, "subagent_type": "general"})}
	},
}
