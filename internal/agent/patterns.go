package agent

import (
	"context"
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
	files := func(paths []string) (files []avoid.File) {
		for _, path := range paths {
			var f avoid.File
			if path = c.Absolute(path); filepath.IsAbs(path) {
				f.Absolute = path
			}
			// Windows has no /dev/null, and its shells discard output under these names.
			isNowhere := strings.EqualFold(filepath.Base(path), "nul") || filepath.Base(path) == "$null"
			if name, inside := here.InProject(path); inside && !isNowhere {
				f.InProject = name
			}
			files = append(files, f)
		}
		return files
	}
	for _, command := range c.Commands() {
		steps = append(steps, avoid.Step{Command: command, Edits: files(command.Writes)})
	}
	if c.Edits {
		steps = append(steps, avoid.Step{Edits: files(c.Files)})
	}
	return steps
}

// patterns returns those in the scope that may have to do with the event's call.
func (x *exchange) patterns(ctx context.Context, steps avoid.Call) (patterns []avoid.Pattern, _ error) {
	line := strings.ToLower(x.Call.Line)
	edits := slices.ContainsFunc(steps, func(step avoid.Step) bool { return len(step.Edits) > 0 })
	byTask, err := x.memory.Patterns(ctx, x.here)
	for from, texts := range byTask {
		patterns = append(patterns, parsed(texts, func(text string) bool {
			return appliesHere(text, from) && avoid.MayMatch(text, line, edits)
		})...)
	}
	return patterns, err
}

// match returns what the scope's patterns make of a call, and the entries of those that match.
func (x *exchange) match(ctx context.Context, steps avoid.Call, ran []string) (avoid.Outcome, []view.Entry, error) {
	patterns, err := x.patterns(ctx, steps)
	outcome := avoid.Check(patterns, steps, ran)
	if err != nil || len(outcome.Matched) == 0 {
		return outcome, nil, err
	}
	here, err := x.memory.Load(ctx, x.here)
	if err != nil {
		return outcome, nil, err
	}
	return outcome, x.entriesWith(ctx, here, outcome.Matched, appliesHere), nil
}

// heldByOwners returns the entries of other tasks that say not to edit one of their own files in a call.
func (x *exchange) heldByOwners(ctx context.Context, steps avoid.Call) (entries []view.Entry) {
	for _, step := range steps {
		for _, file := range step.Edits {
			for _, owner := range x.memory.Owners(ctx, x.here, file.Absolute) {
				texts, _ := x.memory.PatternsOfTask(ctx, x.here.In(owner.Task)) // A damaged vault holds nothing.
				edit := avoid.Call{{Edits: []avoid.File{{InProject: owner.Name, Absolute: file.Absolute}}}}
				matched := avoid.Check(parsed(texts, isEdit), edit, nil).Matched
				if len(matched) == 0 {
					continue
				}
				if there, err := x.memory.LoadOwner(ctx, x.here, owner); err == nil {
					every := func(_, _ string) bool { return true }
					entries = append(entries, x.entriesWith(ctx, there, matched, every)...)
				}
			}
		}
	}
	return entries
}

// entriesWith returns the entries that have one of some patterns and still hold, each with only those patterns.
// A pattern must also pass a test, which gets the task that its entry is from.
func (x *exchange) entriesWith(
	ctx context.Context, here scope.Scope, patterns []avoid.Pattern, applies func(pattern, from string) bool,
) []view.Entry {
	var entries []vault.Entry
	for e := range here.Visible.All() {
		if len(e.Avoid) == 0 || e.Expired(x.now) {
			continue
		}
		e.Avoid = slices.DeleteFunc(slices.Clone(e.Avoid), func(text string) bool {
			own, _ := avoid.Parse(text) // One that cannot be read equals none.
			return !applies(text, here.Visible.From(e.Key)) ||
				!slices.ContainsFunc(patterns, func(p avoid.Pattern) bool { return p.Text == own.Text })
		})
		if len(e.Avoid) > 0 {
			entries = append(entries, e)
		}
	}
	return x.memory.Views(ctx, here, entries...)
}

// appliesHere is false for the path of another project's task. That counts only for its own files.
func appliesHere(pattern, from string) bool {
	return from == "" || from == vault.Everywhere || !isEdit(pattern)
}

func isEdit(pattern string) bool {
	return strings.HasPrefix(strings.ToLower(strings.TrimSpace(pattern)), "edit")
}

func parsed(texts []string, wanted func(string) bool) (patterns []avoid.Pattern) {
	for _, text := range texts {
		if !wanted(text) {
			continue
		}
		// One that was put in by hand may be malformed, which review reports.
		if p, err := avoid.Parse(text); err == nil {
			patterns = append(patterns, p)
		}
	}
	return patterns
}

// cancelledByFailure returns the patterns whose second command is the one that has failed.
func (x *exchange) cancelledByFailure(ctx context.Context) []string {
	if x.Call.Failure == "" || len(x.main.Ran) == 0 {
		return nil
	}
	steps := stepsOf(x.Call, x.here)
	patterns, _ := x.patterns(ctx, steps) // At worst, a call is held once too seldom.
	return avoid.Check(patterns, steps, nil).Ran
}
