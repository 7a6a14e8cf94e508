// Package hook answers the events with which hosts let a program add to a model's
// context: the block at the start of a session, and clear matches for each prompt.
package hook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/internal/guard"
	"mcp-memory/internal/scope"
	"mcp-memory/internal/service"
	"mcp-memory/internal/text"
	"mcp-memory/prompts"
)

// wait is the longest that a hook holds up its host.
const wait = 5 * time.Second

const sessionStart = "sessionstart"

// caps report whether each host takes a text whole. Nil is no known cap.
var caps = map[string]func(string) bool{
	"claude-code": withinTenThousand,
	"cursor":      withinTenThousand,
	"codex":       func(s string) bool { return estimateTokens(s) <= 2400 },
	"gemini":      nil,
	"vscode":      nil,
}

// withinTenThousand counts as JavaScript does.
func withinTenThousand(s string) bool { return len(utf16.Encode([]rune(s))) <= 10000 }

// estimateTokens takes four ASCII characters for a token, and any other for one.
func estimateTokens(s string) int {
	quarters := 0
	for _, r := range s {
		quarters++
		if r >= utf8.RuneSelf {
			quarters += 3
		}
	}
	return quarters / 4
}

// Answer reads one event, and writes the reply in a host's form. With nothing to add
// it writes nothing.
func Answer(ctx context.Context, memory *service.Service, host string, in io.Reader, out io.Writer) error {
	fits, known := caps[host]
	if !known {
		return fmt.Errorf("--host must be one of %s", strings.Join(slices.Sorted(maps.Keys(caps)), ", "))
	}
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	e, err := readEvent(ctx, in)
	if err != nil {
		return err
	}
	c := e.caller(host)
	var added string
	switch renderer := prompts.NewRenderer(memory); strings.ToLower(e.HookEventName) {
	case sessionStart:
		var block prompts.Block
		handOver := announce(ctx, memory.Sessions(), host, e)
		block, err = renderer.Block(ctx, c, prompts.Options{Fits: fits, FreshContext: e.Source != "resume"})
		if added = block.Text; err != nil {
			added = "Long-term memory cannot be reached. Tell the user to run `mcp-memory doctor`."
		}
		err = errors.Join(err, handOver)
	case "userpromptsubmit", "beforeagent":
		added, err = renderer.Recall(ctx, c, text.Head(e.said(), guard.MaxQuery))
	default:
		return fmt.Errorf("%q is not an event that starts a session or a turn", guard.Excerpt(e.HookEventName, 40))
	}
	return errors.Join(err, reply(out, host, e, added))
}

// Excuse answers in Answer's place when memory cannot be opened. Hosts hide a hook's
// stderr, so at the start of a session it asks the model to tell the user.
func Excuse(ctx context.Context, host string, in io.Reader, out io.Writer) error {
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	e, err := readEvent(ctx, in)
	if err != nil || !strings.EqualFold(e.HookEventName, sessionStart) {
		return err
	}
	return reply(out, host, e, "Long-term memory is off, because a setting of mcp-memory is wrong. Tell the user to run `mcp-memory doctor`.")
}

func reply(out io.Writer, host string, e event, added string) error {
	if added == "" {
		return nil
	}
	var form any = map[string]any{"hookSpecificOutput": map[string]string{"hookEventName": e.HookEventName, "additionalContext": added}}
	if host == "cursor" {
		form = map[string]string{"additional_context": added}
	}
	return json.MarshalEncode(jsontext.NewEncoder(out, jsontext.AllowInvalidUTF8(true)), form, json.Deterministic(true))
}

// announce tells Claude Code's running server that its session has another ID now.
func announce(ctx context.Context, sessions *scope.Sessions, host string, e event) (err error) {
	if host != "claude-code" || e.SessionID == "" || e.Source != "clear" && e.Source != "resume" {
		return nil
	}
	// The host is our parent, unless a shell stands in between.
	named, _ := strconv.Atoi(os.Getenv("CLAUDE_PID"))
	for _, pid := range slices.Compact([]int{os.Getppid(), cmp.Or(named, os.Getppid())}) {
		err = errors.Join(err, sessions.SetSuccessor(ctx, pid, e.SessionID))
	}
	return err
}
