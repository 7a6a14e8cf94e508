package agent

import (
	"context"
	"slices"
	"time"

	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/agent/toolcall"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service/usage"
	"mcp-memory/internal/service/view"
)

// sentAlong is how soon after a held call another must come to count as a part of the same message.
const sentAlong = time.Second

// mayHold needs a session: without its state, a repeated call could not be told from the first.
func (a *Agent) mayHold(c scope.Caller) bool { return a.settings.HoldActions && c.Session.Exists() }

// A verdict is what becomes of a call.
type verdict struct {
	// holding are the entries that hold it now, and overridden those whose earlier hold it repeats.
	holding, overridden []view.Entry
	// along means that it came with a call that was held, and may depend on that one.
	along bool
}

func (v verdict) holds() bool { return v.along || len(v.holding) > 0 }

// hold refuses a call once, if an entry says to avoid it.
func (x *exchange) hold(ctx context.Context) (Reply, error) {
	steps := stepsOf(x.Call, x.here)
	outcome, against, err := x.match(ctx, steps, x.main.Ran)
	if err != nil {
		return Reply{}, err
	}
	against = append(against, x.heldByOwners(ctx, steps)...)
	var v verdict
	err = x.save(ctx, func(work *session.Work) {
		if v = decideHold(work, x.agentID(), idOf(x.Call), against, x.now); !v.holds() {
			work.Ran = outcome.Ran
		}
	}, nil)
	if err != nil {
		return Reply{}, err
	}
	x.memory.Count(x.here.Task.ID, usage.Repeated, v.overridden...)
	x.memory.Count(x.here.Task.ID, usage.Held, v.holding...)
	return holdReply(x.here.Task.ID, v), nil
}

// idOf is the same for a call and its repetition.
func idOf(c toolcall.Call) string {
	if c.Line != "" {
		return session.Hash(c.Line)
	}
	return session.Hash(append([]string{c.Content}, c.Files...)...)
}

// decideHold applies the rules of a hold to one agent's call, against which some entries speak.
func decideHold(work *session.Work, agent, call string, against []view.Entry, now time.Time) (v verdict) {
	h, hasHeld := work.Holds[agent]
	isNew := !slices.Contains(h.Calls, call)
	v.along = isNew && now.Sub(h.At).Abs() < sentAlong
	for _, e := range against {
		if isNew && !slices.Contains(h.Entries, e.ID) {
			v.holding = append(v.holding, e)
			h.Entries, h.Unrepeated = append(h.Entries, e.ID), append(h.Unrepeated, e.ID)
		}
	}
	switch {
	case v.holds():
		h.Calls, h.At = append(h.Calls, call), now
	case !hasHeld || len(against) == 0 && now.Sub(h.At).Abs() >= sentAlong:
		return v
	default:
		// The model has read the hold, so what follows was not sent along with it.
		h.At = time.Time{}
		for _, e := range against {
			if at := slices.Index(h.Unrepeated, e.ID); at >= 0 {
				v.overridden, h.Unrepeated = append(v.overridden, e), slices.Delete(h.Unrepeated, at, at+1)
			}
		}
	}
	if work.Holds == nil {
		work.Holds = map[string]session.Holds{}
	}
	work.Holds[agent] = h
	return v
}

// Try returns the entries that would hold a call at the start of a session, each with only the patterns that match.
// It changes and counts nothing.
func (a *Agent) Try(ctx context.Context, here scope.Scope, call toolcall.Call) ([]view.Entry, error) {
	if here.InOwnProject() {
		call.Folder = here.Checkout.Top
	}
	x := &exchange{Agent: a, Event: Event{Call: call}, here: here, now: a.memory.Now()}
	_, against, err := x.match(ctx, stepsOf(call, here), nil)
	return against, err
}
