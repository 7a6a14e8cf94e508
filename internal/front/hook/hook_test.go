package hook_test

import (
	"cmp"
	"io"
	"maps"
	"net"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/front/hook"
)

type args = memtest.Args

// send returns the context that one of Claude Code's events adds in a session.
func send(m memtest.Memory, event args, more args) string {
	all := args{"session_id": "s", "cwd": m.Path("shop")}
	maps.Copy(all, event)
	maps.Copy(all, more)
	var out strings.Builder
	require.NoError(m, hook.Answer(m.Context(), m.App, hook.Options{Host: "claude-code"},
		strings.NewReader(memtest.Encode(m.TB, all)),
		&out))
	var reply struct {
		HookSpecificOutput struct{ AdditionalContext string }
	}
	memtest.Decode(m.TB, cmp.Or(out.String(), "{}"), &reply)
	return reply.HookSpecificOutput.AdditionalContext
}

var (
	reading = args{
		"hook_event_name": "PostToolUse", "tool_name": "Read", "tool_input": args{"file_path": "src/auth.go"},
	}
	failing = args{
		"hook_event_name": "PostToolUseFailure", "tool_name": "Bash", "tool_input": args{"command": "make"},
		"error": "Exit code 2\nError: heap limit reached during linking",
	}
)

func shop(t *testing.T) memtest.Memory {
	m := memtest.NewHome(t).Open("inject-limit=0")
	m.Put("login", "src/auth.go must never log a session.")
	m.Put("linker", `On "heap limit reached during linking", close the browser.`)
	m.Put("handoff", "Halfway through the refunds.")
	return m
}

func TestAnOfferComesOnceForEachContext(t *testing.T) {
	m := shop(t)
	for want, event := range map[string]args{"never log": reading, "close the browser": failing} {
		for _, who := range []args{{}, {"agent_id": "helper"}} {
			for range 2 {
				assert.Contains(t, send(m, event, who), want)
				assert.Empty(t, send(m, event, who))
				send(m, args{"hook_event_name": "SessionStart", "source": "compact"}, who)
			}
		}
	}
}

func TestASubagentGetsTheBlockOfItsParentsTaskWithoutTheHandoff(t *testing.T) {
	m := shop(t)
	assert.Contains(t, send(m, args{"hook_event_name": "SessionStart"}, nil), "Halfway")
	require.NotEmpty(t, send(m, reading, nil))
	start := args{"hook_event_name": "SubagentStart", "agent_id": "helper"}
	block := send(m, start, nil)
	assert.Regexp(t, "(?s)linker.*login", block)
	assert.NotRegexp(t, "Halfway|handoff", block)
	assert.Empty(t, send(m, reading, nil), "the parent's context is as it was")

	m.Serve().Session(args{"id": "s"}).Must("memory_bind_task", args{"taskId": "blog"})
	assert.Contains(t, send(m, start, nil), "[taskId: blog]")
}

func TestAnEventThatCanOfferNothingDoesNotOpenTheVault(t *testing.T) {
	for setting, events := range map[string][]args{
		"recall-on-tools=false": {reading, failing},
		"recall-on-tools=true": {
			{"hook_event_name": "PostToolUse", "tool_name": "Bash", "tool_input": args{"command": []string{"ls"}}},
			{"hook_event_name": "PostToolUse", "tool_name": "Read", "tool_input": args{"file_path": "../outside.go"}},
			{"hook_event_name": "PostToolUse", "tool_name": "Write", "tool_input": "text",
				"over_4_MiB": slices.Repeat([]string{strings.Repeat("x", 1<<10)}, 5<<10)},
			{"hook_event_name": "PostToolUseFailure", "tool_name": "Bash", "error": "Exit code 1"},
			{"hook_event_name": "PostToolUseFailure", "tool_name": "Bash", "error": "linking", "is_interrupt": true},
			{"hook_event_name": "UserPromptSubmit", "prompt": "ok, thanks"},
			{"hook_event_name": "UserPromptSubmit", "prompt": "<task-notification>linking is done</task-notification>"},
		},
	} {
		// Opening this one would fail.
		m := memtest.NewHome(t).Open("task=shop", setting)
		m.Write(memtest.VaultFile("shop"), "{")
		for _, event := range events {
			assert.Empty(t, send(m, event, nil))
		}
	}
}

func TestToolsThatRunSideBySideShareOneOffer(t *testing.T) {
	m := shop(t)
	var offers atomic.Int32
	var hooks sync.WaitGroup
	for range 8 {
		hooks.Go(func() {
			if send(m, reading, nil) != "" {
				offers.Add(1)
			}
		})
	}
	hooks.Wait()
	assert.EqualValues(t, 1, offers.Load())
}

func TestASilentDatabaseHoldsUpOnlyOneToolsHook(t *testing.T) {
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer silent.Close()
	m := memtest.NewHome(t).Open("task=shop", "store=postgres://"+silent.Addr().String()+"/memory")
	answer := func() error {
		return hook.Answer(t.Context(), m.App, hook.Options{Host: "claude-code"},
			strings.NewReader(memtest.Encode(t, failing)),
			io.Discard)
	}
	require.ErrorContains(t, answer(), "PostgreSQL")
	require.NoError(t, answer())
	m.Clock.Advance(2 * time.Minute)
	require.NoError(t, silent.Close())
	require.Error(t, answer(), "it is tried again")
}

func TestAFileThatComesWithAPromptGetsItsOffer(t *testing.T) {
	m := shop(t)
	assert.Empty(t, send(m, args{"hook_event_name": "UserPromptSubmit", "prompt": "explain @src/cart.go"}, nil))
	assert.Contains(t, send(m, args{"hook_event_name": "UserPromptSubmit", "prompt": "看一下@src/auth.go。"}, nil),
		"never log")
}

func TestASessionThatMovesToAWorktreeGetsItsHandoff(t *testing.T) {
	m := shop(t)
	m.Write("shop/.git/HEAD", "ref: refs/heads/main")
	m.Write("shop/.git/worktrees/w/HEAD", "ref: refs/heads/refunds")
	m.Write("shop/.git/worktrees/w/commondir", "../..")
	m.Write("w/.git", "gitdir: "+m.Path("shop/.git/worktrees/w"))
	m.Write("other/.git/HEAD", "ref: refs/heads/other")
	t.Setenv("CLAUDE_PROJECT_DIR", m.Path("shop"))
	start := args{"hook_event_name": "SessionStart"}
	assert.Contains(t, send(m, start, args{"cwd": m.Path("w")}), "handoff/refunds")
	assert.Contains(t, send(m, start, args{"cwd": m.Path("other")}), "handoff/main")
	assert.Contains(t, send(m, reading, args{"tool_input": args{"file_path": m.Path("w/src/auth.go")}}), "never log")
}
