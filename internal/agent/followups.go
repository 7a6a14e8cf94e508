package agent

import (
	"context"
	"fmt"
	"slices"

	"mcp-memory/internal/agent/followup"
	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/match/avoid"
	"mcp-memory/internal/match/glob"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service/usage"
	"mcp-memory/internal/service/view"
)

// followUps are those of one event, and the [followup.World] around them. A decision runs twice if it changes the
// session, so each answer is kept: git and the vault are then not read under the session's lock.
type followUps struct {
	rules []followup.Rule
	// owners has the other tasks that each of the call's files belongs to.
	owners  map[string][]string
	entries func(followup.Rule) []view.Entry
	changes func(since string) changes
	// last has made the event's final entries.
	last *followup.Clerk
}

type changes struct {
	commit string
	files  []string
}

// followUps returns those among the scope's patterns, and those of the packages whose files the session has edited.
func (x *exchange) followUps(ctx context.Context, patterns []avoid.Pattern, steps avoid.Call) *followUps {
	f := &followUps{owners: map[string][]string{}, last: &followup.Clerk{}}
	var tasks []string
	for _, r := range x.main.FollowUps.Records {
		tasks = append(tasks, r.Owner)
	}
	for _, step := range steps {
		for _, file := range step.Edits {
			for _, owner := range x.memory.Owners(ctx, x.here, file.Absolute) {
				f.owners[file.InProject] = append(f.owners[file.InProject], owner.Task)
				tasks = append(tasks, owner.Task)
			}
		}
	}
	f.add("", patterns)
	slices.Sort(tasks)
	for _, task := range slices.Compact(tasks) {
		if task != "" && x.here.MayRead(task) {
			texts, _ := x.memory.PatternsOfTask(ctx, x.here.In(task)) // A damaged vault asks for nothing.
			f.add(task, avoid.ParseAll(texts))
		}
	}
	f.entries = remembering(func(rule followup.Rule) []view.Entry { return x.entriesOf(ctx, rule) })
	f.changes = remembering(func(since string) (c changes) {
		if x.here.Checkout != nil {
			c.commit, c.files = x.here.Checkout.ChangedSince(ctx, since)
		}
		return c
	})
	return f
}

// remembering returns a function that asks another once for each argument.
func remembering[K, V any](ask func(K) V) func(K) V {
	answers := map[string]V{}
	return func(question K) V {
		key := fmt.Sprint(question)
		if _, known := answers[key]; !known {
			answers[key] = ask(question)
		}
		return answers[key]
	}
}

func (f *followUps) add(owner string, patterns []avoid.Pattern) {
	for _, p := range patterns {
		if p.IsFollowUp() && !slices.ContainsFunc(f.rules, func(r followup.Rule) bool { return r.Text == p.Text }) {
			f.rules = append(f.rules, followup.Rule{Pattern: p, Owner: owner})
		}
	}
}

// entriesOf returns none if the vault cannot be read, so that nothing is said.
func (x *exchange) entriesOf(ctx context.Context, rule followup.Rule) []view.Entry {
	here, err := x.memory.Load(ctx, x.here)
	if rule.Owner != "" && x.here.Checkout != nil {
		here, err = x.memory.LoadOwner(ctx, x.here, scope.Owner{Task: rule.Owner, Checkout: *x.here.Checkout})
	}
	if err != nil {
		return nil
	}
	return x.entriesWith(ctx, here, []avoid.Pattern{rule.Pattern}, rule.Owner)
}

func (f *followUps) Stands(rule followup.Rule) bool { return len(f.entries(rule)) > 0 }

func (f *followUps) Owns(task string, file avoid.File) bool {
	return slices.Contains(f.owners[file.InProject], task)
}

func (f *followUps) Changed(globs []string, since string) (bool, string) {
	c := f.changes(since)
	return slices.ContainsFunc(c.files, func(file string) bool { return glob.MatchAny(globs, file) }), c.commit
}

func (f *followUps) clerk(ledger *followup.Ledger) *followup.Clerk {
	f.last = &followup.Clerk{Ledger: ledger, Rules: f.rules, World: f}
	return f.last
}

// A reminder is a follow-up that is due, with an entry that asks for it.
type reminder struct {
	followup.Debt
	entry view.Entry
}

func (f *followUps) reminders(debts []followup.Debt) (all []reminder) {
	for _, debt := range debts {
		all = append(all, reminder{debt, f.entries(debt.Rule)[0]})
	}
	return all
}

// count notes an event for the entries behind some debts, and the follow-ups that the exchange has settled.
func (x *exchange) count(f *followUps, event usage.Event, debts []followup.Debt) {
	for _, debt := range debts {
		x.memory.Count(x.here.Task.ID, event, f.entries(debt.Rule)...)
	}
	if f.last.Settled > 0 {
		x.memory.Tally(x.here.Task.ID, usage.Activity{Done: f.last.Settled})
		f.last.Settled = 0
	}
}

// afterTool returns the decision about a call's result, and a function that words it once it is saved. A command
// counts from when it is let pass, since few hosts tell of one that succeeds. Any other edit counts from here.
func (x *exchange) afterTool(ctx context.Context) (decide func(*session.Work), said func() string) {
	call, work := x.Call, x.main.Work
	edited := call.Edits && call.Failure == "" && !call.Refused
	hasTakenSteps := len(work.Ran)+len(work.SpentAt)+len(work.FollowUps.Records) > 0
	if !x.mayHold(x.Caller) || !edited && (call.Failure == "" || !hasTakenSteps) {
		return func(*session.Work) {}, func() string { return "" }
	}
	steps := stepsOf(call, x.here)
	patterns, _ := x.patterns(ctx) // At worst, something is said once too seldom.
	f, failed := x.followUps(ctx, patterns, steps), avoid.Check(patterns, steps, nil)
	var hints []followup.Debt
	decide = func(work *session.Work) {
		clerk := f.clerk(&work.FollowUps)
		if !edited {
			// What had to come first has not, and an edit that the call had spent is still good for the next try.
			work.Ran = slices.DeleteFunc(work.Ran, func(id string) bool { return slices.Contains(failed.Ran, id) })
			work.Ran = append(work.Ran, failed.Spent...)
			clerk.Fail(steps)
			return
		}
		if call.Line == "" {
			clerk.Do(steps)
		}
		hints = clerk.Hint(x.agentID())
	}
	return decide, func() string {
		x.count(f, usage.Offered, hints)
		return hint(f.reminders(hints))
	}
}

// stop sends a turn back once, if a follow-up is due. With none, it reads nothing but the session.
func (x *exchange) stop(ctx context.Context) (Reply, error) {
	if !x.main.FollowUps.IsOpen() {
		return Reply{}, nil
	}
	patterns, err := x.patterns(ctx)
	if err != nil {
		return Reply{}, err
	}
	f := x.followUps(ctx, patterns, nil)
	var debts, passed []followup.Debt
	err = x.save(ctx, func(work *session.Work) {
		debts, passed = f.clerk(&work.FollowUps).Stop(x.settings.SendBack)
	}, nil)
	if err != nil {
		return Reply{}, err // Without the record, the turn could be sent back for ever.
	}
	x.count(f, usage.PassedOver, passed)
	x.count(f, usage.Reminded, debts)
	return sendBack(f.reminders(debts)), nil
}
