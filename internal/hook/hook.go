// Package hook answers the events with which hosts let a program add to a model's
// context: the block at the start of a session, and clear matches for each prompt.
package hook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/internal/guard"
	"mcp-memory/internal/host"
	"mcp-memory/internal/scope"
	"mcp-memory/internal/service"
	"mcp-memory/internal/text"
	"mcp-memory/prompts"
)

// wait is the longest that a hook holds up its host.
const wait = 5 * time.Second

// Answer reads one event, and writes the reply in a host's form. With nothing to add
// it writes nothing.
func Answer(ctx context.Context, memory *service.Service, hostName string, in io.Reader, out io.Writer) error {
	h, _ := host.Named(hostName)
	if !h.HasHooks() {
		return fmt.Errorf("--host must be one of %s", strings.Join(host.NamesWithHooks(), ", "))
	}
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	e, err := readEvent(ctx, in)
	if err != nil {
		return err
	}
	c := e.caller(h)
	var added string
	switch renderer := prompts.NewRenderer(memory); h.MomentOf(e.HookEventName) {
	case host.Start:
		var block prompts.Block
		handOver := announce(ctx, memory.Sessions(), h, e)
		block, err = renderer.Block(ctx, c, prompts.Options{Fits: h.Hooks.Fits, FreshContext: e.Source != "resume"})
		if added = block.Text; err != nil {
			added = "Long-term memory cannot be reached. Tell the user to run `mcp-memory doctor`."
		}
		err = errors.Join(err, handOver)
	case host.Prompt:
		added, err = renderer.Recall(ctx, c, text.Head(e.said(), guard.MaxQuery))
	default:
		return fmt.Errorf("%q is not an event that starts a session or a turn", guard.Excerpt(e.HookEventName, 40))
	}
	return errors.Join(err, reply(out, h, e, added))
}

// Excuse answers in Answer's place when memory cannot be opened. Hosts hide a hook's
// stderr, so at the start of a session it asks the model to tell the user.
func Excuse(ctx context.Context, hostName string, in io.Reader, out io.Writer) error {
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	e, err := readEvent(ctx, in)
	h, _ := host.Named(hostName)
	if err != nil || h.MomentOf(e.HookEventName) != host.Start {
		return err
	}
	return reply(out, h, e,
		"Long-term memory is off, because a setting of mcp-memory is wrong. Tell the user to run `mcp-memory doctor`.")
}

func reply(out io.Writer, h host.Host, e event, added string) error {
	if added == "" {
		return nil
	}
	var form any = map[string]any{
		"hookSpecificOutput": map[string]string{"hookEventName": e.HookEventName, "additionalContext": added},
	}
	if h.Hooks.FlatReply {
		form = map[string]string{"additional_context": added}
	}
	return json.MarshalEncode(jsontext.NewEncoder(out, jsontext.AllowInvalidUTF8(true)), form, json.Deterministic(true))
}

// announce tells the host's running server that its session has another ID now.
func announce(ctx context.Context, sessions *scope.Sessions, h host.Host, e event) (err error) {
	if h.Session.Variable == "" || e.SessionID == "" || e.Source != "clear" && e.Source != "resume" {
		return nil
	}
	// The host is our parent, unless a shell stands in between.
	named, _ := strconv.Atoi(os.Getenv(h.Session.ProcessVariable))
	for _, pid := range slices.Compact([]int{os.Getppid(), cmp.Or(named, os.Getppid())}) {
		err = errors.Join(err, sessions.SetSuccessor(ctx, pid, e.SessionID))
	}
	return err
}
