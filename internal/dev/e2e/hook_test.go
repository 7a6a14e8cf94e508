package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/vault"
)

// hook returns the context that a hook adds, in the usual form.
func (m machine) hook(event args, flags ...string) string {
	var reply struct {
		HookSpecificOutput struct{ HookEventName, AdditionalContext string }
	}
	if stdout := m.pipe(memtest.Encode(m.TB, event), append([]string{"hook"}, flags...)...); stdout != "" {
		memtest.Decode(m.TB, stdout, &reply)
		assert.Equal(m, event["hook_event_name"], reply.HookSpecificOutput.HookEventName)
	}
	return reply.HookSpecificOutput.AdditionalContext
}

func TestHooksGiveTheBlockAndThenClearMatches(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.Write(".dsh/mcp-memory.json", `{"injectLimit": 1, "showActivity": false}`)
	m.run("remember", "staging", "The staging database listens on port 5544.")
	m.run("remember", "newer", "In the block.")
	block, elsewhere := m.run("context"), m.in("elsewhere")

	for host, promptEvent := range map[string]string{
		"claude-code": "UserPromptSubmit", "codex": "UserPromptSubmit", "gemini": "BeforeAgent",
	} {
		start := args{"hook_event_name": "SessionStart", "session_id": host, "cwd": m.dir, "source": "compact"}
		ask := args{
			"hook_event_name": promptEvent, "session_id": host, "cwd": m.dir,
			"prompt": "staging port?" + strings.Repeat(" ", 3000),
		}
		if host == "gemini" {
			ask["prompt"] = "<hook_context>" + block + "</hook_context>\n\nstaging port?"
		}
		for range 2 {
			assert.Equal(t, block, elsewhere.hook(start, "--host", host))
			assert.Contains(t, elsewhere.hook(ask, "--host", host), "5544", "compaction has lost it")
			assert.Empty(t, elsewhere.hook(ask, "--host", host))
		}
	}
	assert.JSONEq(t, memtest.Encode(t, args{"additional_context": block}),
		elsewhere.pipe(memtest.Encode(t, args{
			"hook_event_name": "sessionStart", "conversation_id": "c", "workspace_roots": []string{m.dir},
		}), "hook", "--host", "cursor"))
	assert.JSONEq(t, memtest.Encode(t, args{
		"hookSpecificOutput": args{"hookEventName": "SessionStart", "additionalContext": block},
		"additionalContext":  block,
	}),
		elsewhere.pipe(memtest.Encode(t, args{"hookEventName": "SessionStart", "sessionId": "v", "cwd": m.dir}),
			"hook", "--host", "vscode"))
}

func TestAHookNeverBlocksAPrompt(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.Write(memtest.VaultFile("shop"), `{"entries":[`)
	const prompt = `{"hook_event_name": "UserPromptSubmit", "prompt": "staging"}`
	for _, input := range []string{
		"", "{", "[]", "\xff\x00", `{"hook_event_name": 1}`, `{"hook_event_name": "Stop"}`, prompt,
	} {
		assert.Empty(t, m.pipe(input, "hook", "--task", "shop"))
	}
	for _, flag := range []string{"--no-such-flag", "--host=emacs", "--max-entries=0", "surplus"} {
		assert.Empty(t, m.pipe(prompt, "hook", flag))
	}
	m.Write(".dsh/mcp-memory.json", "{")
	assert.Empty(t, m.pipe(prompt, "hook"))
	assert.Contains(t, m.hook(args{"hook_event_name": "SessionStart"}), "mcp-memory doctor")
}

func TestAnOversizedBlockFitsTheHostAndKeepsEveryPart(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.Write(memtest.MemoryFile, strings.Repeat("汉😀x", 4000))
	m.Write(".dsh/memories/USER.md", "about the user")
	m.run("remember", "k", "about the task")
	for host, limit := range map[string]int{"claude-code": 10000, "codex": 5000} {
		block := m.hook(args{"hook_event_name": "SessionStart"}, "--host", host)
		assert.Regexp(t, `(?s)汉😀x.*action list, target memory.*about the user.*about the task`, block)
		assert.LessOrEqual(t, len([]rune(block))+strings.Count(block, "😀"), limit)
	}
}

func TestAfterClearTheHookAndTheToolsAreInOneTask(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	claude := m.in("shop/sub").with("CLAUDE_PROJECT_DIR="+m.dir, "CLAUDE_CODE_SESSION_ID=first")
	c := claude.serve()
	agree := func(session, source string) any {
		block := claude.hook(args{
			"hook_event_name": "SessionStart", "session_id": session, "source": source, "cwd": claude.dir,
		})
		task := c.Remember("k", "x")["taskId"]
		assert.Contains(t, block, fmt.Sprintf("[taskId: %s]", task))
		return task
	}
	home := agree("first", "startup")
	c.Must("memory_bind_task", args{"taskId": "one"})
	assert.Equal(t, "one", agree("first", "compact"))
	assert.Equal(t, home, agree("second", "clear"))
	c.Must("memory_bind_task", args{"taskId": "two"})
	assert.Equal(t, "two", agree("second", "compact"))
	assert.Equal(t, "one", agree("first", "resume"))
}

func TestAHostStartedInsideClaudeCodeKeepsOutOfItsSession(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m = m.with("CLAUDE_PROJECT_DIR="+m.dir, "CLAUDE_CODE_SESSION_ID=outer")
	outer, nested := m.serve(), m.in("other")
	outer.Must("memory_bind_task", args{"taskId": "one"})

	inner := nested.serve()
	greeting := args{
		"protocolVersion": "2025-11-25", "capabilities": args{},
		"clientInfo": args{"name": "gemini-cli-mcp-client", "version": "1"},
	}
	require.NoError(t, inner.Request("initialize", greeting, new(any)))
	nested.hook(args{"hook_event_name": "SessionStart", "session_id": "inner", "source": "resume"}, "--host", "gemini")
	assert.Equal(t, []any{"one", vault.FolderID(nested.dir)}, []any{outer.Task(), inner.Task()})
}
