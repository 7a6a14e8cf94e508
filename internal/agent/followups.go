package agent

import (
	"context"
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
	rules  []followup.Rule
	byText map[string]followup.Rule
	// owners has the other tasks that each of the call's files belongs to.
	owners  map[string][]string
	entries func(pattern string) []view.Entry
	changes func(since string) changes
}

type changes struct {
	commit string
	files  []string
}

// followUps returns those among the scope's patterns, and those of the packages whose files the session has edited.
func (x *exchange) followUps(ctx context.Context, patterns []avoid.Pattern, steps avoid.Call) *followUps {
	f := newFollowUps()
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
	f.entries = remembering(func(text string) []view.Entry { return x.entriesOf(ctx, f.byText[text]) })
	f.changes = remembering(func(since string) (c changes) {
		if x.here.Checkout != nil {
			c.commit, c.files = x.here.Checkout.ChangedSince(ctx, since)
		}
		return c
	})
	return f
}

// remembering returns a function that asks another once for each argument.
func remembering[V any](ask func(string) V) func(string) V {
	answers := map[string]V{}
	return func(question string) V {
		if _, known := answers[question]; !known {
			answers[question] = ask(question)
		}
		return answers[question]
	}
}

func noChanges(string) changes { return changes{} }

func newFollowUps() *followUps {
	return &followUps{byText: map[string]followup.Rule{}, owners: map[string][]string{}}
}

func (f *followUps) add(owner string, patterns []avoid.Pattern) {
	for _, p := range patterns {
		if _, isKnown := f.byText[p.Text]; p.IsFollowUp() && !isKnown {
			rule := followup.Rule{Pattern: p, Owner: owner}
			f.rules, f.byText[p.Text] = append(f.rules, rule), rule
		}
	}
}

// entriesOf returns none if the vault cannot be read, so that nothing is said.
func (x *exchange) entriesOf(ctx context.Context, rule followup.Rule) []view.Entry {
	var here scope.Scope
	var err error
	if rule.Owner != "" && x.here.Checkout != nil {
		here, err = x.memory.LoadOwner(ctx, x.here, scope.Owner{Task: rule.Owner, Checkout: *x.here.Checkout})
	} else {
		here, err = x.memory.Load(ctx, x.here)
	}
	if err != nil {
		return nil
	}
	return x.entriesWith(ctx, here, []avoid.Pattern{rule.Pattern}, rule.Owner)
}

func (f *followUps) Stands(rule followup.Rule) bool { return len(f.entries(rule.Text)) > 0 }

func (f *followUps) Owns(task string, file avoid.File) bool {
	return slices.Contains(f.owners[file.InProject], task)
}

func (f *followUps) Changed(globs []string, since string) (bool, string) {
	c := f.changes(since)
	return slices.ContainsFunc(c.files, func(file string) bool { return glob.MatchAny(globs, file) }), c.commit
}

func (f *followUps) clerk(ledger *followup.Ledger) *followup.Clerk {
	return &followup.Clerk{Ledger: ledger, Rules: f.rules, World: f}
}

// A reminder is a follow-up that is due, with an entry that asks for it.
type reminder struct {
	followup.Debt
	entry view.Entry
}

func (f *followUps) reminders(debts []followup.Debt) (all []reminder) {
	for _, debt := range debts {
		all = append(all, reminder{debt, f.entries(debt.Text)[0]})
	}
	return all
}

// count notes an event for the entries behind some debts.
func (x *exchange) count(f *followUps, event usage.Event, debts []followup.Debt) {
	for _, debt := range debts {
		x.memory.Count(x.here.Task.ID, event, f.entries(debt.Text)...)
	}
}

// afterTool returns the decision about a call's result, and a function that words it once it is saved.
func (x *exchange) afterTool(ctx context.Context) (decide func(*session.Work), said func() string) {
	call, work := x.Call, x.main.Work
	hasTakenSteps := len(work.Ran)+len(work.SpentAt)+len(work.FollowUps.Records) > 0
	if !x.mayHold(x.Caller) || !hasEdited(call) && (call.Failure == "" || call.IsGuess || !hasTakenSteps) {
		return func(*session.Work) {}, func() string { return "" }
	}
	patterns, _ := x.Patterns(ctx, x.here) // At worst, something is said once too seldom.
	a := x.attempt(patterns)
	f := x.followUps(ctx, patterns, a.steps)
	var hints, settled []followup.Debt
	return func(work *session.Work) { hints, settled = a.after(work, f) }, func() string {
		x.count(f, usage.Hinted, hints)
		x.count(f, usage.Settled, settled)
		return hint(f.reminders(hints))
	}
}

// stop sends a turn back once, if a follow-up is due. With none, it reads nothing but the session.
func (x *exchange) stop(ctx context.Context) (Reply, error) {
	if !x.main.FollowUps.IsOpen() {
		return Reply{}, nil
	}
	patterns, err := x.Patterns(ctx, x.here)
	if err != nil {
		return Reply{}, err
	}
	f := x.followUps(ctx, patterns, nil)
	var clerk *followup.Clerk
	var debts, passed []followup.Debt
	err = x.save(ctx, func(work *session.Work) {
		clerk = f.clerk(&work.FollowUps)
		debts, passed = clerk.Stop(x.settings.SendBack)
	}, nil)
	if err != nil {
		return Reply{}, err // Without the record, the turn could be sent back for ever.
	}
	x.count(f, usage.Settled, clerk.Settled)
	x.count(f, usage.PassedOver, passed)
	x.count(f, usage.Reminded, debts)
	return sendBack(f.reminders(debts)), nil
}
