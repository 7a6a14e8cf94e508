// Package hook decodes the events with which hosts let a program into a session, and encodes the agent package's
// replies in each host's form.
package hook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"mcp-memory/internal/agent"
	"mcp-memory/internal/app"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/rescue"
	"mcp-memory/internal/hosts/host"
	"mcp-memory/internal/project/scope"
)

// wait is the longest that a hook holds up its host.
const wait = 5 * time.Second

// Options are the flags of the hook's command.
type Options struct {
	Host    string `default:"claude-code" help:"Whose form to answer in: ${hookHosts}."`
	YieldTo string `placeholder:"HOST" help:"Stay silent where setup has given this host the same hook."`
}

// Answer reads one event, and writes the reply in a host's form. With nothing to add it writes nothing, or
// what lets the host go on. Memory is nil if it cannot be opened.
func Answer(ctx context.Context, memory *app.App, opts Options, in io.Reader, out io.Writer) error {
	h, _ := host.Named(opts.Host)
	h.Hooks.YieldsTo = cmp.Or(opts.YieldTo, h.Hooks.YieldsTo)
	if !h.HasHooks() {
		return fmt.Errorf("--host must be one of %s", strings.Join(host.Names(host.WithHooks()), ", "))
	}
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	e, err := readEvent(ctx, in)
	if err != nil {
		return errors.Join(err, reply(out, h.Hooks, e, host.BeforeTool, agent.Reply{}))
	}
	if memory != nil {
		host.RunsIn(memory.Settings().StateDir()).Note(h.Name, memory.Now())
	}
	h, yields := e.host(h)
	moment, matters := h.MomentOf(e.HookEventName, e.ToolName)
	if moment == 0 {
		return fmt.Errorf("%q is not an event that adds to a model's context", guard.Excerpt(e.HookEventName, 40))
	}
	var said agent.Reply
	if memory == nil && moment == host.Start && !yields {
		// Hosts hide a hook's stderr.
		said.Text = "Long-term memory is off, because a setting of mcp-memory is wrong. " +
			"Tell the user to run `mcp-memory doctor`."
	} else if memory != nil && matters && !yields && !e.isToBeLeftAlone(moment) {
		err = rescue.Run("answering the event", func() (err error) {
			if said, err = answer(ctx, memory, h, e, moment); errors.Is(err, scope.ErrOff) {
				said, err = agent.Reply{}, nil
			}
			return err
		})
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

// forkNotice is for hosts that do not say which session a fork comes from.
const forkNotice = "\nThis session is a fork, and is in the task above. If you bound a different task earlier, " +
	"call memory_bind_task with that taskId before you save or recall."

func answer(ctx context.Context, memory *app.App, h host.Host, e event, moment host.Moment) (agent.Reply, error) {
	decoded := e.decoded(h, moment)
	decoded.ShowsLines = memory.Settings().ShowActivity && h.Hooks.Form != host.CursorsForm && !e.HidesLines
	handle := func(ctx context.Context) (agent.Reply, error) {
		// A subagent that cannot copy its parent's binding must not get the folder's task.
		if key := decoded.Caller.Session; decoded.Moment == agent.Start || key.Parent != "" {
			if err := memory.Sessions.Arrive(ctx, key); err != nil {
				return agent.Reply{}, err
			}
		}
		return memory.Agent.Handle(ctx, decoded)
	}
	switch decoded.Moment {
	case agent.Start, agent.Cleared:
		unannounced := announce(ctx, memory.Sessions, h, e)
		said, err := handle(ctx)
		if err != nil {
			said.Text = "Long-term memory cannot be reached. Tell the user to run `mcp-memory doctor`."
		} else if e.Source == "fork" {
			said.Text += forkNotice
		}
		return said, errors.Join(err, unannounced)
	case agent.Prompt:
		return handle(ctx)
	case agent.AfterWrite:
		memory.Sync.Soon() // Some hosts give the SSH agent to a hook, and not to the server that has written.
	}
	return unlessAway(ctx, memory, handle)
}
