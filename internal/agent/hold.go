package agent

import (
	"context"
	"slices"

	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/agent/toolcall"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/match/avoid"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service/usage"
	"mcp-memory/internal/service/view"
)

// mayHold needs a session: without its state, a repeated call could not be told from the first.
func (a *Agent) mayHold(c scope.Caller) bool { return a.settings.HoldActions && c.Session.Exists() }

func (x *exchange) attempt(patterns []avoid.Pattern) attempt {
	steps := x.Call.Steps(x.here.InProject)
	for i, step := range steps {
		steps[i].Elsewhere = x.Call.Line != "" && x.here.IsElsewhere(x.Call.Absolute(step.Command.Folder()))
	}
	return attempt{agent: x.agentID(), at: x.now, call: x.Call, steps: steps, patterns: patterns}
}

// examine finds what speaks against the event's call.
func (x *exchange) examine(ctx context.Context) (a attempt, err error) {
	patterns, err := x.Patterns(ctx, x.here)
	if err != nil {
		return a, err
	}
	a = x.attempt(patterns)
	a.against, err = x.against(ctx, avoid.Check(patterns, a.steps, x.main.Ran).Matched)
	a.against = append(a.against, x.heldByOwners(ctx, a.steps)...)
	return a, err
}

// hold refuses a call once, if an entry says to avoid it or it hands over work that still owes a step.
func (x *exchange) hold(ctx context.Context) (Reply, error) {
	a, err := x.examine(ctx)
	if err != nil {
		return Reply{}, err
	}
	f := newFollowUps()
	if x.Call.Line != "" {
		f = x.followUps(ctx, a.patterns, a.steps)
	}
	var v verdict
	if err := x.save(ctx, func(work *session.Work) { v = a.before(work, f) }, nil); err != nil {
		return Reply{}, err
	}
	x.memory.Count(x.here.Task.ID, usage.Repeated, v.overridden...)
	x.memory.Count(x.here.Task.ID, usage.Held, v.holding...)
	x.count(f, usage.Reminded, v.debts)
	x.count(f, usage.Settled, v.settled)
	return holdReply(x.here.Task.ID, v, f.reminders(v.debts)), nil
}

// A Trial is what the hook would make of a call at the start of a session. Each entry has only the patterns that apply.
type Trial struct {
	// Held has the entries that would hold it, and Due those whose follow-up it would make due.
	Held []view.Entry `json:"held"`
	Due  []view.Entry `json:"due"`
}

// Try changes and counts nothing. Like the hook, it finds nothing where memory or holdActions is off.
func (a *Agent) Try(ctx context.Context, here scope.Scope, call toolcall.Call) (t Trial, _ error) {
	if here.Mode == config.Off || !a.settings.HoldActions {
		return t, nil
	}
	if call.Folder == "" && here.InOwnProject() {
		call.Folder = here.Checkout.Top
	}
	x := &exchange{Agent: a, Event: Event{Call: call}, here: here, now: a.memory.Now()}
	tried, err := x.examine(ctx)
	if err != nil {
		return t, err
	}
	f, work := x.followUps(ctx, tried.patterns, tried.steps), &session.Work{}
	f.changes = noChanges // What the checkout has changed so far is not a part of the question.
	v := tried.before(work, f)
	tried.before(work, f) // A held call is repeated.
	tried.call.Edits = true
	due, _ := tried.after(work, f)
	t.Held = append(t.Held, v.holding...)
	for _, r := range f.reminders(v.debts) {
		t.Held = append(t.Held, r.entry)
	}
	for _, r := range f.reminders(slices.Concat(due, v.debts)) {
		t.Due = append(t.Due, r.entry)
	}
	return t, nil
}
