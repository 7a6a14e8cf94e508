package agent

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"mcp-memory/internal/agent/toolcall"
	"mcp-memory/internal/match/avoid"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service/view"
	"mcp-memory/vault"
)

// stepsOf returns a call's steps, with their files as seen from a scope.
func stepsOf(c toolcall.Call, here scope.Scope) (steps avoid.Call) {
	file := func(path string) (f avoid.File) {
		if path = c.Absolute(path); filepath.IsAbs(path) {
			f.Absolute = path
		}
		// Windows has no /dev/null, and its shells discard output under these names.
		isNowhere := strings.EqualFold(filepath.Base(path), "nul") || filepath.Base(path) == "$null"
		if name, inside := here.InProject(path); inside && !isNowhere {
			f.InProject = name
		}
		return f
	}
	if c.Edits {
		steps = avoid.Call{{}}
		for _, path := range c.Files {
			f := file(path)
			f.Change = func() (string, string) { return c.Change(path) }
			steps[0].Edits = append(steps[0].Edits, f)
		}
	}
	for _, command := range c.Commands() {
		step := avoid.Step{Command: command, Line: c.Line}
		for _, path := range command.Writes {
			step.Edits = append(step.Edits, file(path))
		}
		steps = append(steps, step)
	}
	return steps
}

// patterns returns those that apply in the scope.
func (x *exchange) patterns(ctx context.Context) (patterns []avoid.Pattern, _ error) {
	byTask, err := x.memory.Patterns(ctx, x.here)
	for _, from := range slices.Sorted(maps.Keys(byTask)) {
		for _, p := range avoid.ParseAll(byTask[from]) {
			if appliesHere(p, from) {
				patterns = append(patterns, p)
			}
		}
	}
	return patterns, err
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
