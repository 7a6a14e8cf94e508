package hook_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/front/hook"
	"mcp-memory/internal/hosts/host"
)

// replyOf returns the whole reply to a host's event, which has more fields from the others.
func replyOf(m memtest.Memory, hostName, name string, more ...args) string {
	all := args{"hook_event_name": name, "session_id": "s", "cwd": m.Path("shop")}
	for _, fields := range more {
		maps.Copy(all, fields)
	}
	var out strings.Builder
	require.NoError(m, hook.Answer(m.Context(), m.App, hook.Options{Host: hostName},
		strings.NewReader(memtest.Encode(m.TB, all)),
		&out))
	return out.String()
}

func used(tool string, input args, response any) args {
	return args{"tool_name": tool, "tool_input": input, "tool_response": response}
}

func TestEachHostsToolsTellOfFilesAndFailures(t *testing.T) {
	const (
		file, failure, nothing = "never log", "close the browser", "^$"
		patch                  = "*** Begin Patch\r\n*** Update File: src/auth.go\r\n@@\r\n*** End Patch"
		output                 = "Error: heap limit reached during linking"
	)
	m, build := shop(t), args{"command": "make"}
	m.Write("shop/src/auth.go", "")
	exited := func(code int) args {
		return args{"tool_name": "Shell", "tool_input": build,
			"tool_output": memtest.Encode(t, args{"exitCode": code, "output": output})}
	}
	for i, c := range []struct {
		host, event string
		fields      args
		want        string
	}{
		{"codex", "PostToolUse", used("apply_patch", args{"command": patch}, output), file},
		{"codex", "PostToolUse", used("Bash", args{"command": "nl -ba 'src/auth.go' | head"}, "x"), file},
		{"codex", "PostToolUse", used("Bash", args{"command": "echo src/new/auth.go"}, "x"), nothing},
		{"codex", "PostToolUse", used("Bash", build, output), failure},
		{"codex", "PostToolUse", used("Bash", build, "heap limit reached during linking: 0 errors"), nothing},
		{"codex", "PostToolUse", used("Bash", args{"command": "rg heap"}, output), nothing},
		{"codex", "PostToolUse", used("Bash", args{"command": "git diff; make"}, output), failure},
		{"codex", "PostToolUse", used("Bash", args{"command": "cd src && cat auth.go"}, output), file},
		{"codex", "PostToolUse", used("Bash", args{"command": `cd "src" && cat auth.go`}, output), file},
		{"gemini", "AfterTool", used("replace", args{"file_path": "src/auth.go"}, nil), file},
		{"gemini", "AfterTool", used("run_shell_command", build,
			args{"llmContent": output + "\nExit Code: 2"}), failure},
		{"gemini", "AfterTool", used("run_shell_command", build, args{"llmContent": output}), nothing},
		{"cursor", "postToolUse", exited(1), `^{"additional_context":.*` + failure},
		{"cursor", "postToolUse", exited(0), nothing},
		{"cursor", "postToolUseFailure", args{"tool_name": "Shell", "error_message": output}, failure},
		{"cursor", "beforeSubmitPrompt", args{"prompt": output}, failure + `.*"continue":true`},
		{"vscode", "PostToolUse", used("read_file", args{"filePath": m.Path("shop/src/auth.go")}, output), file},
		{"vscode", "PostToolUse", used("run_in_terminal", build, output), failure},
		{"vscode", "PostToolUse", used("fetch_webpage", args{"urls": []string{"x"}}, output), nothing},
		{"opencode", "PostToolUse", used("apply_patch", args{"patchText": patch}, nil), file},
	} {
		reply := replyOf(m, c.host, c.event, c.fields, args{"session_id": fmt.Sprint(i)})
		assert.Regexp(t, c.want, reply, "%v", c)
	}
}

func TestGeminiGetsTheBlockThatItHasDroppedWithItsNextEvent(t *testing.T) {
	m := shop(t)
	const mark = "{}\n" + `{"$set":{"sessionId":"s"}}` + "\n"
	transcript := args{"transcript_path": m.Path("chat.jsonl"), "prompt": "ok"}
	next := func() string { return replyOf(m, "gemini", "BeforeAgent", transcript) }

	assert.Empty(t, replyOf(m, "gemini", "SessionStart", args{"source": "clear"}))
	assert.Contains(t, next(), "Halfway")
	assert.Empty(t, next())
	m.Write("chat.jsonl", mark)
	assert.Contains(t, next(), "Halfway")
	assert.Empty(t, next())

	assert.Contains(t, replyOf(m, "gemini", "SessionStart", args{"source": "resume"}), "Halfway")
	m.Write("chat.jsonl", mark+mark)
	assert.Empty(t, next(), "resuming leaves the same mark")
}

func TestGeminisSubagentGetsTheBlockBesideAllItsArguments(t *testing.T) {
	var reply struct {
		HookSpecificOutput struct {
			ToolInput args `json:"tool_input"`
		}
	}
	call := used("invoke_agent", args{"agent_name": "generalist", "prompt": "Count <them>."}, nil)
	memtest.Decode(t, replyOf(shop(t), "gemini", "BeforeTool", call), &reply)
	input := reply.HookSpecificOutput.ToolInput
	assert.Equal(t, "generalist", input["agent_name"])
	assert.Regexp(t, `(?s)^Count <them>\.\n\n## Long-term memory.*linker.*login`, input["prompt"])
}

func TestACodexSubagentHasItsOwnBinding(t *testing.T) {
	m := shop(t)
	server, child := m.Serve(), args{"agent_id": "child"}
	server.Session(args{"id": "s"}).Must("memory_bind_task", args{"taskId": "parents"})
	assert.Contains(t, replyOf(m, "codex", "SubagentStart", child), "taskId: parents")
	server.Session(args{"id": "child", "parent": "s"}).Must("memory_bind_task", args{"taskId": "own"})
	assert.Contains(t, replyOf(m, "codex", "SessionStart", child), "taskId: own")
	assert.Contains(t, replyOf(m, "codex", "SessionStart"), "taskId: parents")
}

func TestCursorsProjectVariableComesBeforeItsGarbledEvent(t *testing.T) {
	m := shop(t)
	t.Setenv("CURSOR_PROJECT_DIR", m.Path("shop"))
	event := memtest.Encode(t, args{"hook_event_name": "sessionStart", "workspace_roots": []string{m.Path("鍟嗗簵")}})
	var out strings.Builder
	require.NoError(t, hook.Answer(t.Context(), m.App, hook.Options{Host: "cursor"},
		strings.NewReader("\uFEFF\uFEFF"+event), &out))
	assert.Contains(t, out.String(), "Halfway")
}

func TestEachHostsLastRunIsKept(t *testing.T) {
	m := shop(t)
	replyOf(m, "codex", "SessionStart")
	m.Clock.Advance(48 * time.Hour)
	replyOf(m, "codex", "SessionStart")
	assert.WithinDuration(t, m.Now(), host.RunsIn(m.Settings().StateDir()).Last("codex"), time.Hour)
	assert.Zero(t, host.RunsIn(m.Settings().StateDir()).Last("gemini"))
}
