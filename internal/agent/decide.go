package agent

import (
	"slices"
	"time"

	"mcp-memory/internal/agent/followup"
	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/agent/toolcall"
	"mcp-memory/internal/match/avoid"
	"mcp-memory/internal/service/view"
)

// sentAlong is how soon after a held call another must come to count as a part of the same message.
const sentAlong = time.Second

// An attempt is one agent's call. Its methods decide without I/O, for the hook, a trial and a replay alike.
type attempt struct {
	agent    string
	at       time.Time
	call     toolcall.Call
	steps    avoid.Call
	patterns []avoid.Pattern
	// against has the entries of the holds that it matches.
	against []view.Entry
}

// A verdict is what becomes of a call.
type verdict struct {
	// holding are the entries that hold it now, and overridden those whose earlier hold it repeats.
	holding, overridden []view.Entry
	// debts are the follow-ups that hold it, since it hands work over.
	debts []followup.Debt
	// settled are those that it settles.
	settled []followup.Debt
	// along means that it came with a call that was held, and may depend on that one.
	along bool
}

func (v *verdict) holds() bool { return v.along || len(v.holding)+len(v.debts) > 0 }

// before decides whether the call runs. A command counts from when it is let pass, since few hosts tell of one that
// succeeds. A tool's edit owes nothing until it has been made.
func (a attempt) before(work *session.Work, f *followUps) (v verdict) {
	ifRun := f.clerk(new(work.FollowUps.Clone()))
	if a.call.Line != "" {
		v.debts = ifRun.Do(a.steps)
	}
	if v.decide(work, a); v.holds() {
		f.clerk(&work.FollowUps).Remind(v.debts)
		return v
	}
	outcome := avoid.Check(a.patterns, a.steps, work.Ran) // Another hook may have added to Ran meanwhile.
	work.Ran, work.FollowUps, v.settled = outcome.Ran, *ifRun.Ledger, ifRun.Settled
	for _, id := range outcome.Spent {
		work.SpentAt = with(work.SpentAt, id, a.at.UTC())
	}
	return v
}

// after enters the result of a call that has edited or failed. It returns what the agent is told with it.
func (a attempt) after(work *session.Work, f *followUps) (hints, settled []followup.Debt) {
	clerk := f.clerk(&work.FollowUps)
	if !hasEdited(a.call) {
		// What had to come first has not, and an edit that the call had spent is still good for the next try.
		failed := avoid.Check(a.patterns, a.steps, nil)
		work.Ran = slices.DeleteFunc(work.Ran, func(id string) bool { return slices.Contains(failed.Ran, id) })
		work.Ran = append(work.Ran, failed.Spent...)
		clerk.Fail(a.steps)
		return nil, nil
	}
	if a.call.Line == "" {
		clerk.Do(a.steps)
	}
	hints = clerk.Hint(a.agent)
	return hints, clerk.Settled
}

func hasEdited(c toolcall.Call) bool { return c.Edits && c.Failure == "" && !c.Refused }

// newTurn is for the user's prompt to the main agent.
func newTurn(work *session.Work, agent string, hasGit bool) {
	delete(work.Holds, agent)
	work.FollowUps.NewTurn(hasGit)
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

// decide applies the rules of a hold.
func (v *verdict) decide(work *session.Work, a attempt) {
	agent, call, against, now := a.agent, idOf(a.call), a.against, a.at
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
