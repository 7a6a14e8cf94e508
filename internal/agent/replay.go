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

// Call enters a call and its result, and returns the patterns that would have held it. The main agent's name is empty.
// Such a call is taken to be repeated, unless it was in fact refused.
func (r *Replay) Call(agent string, call toolcall.Call, steps avoid.Call) (objections []followup.Debt) {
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
		objections = append(objections, followup.Debt{Rule: followup.Rule{Pattern: avoid.Pattern{Text: e.ID}}})
	}
	return append(objections, v.debts...)
}

// Stop ends a turn, and returns what would have sent it back.
func (r *Replay) Stop() []followup.Debt {
	debts, _ := r.followUps.clerk(&r.work.FollowUps).Stop(true)
	return debts
}

// Owes reports whether a follow-up's step is undone.
func (r *Replay) Owes(p avoid.Pattern) bool { return r.work.FollowUps.Owes(p) }
