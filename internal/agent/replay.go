package agent

import (
	"time"

	"mcp-memory/internal/agent/followup"
	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/agent/toolcall"
	"mcp-memory/internal/match/avoid"
	"mcp-memory/internal/service/view"
	"mcp-memory/vault"
)

// A Replay takes one past session through the hook's decisions. Each pattern counts as an entry of its own, and only
// the session's own edits count as changes.
type Replay struct {
	patterns  []avoid.Pattern
	followUps *followUps
	work      session.Work
	now       time.Time
}

// An Objection is a hold, or a turn that is sent back.
type Objection struct {
	Pattern string
	// Files have made a follow-up due.
	Files []string
}

// NewReplay returns a Replay at the start of a session.
func NewReplay(patterns []avoid.Pattern) *Replay {
	f := newFollowUps()
	f.add("", patterns)
	f.changes, f.entries = noChanges, standIn
	return &Replay{patterns: patterns, followUps: f}
}

func standIn(pattern string) []view.Entry { return []view.Entry{{Entry: vault.Entry{ID: pattern}}} }

// Prompt starts a turn.
func (r *Replay) Prompt() { newTurn(&r.work, "", false) }

// Call enters a call and its result. The main agent's name is empty. A call that we would have held is taken to be
// repeated, unless it was in fact refused.
func (r *Replay) Call(agent string, call toolcall.Call, steps avoid.Call) (objections []Objection) {
	r.now = r.now.Add(time.Hour) // No call is taken to be sent along with another.
	a := attempt{agent: agent, at: r.now, call: call, steps: steps, patterns: r.patterns}
	for _, p := range avoid.Check(r.patterns, steps, r.work.Ran).Matched {
		a.against = append(a.against, standIn(p.Text)...)
	}
	v := a.before(&r.work, r.followUps)
	if v.holds() && !call.Refused {
		a.before(&r.work, r.followUps)
	}
	if hasEdited(call) || call.Failure != "" {
		a.after(&r.work, r.followUps)
	}
	for _, e := range v.holding {
		objections = append(objections, Objection{Pattern: e.ID})
	}
	return append(objections, objectionsTo(v.debts)...)
}

// Stop ends a turn.
func (r *Replay) Stop() []Objection {
	debts, _ := r.followUps.clerk(&r.work.FollowUps).Stop(true)
	return objectionsTo(debts)
}

// Owes reports whether a follow-up's step is undone.
func (r *Replay) Owes(p avoid.Pattern) bool { return r.work.FollowUps.Owes(p) }

func objectionsTo(debts []followup.Debt) (all []Objection) {
	for _, debt := range debts {
		all = append(all, Objection{debt.Text, debt.Files})
	}
	return all
}
