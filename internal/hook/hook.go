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
	"strings"
	"time"

	"mcp-memory/internal/guard"
	"mcp-memory/internal/host"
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
	host.RunsIn(memory.Settings().StateDir()).Note(h.Name, memory.Now())
	a := answerer{memory, prompts.NewRenderer(memory), h, e, e.caller(h)}
	moment, matters := h.MomentOf(e.HookEventName, e.ToolName)
	switch {
	case moment == 0:
		return fmt.Errorf("%q is not an event that adds to a model's context", guard.Excerpt(e.HookEventName, 40))
	case !matters || e.IsInterrupt:
		return nil
	}
	if h.Session.Wanders {
		a.caller.HostFolder = a.sessionsFolder(moment)
	}
	added, err := a.answer(ctx, moment)
	return errors.Join(err, reply(out, h.Hooks, e, moment, added))
}

// An answerer deals with one event.
type answerer struct {
	memory   *service.Service
	renderer *prompts.Renderer
	host     host.Host
	event    event
	caller   service.Caller
}

func (a answerer) answer(ctx context.Context, moment host.Moment) (added string, err error) {
	switch moment {
	case host.Start:
		handOver := announce(ctx, a.memory.Sessions(), a.host, a.event)
		added, err = a.start(ctx)
		return added, errors.Join(err, handOver)
	case host.Subagent, host.Delegation:
		a.caller.Agent = cmp.Or(a.event.AgentID, "subagent")
		return a.block(ctx)
	case host.Prompt:
		return a.offer(ctx, prompts.Occasion{Prompt: a.event.Prompt})
	default:
		occasion := a.event.occasion(a.host.Hooks)
		return unlessAway(ctx, a.memory, func(ctx context.Context) (string, error) { return a.offer(ctx, occasion) })
	}
}

// forkNotice is for hosts that do not say which session a fork comes from.
const forkNotice = "\nThis session is a fork, and is in the task above. If you bound a different task earlier, " +
	"call memory_bind_task with that taskId before you save or recall."

func (a answerer) start(ctx context.Context) (string, error) {
	if a.host.Hooks.DropsBlock && a.event.Source == "clear" {
		return "", a.oweBlock(ctx)
	}
	return a.block(ctx)
}

func (a answerer) block(ctx context.Context) (string, error) {
	var notice string
	if a.event.Source == "fork" {
		notice = forkNotice
	}
	opts := prompts.Options{FreshContext: a.event.Source != "resume"}
	if fits := a.host.Hooks.Fits; fits != nil {
		opts.Fits = func(block string) bool { return fits(block + notice) }
	}
	// A subagent that cannot copy its parent's binding must not get the folder's task.
	err := a.memory.Sessions().Arrive(ctx, a.caller.Session)
	var block prompts.Block
	if err == nil {
		block, err = a.renderer.Block(ctx, a.caller, opts)
	}
	if err != nil {
		return "Long-term memory cannot be reached. Tell the user to run `mcp-memory doctor`.", err
	}
	return block.Text + notice, a.paidBlock(ctx)
}

// offer starts with the block, where the model has lost that.
func (a answerer) offer(ctx context.Context, o prompts.Occasion) (string, error) {
	var block string
	owed, err := a.owesBlock(ctx)
	if owed {
		block, err = a.block(ctx)
	}
	if err != nil {
		return block, err
	}
	offer, err := a.renderer.Offer(ctx, a.caller, o)
	return strings.TrimSpace(block + "\n\n" + offer), err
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
	return reply(out, h.Hooks, e, host.Start,
		"Long-term memory is off, because a setting of mcp-memory is wrong. Tell the user to run `mcp-memory doctor`.")
}
