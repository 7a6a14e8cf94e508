package agent

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"mcp-memory/internal/match/avoid"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service/view"
	"mcp-memory/vault"
)

// Patterns returns those that apply in a scope.
func (a *Agent) Patterns(ctx context.Context, here scope.Scope) (patterns []avoid.Pattern, _ error) {
	byTask, err := a.memory.Patterns(ctx, here)
	for _, from := range slices.Sorted(maps.Keys(byTask)) {
		for _, p := range avoid.ParseAll(byTask[from]) {
			if appliesHere(p, from) {
				patterns = append(patterns, p)
			}
		}
	}
	return avoid.Distinct(patterns), err
}

// appliesHere is false for a pattern with a path that is from another project's task. That counts only for the
// task's own files.
func appliesHere(p avoid.Pattern, from string) bool {
	return from == "" || from == vault.Everywhere || p.Paths() == nil
}

// against returns the entries of the holds that a call has matched.
func (x *exchange) against(ctx context.Context, matched []avoid.Pattern) ([]view.Entry, error) {
	matched = slices.DeleteFunc(matched, func(p avoid.Pattern) bool { return x.awaitedHasChanged(ctx, p) })
	if len(matched) == 0 {
		return nil, nil
	}
	here, err := x.memory.Load(ctx, x.here)
	if err != nil {
		return nil, err
	}
	return x.entriesWith(ctx, here, matched, ""), nil
}

// awaitedHasChanged reports whether the edit that a hold asks for was made out of our sight, as by "npm version".
func (x *exchange) awaitedHasChanged(ctx context.Context, p avoid.Pattern) bool {
	since := cmp.Or(x.main.SpentAt[p.ID()], x.main.StartedAt)
	return p.AwaitedPaths() != nil && x.here.Checkout != nil && !since.IsZero() &&
		x.here.Checkout.WrittenAfter(ctx, p.AwaitedPaths(), since)
}

// heldByOwners returns the entries of other tasks that say not to edit one of their own files in a call.
func (x *exchange) heldByOwners(ctx context.Context, steps avoid.Call) (entries []view.Entry) {
	for _, step := range steps {
		for _, file := range step.Edits {
			for _, owner := range x.memory.Owners(ctx, x.here, file.Absolute) {
				texts, _ := x.memory.PatternsOfTask(ctx, x.here.In(owner.Task)) // A damaged vault holds nothing.
				file.InProject = owner.Name
				edit := avoid.Call{{Line: step.Line, Edits: []avoid.File{file}}}
				matched := avoid.Check(avoid.ParseAll(texts), edit, nil).Matched
				if len(matched) == 0 {
					continue
				}
				if there, err := x.memory.LoadOwner(ctx, x.here, owner); err == nil {
					entries = append(entries, x.entriesWith(ctx, there, matched, owner.Task)...)
				}
			}
		}
	}
	return entries
}

// entriesWith returns the entries that have one of some patterns and still hold, each with only those patterns. Owner,
// unless empty, is the other task whose files they are about.
func (x *exchange) entriesWith(
	ctx context.Context, here scope.Scope, patterns []avoid.Pattern, owner string,
) []view.Entry {
	var entries []vault.Entry
	for e := range here.Visible.All() {
		if len(e.Avoid) == 0 || e.Expired(x.now) {
			continue
		}
		e.Avoid = slices.DeleteFunc(slices.Clone(e.Avoid), func(text string) bool {
			own, _ := avoid.Parse(text) // One that cannot be read equals none.
			return owner == "" && !appliesHere(own, here.Visible.From(e.Key)) ||
				!slices.ContainsFunc(patterns, func(p avoid.Pattern) bool { return p.Text == own.Text })
		})
		if len(e.Avoid) > 0 {
			entries = append(entries, e)
		}
	}
	return x.memory.Views(ctx, here, entries...)
}
