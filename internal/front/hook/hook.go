// Package hook answers the events with which hosts let a program into a session: with the block at the start of a
// session or a subagent, with offers on a prompt, a file and a failed command, and with a hold before a known mistake.
package hook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"mcp-memory/internal/agent/wording"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/rescue"
	"mcp-memory/internal/hosts/host"
	"mcp-memory/internal/service"
	"mcp-memory/prompts"
	"mcp-memory/vault"
)

// wait is the longest that a hook holds up its host.
const wait = 5 * time.Second

// Options are the flags of the hook's command.
type Options struct {
	Host    string `default:"claude-code" help:"Whose form to answer in: ${hookHosts}."`
	YieldTo string `placeholder:"HOST" help:"Stay silent where setup has given this host the same hook."`
}

// Answer reads one event, and writes the reply in a host's form. With nothing to add it writes nothing, or
// what lets the host go on.
func Answer(ctx context.Context, memory *service.Service, opts Options, in io.Reader, out io.Writer) error {
	h, _ := host.Named(opts.Host)
	h.Hooks.YieldsTo = cmp.Or(opts.YieldTo, h.Hooks.YieldsTo)
	if !h.HasHooks() {
		return fmt.Errorf("--host must be one of %s", strings.Join(host.NamesWithHooks(), ", "))
	}
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	e, err := readEvent(ctx, in)
	if err != nil {
		return errors.Join(err, reply(out, h.Hooks, e, host.Action, answer{}))
	}
	host.RunsIn(memory.Settings().StateDir()).Note(h.Name, memory.Now())
	h, yields := e.host(h)
	moment, matters := h.MomentOf(e.HookEventName, e.ToolName)
	if moment == 0 {
		return fmt.Errorf("%q is not an event that adds to a model's context", guard.Excerpt(e.HookEventName, 40))
	}
	var said answer
	if matters && !yields && !e.IsInterrupt && e.FailureType != "permission_denied" {
		a := answerer{memory, prompts.NewRenderer(memory), h, e, e.caller(h)}
		if h.Session.Wanders {
			a.caller.HostFolder = a.sessionsFolder(moment)
		}
		err = rescue.Run("answering the event", func() (err error) {
			if said, err = a.answer(ctx, moment); errors.Is(err, service.ErrOff) {
				said, err = answer{}, nil
			}
			said.line = strings.TrimSpace(said.line + "\n" + a.deletions(ctx, moment))
			return err
		})
	}
	if !memory.Settings().ShowActivity {
		said.line = ""
	}
	return errors.Join(err, reply(out, h.Hooks, e, moment, said))
}

// host returns the host that has really sent an event, and whether another hook of ours gets the same one.
func (e event) host(named host.Host) (_ host.Host, yields bool) {
	yields = host.RunsOurHook(named.Hooks.YieldsTo, e.HookEventName)
	if cursor, _ := host.Named("cursor"); e.CursorVersion != "" && named.Name != cursor.Name {
		return cursor, yields || host.RunsOurHook(cursor.Name, e.HookEventName)
	}
	return named, yields
}

// An answerer deals with one event.
type answerer struct {
	memory   *service.Service
	renderer *prompts.Renderer
	host     host.Host
	event    event
	caller   service.Caller
}

func (a answerer) answer(ctx context.Context, moment host.Moment) (answer, error) {
	switch moment {
	case host.Start:
		handOver := announce(ctx, a.memory.Sessions(), a.host, a.event)
		said, err := a.start(ctx)
		return said, errors.Join(err, handOver)
	case host.Subagent, host.Delegation:
		a.caller.Agent = cmp.Or(a.event.AgentID, "subagent")
		return a.block(ctx)
	case host.Prompt:
		return a.offer(ctx, service.Occasion{Prompt: a.event.Prompt})
	case host.Action:
		return unlessAway(ctx, a.memory, a.hold)
	case host.Write:
		a.memory.SyncSoon() // Some hosts give the SSH agent to a hook, and not to the server that has written.
		return unlessAway(ctx, a.memory, a.ruleChanges)
	default:
		occasion := a.event.occasion(a.host.Hooks)
		return unlessAway(ctx, a.memory, func(ctx context.Context) (answer, error) { return a.offer(ctx, occasion) })
	}
}

// forkNotice is for hosts that do not say which session a fork comes from.
const forkNotice = "\nThis session is a fork, and is in the task above. If you bound a different task earlier, " +
	"call memory_bind_task with that taskId before you save or recall."

func (a answerer) start(ctx context.Context) (answer, error) {
	if a.event.Source != "compact" {
		a.memory.SessionStarts(ctx, a.caller, a.host.Hooks.Plugin != "")
	}
	if a.host.Hooks.DropsBlock && a.event.Source == "clear" {
		return answer{}, a.oweBlock(ctx)
	}
	return a.block(ctx)
}

func (a answerer) block(ctx context.Context) (answer, error) {
	var notice string
	if a.event.Source == "fork" {
		notice = forkNotice
	}
	resumed := a.event.Source == "resume"
	opts := prompts.Options{FreshContext: !resumed, Resumed: resumed && a.host.Hooks.KeepsBlock}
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
		return answer{added: "Long-term memory cannot be reached. Tell the user to run `mcp-memory doctor`."}, err
	}
	said := answer{added: block.Text + notice}
	if a.caller.Agent == "" && block.Unreadable == nil {
		said.line = wording.BlockLine(block.Task, block.Rules, block.Facts)
	}
	return said, a.paidBlock(ctx)
}

// offer starts with the block, where the model has lost that.
func (a answerer) offer(ctx context.Context, o service.Occasion) (said answer, err error) {
	owed, err := a.owesBlock(ctx)
	if owed {
		said, err = a.block(ctx)
	}
	if err != nil {
		return said, err
	}
	offer, err := a.memory.Offer(ctx, a.caller, o)
	offered := wording.Offer(offer, o.Paths)
	a.memory.Added(offer.Task, offered)
	return answer{
		strings.TrimSpace(said.added + "\n\n" + offered),
		strings.TrimSpace(said.line + "\n" + wording.OfferLine(offer)),
	}, err
}

func (a answerer) hold(ctx context.Context) (answer, error) {
	action, acts := a.event.action(a.host)
	if !acts {
		return answer{}, nil
	}
	hold, err := a.memory.Check(ctx, a.caller, action)
	reason := wording.Hold(hold)
	a.memory.Added(hold.Task, reason)
	return answer{reason, wording.HoldLine(hold)}, err
}

// deletions returns the user's lines on what other machines have deleted, where the host would show them.
func (a answerer) deletions(ctx context.Context, moment host.Moment) string {
	isShown := a.memory.Settings().ShowActivity && a.host.Hooks.Form != host.CursorsForm && a.caller.Agent == ""
	// A plugin asks for the block before each request, and shows only the first one's line.
	if !isShown || moment != host.Prompt && (moment != host.Start || a.host.Hooks.Plugin != "") {
		return ""
	}
	return wording.Lines(a.memory.TakeDeletions(ctx, a.caller))
}

func (a answerer) ruleChanges(ctx context.Context) (answer, error) {
	if !a.memory.Settings().ShowActivity {
		return answer{}, nil
	}
	task := strings.TrimSpace(string(a.event.input().TaskID))
	edits, err := a.memory.RuleChanges(ctx, a.caller.In(task))
	return answer{line: wording.RuleLines(edits, task == vault.Everywhere)}, err
}

// Excuse answers in Answer's place when memory cannot be opened. Hosts hide a hook's
// stderr, so at the start of a session it asks the model to tell the user.
func Excuse(ctx context.Context, hostName string, in io.Reader, out io.Writer) error {
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	e, err := readEvent(ctx, in)
	h, _ := host.Named(hostName)
	if e.CursorVersion != "" {
		h, _ = host.Named("cursor")
	}
	var said answer
	moment, _ := h.MomentOf(e.HookEventName, "")
	if moment == host.Start {
		said.added = "Long-term memory is off, because a setting of mcp-memory is wrong. " +
			"Tell the user to run `mcp-memory doctor`."
	}
	return errors.Join(err, reply(out, h.Hooks, e, cmp.Or(moment, host.Action), said))
}
