package agent

import (
	"context"
	"slices"
	"time"

	"mcp-memory/internal/agent/followup"
	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/agent/toolcall"
	"mcp-memory/internal/match/avoid"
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
	// debts are the follow-ups that hold it, since it hands work over.
	debts []followup.Debt
	// along means that it came with a call that was held, and may depend on that one.
	along bool
}

func (v *verdict) holds() bool { return v.along || len(v.holding)+len(v.debts) > 0 }

// hold refuses a call once, if an entry says to avoid it or it hands over work that still owes a step.
func (x *exchange) hold(ctx context.Context) (Reply, error) {
	patterns, err := x.patterns(ctx)
	if err != nil {
		return Reply{}, err
	}
	steps := stepsOf(x.Call, x.here)
	outcome := avoid.Check(patterns, steps, x.main.Ran)
	against, err := x.against(ctx, outcome.Matched)
	if err != nil {
		return Reply{}, err
	}
	against = append(against, x.heldByOwners(ctx, steps)...)
	if x.Call.Line == "" {
		steps = nil // A tool's edit owes nothing until it has been made.
	}
	f := x.followUps(ctx, patterns, steps)
	var v verdict
	err = x.save(ctx, func(work *session.Work) {
		ifRun := work.Clone().FollowUps
		v = verdict{debts: f.clerk(&ifRun).Do(steps)}
		if v.decide(work, x.agentID(), idOf(x.Call), against, x.now); v.holds() {
			f.clerk(&work.FollowUps).Remind(v.debts)
			return
		}
		work.Ran, work.FollowUps = outcome.Ran, ifRun
		for _, id := range outcome.Spent {
			work.SpentAt = with(work.SpentAt, id, x.now.UTC())
		}
	}, nil)
	if err != nil {
		return Reply{}, err
	}
	x.memory.Count(x.here.Task.ID, usage.Repeated, v.overridden...)
	x.memory.Count(x.here.Task.ID, usage.Held, v.holding...)
	x.count(f, usage.Reminded, v.debts)
	return holdReply(x.here.Task.ID, v, f.reminders(v.debts)), nil
}

// with returns a map, which may have been nil, with one more value.
func with[V any](all map[string]V, key string, value V) map[string]V {
	if all == nil {
		all = map[string]V{}
	}
	all[key] = value
	return all
}

// idOf is the same for a call and its repetition.
func idOf(c toolcall.Call) string {
	if c.Line != "" {
		return session.Hash(c.Line)
	}
	return session.Hash(append([]string{c.Content}, c.Files...)...)
}

// decide applies the rules of a hold to one agent's call, against which some entries speak.
func (v *verdict) decide(work *session.Work, agent, call string, against []view.Entry, now time.Time) {
	h, hasHeld := work.Holds[agent]
	isNew := !slices.Contains(h.Calls, call)
	if !isNew {
		v.debts = nil
	}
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
		return
	default:
		// The model has read the hold, so what follows was not sent along with it.
		h.At = time.Time{}
		for _, e := range against {
			if at := slices.Index(h.Unrepeated, e.ID); at >= 0 {
				v.overridden, h.Unrepeated = append(v.overridden, e), slices.Delete(h.Unrepeated, at, at+1)
			}
		}
	}
	work.Holds = with(work.Holds, agent, h)
}

// Try returns the entries that would hold a call at the start of a session, each with only the patterns that match.
// It changes and counts nothing.
func (a *Agent) Try(ctx context.Context, here scope.Scope, call toolcall.Call) ([]view.Entry, error) {
	if here.InOwnProject() {
		call.Folder = here.Checkout.Top
	}
	x := &exchange{Agent: a, Event: Event{Call: call}, here: here, now: a.memory.Now()}
	patterns, err := x.patterns(ctx)
	if err != nil {
		return nil, err
	}
	return x.against(ctx, avoid.Check(patterns, stepsOf(call, here), nil).Matched)
}
