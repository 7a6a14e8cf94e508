// Package followup keeps account of the steps that a session's edits owe, and decides when to speak of them: with the
// edit's result, before work is handed over, and as the turn ends. It does no I/O.
package followup

import (
	"maps"
	"slices"

	"mcp-memory/internal/match/avoid"
)

const (
	// mostFiles is how many a Record names.
	mostFiles = 4
	// mostPasses is how often the model may pass a follow-up over, before it sends no more turns back.
	mostPasses = 2
)

// A Ledger is a session's account. It has a few paths, and never a command.
type Ledger struct {
	// Records are by the patterns' IDs.
	Records map[string]*Record `json:"records,omitempty"`
	// SentBack means that this turn has been sent back already.
	SentBack bool `json:"sentBack,omitzero"`
}

// A Record is how one follow-up stands.
type Record struct {
	// Owner is the task of the follow-up, if that is not the session's own.
	Owner string `json:"owner,omitempty"`
	// Files are the last few whose edits owe the step. Base is the commit that was checked out at the first.
	Files []string `json:"files,omitempty"`
	Base  string   `json:"base,omitempty"`
	// Done means that the step was taken since the last such edit. Served means that it was taken by an edit, which
	// counts for all others up to the next commit.
	Done   bool `json:"done,omitzero"`
	Served bool `json:"served,omitzero"`
	// Twice means that it was taken again since, so that one failure does not take it back.
	Twice bool `json:"twice,omitzero"`
	// Failed means that the step's last run has failed.
	Failed bool `json:"failed,omitzero"`
	// Earlier means that the last such edit was in an earlier turn, which does not send this one back.
	Earlier bool `json:"earlier,omitzero"`
	// Quiet means that a hold or the end of a turn has spoken since the last such edit.
	Quiet bool `json:"quiet,omitzero"`
	// Hinted has the agents that have been told after an edit in this turn.
	Hinted []string `json:"hinted,omitempty"`
	// Spoken means that any moment has spoken since the step was last taken, and Reminded that one of the last two
	// has, in this turn.
	Spoken   bool `json:"spoken,omitzero"`
	Reminded bool `json:"reminded,omitzero"`
	// Passes counts the turns that ended with a reminder passed over.
	Passes int `json:"passes,omitzero"`
}

func (r *Record) isDue() bool { return len(r.Files) > 0 && !r.Done && !r.Quiet }

// Clone returns a copy that shares nothing.
func (l Ledger) Clone() Ledger {
	l.Records = maps.Clone(l.Records)
	for id, r := range l.Records {
		copied := *r
		copied.Files, copied.Hinted = slices.Clone(r.Files), slices.Clone(r.Hinted)
		l.Records[id] = &copied
	}
	return l
}

// Owes reports whether a follow-up's step is undone, even if we have spoken of it.
func (l Ledger) Owes(p avoid.Pattern) bool {
	r := l.Records[p.ID()]
	return r != nil && len(r.Files) > 0 && !r.Done
}

// IsOpen reports whether the end of a turn has anything to look at.
func (l Ledger) IsOpen() bool {
	for _, r := range l.Records {
		if r.isDue() && !r.Earlier || r.Reminded {
			return true
		}
	}
	return false
}

// NewTurn is for the user's prompt. Git knows better than we do whether they have committed meanwhile.
func (l *Ledger) NewTurn(hasGit bool) {
	l.SentBack = false
	for _, r := range l.Records {
		r.Hinted, r.Earlier, r.Served = nil, true, r.Served && !hasGit
	}
}

// A Rule is a follow-up that applies in a session.
type Rule struct {
	avoid.Pattern
	// Owner, unless empty, is the other task that has it. It then counts only for that task's files.
	Owner string
}

// A World answers what the ledger cannot know. It is asked only about follow-ups that have been due.
type World interface {
	// Stands reports whether an entry that has not expired has the rule.
	Stands(Rule) bool
	// Changed reports whether a file under some globs differs from a commit, or with "" from the one checked out.
	// It returns that commit.
	Changed(globs []string, since string) (changed bool, commit string)
	// Owns reports whether a file belongs to another task.
	Owns(task string, file avoid.File) bool
}

// A Debt is a follow-up, with the files that have made it due.
type Debt struct {
	Rule
	Files []string
	// Failed means that the step was tried, in a line that failed.
	Failed bool
}

// A Clerk enters one event in a ledger.
type Clerk struct {
	*Ledger
	Rules []Rule
	World World
	// Settled has the follow-ups that the event has settled after we had spoken of them.
	Settled []Debt

	// wasDone has the follow-ups that were done before the call.
	wasDone map[string]bool
}

// Do enters the steps of a call. It returns what is due at the first step that hands work over with anything due.
func (c *Clerk) Do(call avoid.Call) (debts []Debt) {
	c.wasDone = map[string]bool{}
	for id, r := range c.Records {
		c.wasDone[id] = r.Done
	}
	for _, step := range call {
		if debts == nil && len(c.Records) > 0 && step.HandsOver() {
			debts = c.due(func(*Record) bool { return true })
		}
		for _, rule := range c.Rules {
			c.enter(rule, step)
		}
	}
	return debts
}

func (c *Clerk) enter(rule Rule, step avoid.Step) {
	for _, file := range rule.Owing(step) {
		if rule.Owner == "" || c.World.Owns(rule.Owner, file) {
			c.owe(rule, file.InProject)
		}
	}
	switch r := c.Records[rule.ID()]; {
	case rule.SettledByEdit(step):
		c.record(rule).Served = true
		c.settle(rule)
	case r == nil:
	case rule.SettledByCommand(step):
		r.Twice = c.wasDone[rule.ID()] && r.Done
		c.settle(rule)
	case step.Commits():
		r.Served = false
	}
}

func (c *Clerk) record(rule Rule) *Record {
	if c.Records == nil {
		c.Records = map[string]*Record{}
	}
	if c.Records[rule.ID()] == nil {
		c.Records[rule.ID()] = &Record{Owner: rule.Owner}
	}
	return c.Records[rule.ID()]
}

func (c *Clerk) owe(rule Rule, file string) {
	r := c.record(rule)
	if r.Done {
		r.Files, r.Base = nil, ""
	}
	r.Files = append(slices.DeleteFunc(r.Files, func(other string) bool { return other == file }), file)
	r.Files, r.Done = r.Files[max(len(r.Files)-mostFiles, 0):], r.Served
	r.Quiet, r.Twice, r.Failed, r.Earlier = false, false, false, false
	if r.Base == "" {
		c.settleIfChanged(rule, r)
	}
}

// settleIfChanged settles a follow-up whose file has changed by any means.
func (c *Clerk) settleIfChanged(rule Rule, r *Record) {
	if globs := rule.AwaitedPaths(); globs != nil && !r.Done {
		var changed bool
		if changed, r.Base = c.World.Changed(globs, r.Base); changed {
			c.settle(rule)
		}
	}
}

func (c *Clerk) settle(rule Rule) {
	r := c.record(rule)
	if r.Spoken {
		c.Settled = append(c.Settled, Debt{Rule: rule})
	}
	r.Done, r.Spoken, r.Reminded = true, false, false
}

// due returns the follow-ups that are due, and whose records wanted accepts.
func (c *Clerk) due(wanted func(*Record) bool) (debts []Debt) {
	for _, rule := range c.Rules {
		if r := c.Records[rule.ID()]; r != nil && r.isDue() && wanted(r) {
			if c.settleIfChanged(rule, r); r.isDue() && c.World.Stands(rule) {
				debts = append(debts, Debt{rule, slices.Clone(r.Files), r.Failed})
			}
		}
	}
	return debts
}

// Fail takes back the steps that a failed call was thought to have taken.
func (c *Clerk) Fail(call avoid.Call) {
	for _, rule := range c.Rules {
		if r := c.Records[rule.ID()]; r != nil && slices.ContainsFunc(call, rule.SettledByCommand) {
			r.Done, r.Failed = r.Served || r.Twice, true
		}
	}
}

// Hint returns what an agent is told with an edit's result: each follow-up once in a turn.
func (c *Clerk) Hint(agent string) []Debt {
	debts := c.due(func(r *Record) bool { return !slices.Contains(r.Hinted, agent) })
	for _, debt := range debts {
		r := c.record(debt.Rule)
		r.Hinted, r.Spoken = append(r.Hinted, agent), true
	}
	return debts
}

// Remind notes that some debts have been spoken of, so that they rest until the next such edit.
func (c *Clerk) Remind(debts []Debt) {
	for _, debt := range debts {
		r := c.record(debt.Rule)
		r.Quiet, r.Spoken, r.Reminded = true, true, true
	}
}

// Stop is for the end of a turn. It returns what the turn is sent back for, and the reminders that were passed over.
func (c *Clerk) Stop(maySendBack bool) (debts, passed []Debt) {
	for _, rule := range c.Rules {
		if r := c.Records[rule.ID()]; r != nil && r.Reminded {
			if c.settleIfChanged(rule, r); !r.Done {
				r.Reminded, r.Passes, passed = false, r.Passes+1, append(passed, Debt{Rule: rule})
			}
		}
	}
	if maySendBack && !c.SentBack {
		debts = c.due(func(r *Record) bool { return !r.Earlier && r.Passes < mostPasses })
		c.Remind(debts)
		c.SentBack = debts != nil
	}
	return debts, passed
}
