// Package hook answers the events with which hosts let a program add to a model's
// context: the block at the start of a session or a subagent, and offers on a prompt, a
// file and a failed command.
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
	a := answerer{memory, prompts.NewRenderer(memory), h, e, e.caller(h)}
	added, err := a.answer(ctx)
	return errors.Join(err, reply(out, h, e, added))
}

// An answerer deals with one event.
type answerer struct {
	memory   *service.Service
	renderer *prompts.Renderer
	host     host.Host
	event    event
	caller   service.Caller
}

func (a answerer) answer(ctx context.Context) (added string, err error) {
	e := a.event
	switch moment, matters := a.host.MomentOf(e.HookEventName, e.ToolName); {
	case moment == 0:
		return "", fmt.Errorf("%q is not an event that adds to a model's context", guard.Excerpt(e.HookEventName, 40))
	case !matters || e.IsInterrupt:
		return "", nil
	case moment == host.Start:
		handOver := announce(ctx, a.memory.Sessions(), a.host, e)
		added, err = a.block(ctx)
		return added, errors.Join(err, handOver)
	case moment == host.Subagent:
		a.caller.Agent = cmp.Or(e.AgentID, "subagent")
		return a.block(ctx)
	case moment == host.Prompt:
		return a.renderer.Recall(ctx, a.caller, e.Prompt)
	default:
		return a.afterTool(ctx, moment)
	}
}

func (a answerer) block(ctx context.Context) (string, error) {
	opts := prompts.Options{Fits: a.host.Hooks.Fits, FreshContext: a.event.Source != "resume"}
	block, err := a.renderer.Block(ctx, a.caller, opts)
	if err != nil {
		return "Long-term memory cannot be reached. Tell the user to run `mcp-memory doctor`.", err
	}
	return block.Text, nil
}

func (a answerer) afterTool(ctx context.Context, moment host.Moment) (string, error) {
	input := a.event.ToolInput
	occasion := prompts.Occasion{Command: string(input.Command), Output: string(a.event.Error)}
	if moment == host.File {
		occasion = prompts.Occasion{Paths: a.event.files(string(cmp.Or(input.FilePath, input.NotebookPath)))}
	}
	return unlessAway(ctx, a.memory, func(ctx context.Context) (string, error) {
		return a.renderer.Offer(ctx, a.caller, occasion)
	})
}

// Excuse answers in Answer's place when memory cannot be opened. Hosts hide a hook's
// stderr, so at the start of a session it asks the model to tell the user.
func Excuse(ctx context.Context, hostName string, in io.Reader, out io.Writer) error {
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	e, err := readEvent(ctx, in)
	h, _ := host.Named(hostName)
	if moment, _ := h.MomentOf(e.HookEventName, ""); moment != host.Start {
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
	if h.Session.Variable == "" || e.SessionID == "" || e.AgentID != "" || e.Source != "clear" && e.Source != "resume" {
		return nil
	}
	// The host is our parent, unless a shell stands in between.
	named, _ := strconv.Atoi(os.Getenv(h.Session.ProcessVariable))
	for _, pid := range slices.Compact([]int{os.Getppid(), cmp.Or(named, os.Getppid())}) {
		err = errors.Join(err, sessions.SetSuccessor(ctx, pid, e.SessionID))
	}
	return err
}
