package avoid

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/match/glob"
	"mcp-memory/internal/match/shell"
)

// A Call is what an agent does, step by step.
type Call []Step

// A Step is one command of a line, or what a tool does to files.
type Step struct {
	Command shell.Command
	// Line is all that the command came in. Its message may be in a variable, a pipe or a heredoc.
	Line  string
	Edits []File
	// Elsewhere means that the command runs in another repository. It then neither settles a follow-up nor hands over.
	Elsewhere bool
}

// A File is one that is written.
type File struct {
	// InProject is its path from the project's top, or empty for one outside. Absolute may be empty too.
	InProject, Absolute string
	// Change returns the text that goes and the text that comes. It is nil for what a command writes.
	Change func() (removed, added string)
}

// An Outcome is what some holds make of a call.
type Outcome struct {
	Matched []Pattern
	// Ran is the list that was given, as it would be after the call.
	Ran []string
	// Spent names the patterns that asked for an edit before this call. The next such call needs a new edit.
	Spent []string
}

// Check finds the holds that a call matches. Ran names those with "before" whose condition is met, each by its ID.
func Check(patterns []Pattern, call Call, ran []string) (o Outcome) {
	o.Ran = slices.Clone(ran)
	for _, step := range call {
		edits := slices.ContainsFunc(step.Edits, File.ChangesProject)
		for _, p := range patterns {
			matches, awaitsEdit := !p.IsFollowUp() && p.matches(step), p.before.paths() != nil
			isMet := p.before != nil && slices.Contains(o.Ran, p.ID()) && (awaitsEdit || !edits)
			if matches && !isMet && !slices.ContainsFunc(o.Matched, func(m Pattern) bool { return m.Text == p.Text }) {
				o.Matched = append(o.Matched, p)
			}
			if p.before == nil {
				continue
			}
			if matches && awaitsEdit {
				isMet, o.Spent = false, append(o.Spent, p.ID())
			}
			o.Ran = slices.DeleteFunc(o.Ran, func(id string) bool { return id == p.ID() })
			if isMet || p.before.runIn(step, nil) || p.before.editedIn(step) != nil {
				o.Ran = append(o.Ran, p.ID())
			}
		}
	}
	slices.Sort(o.Ran)
	return o
}

// ChangesProject is false for git's own folder, and for where a command's output is kept, as in "make | tee make.log".
func (f File) ChangesProject() bool {
	isOutput := slices.Contains([]string{".log", ".out"}, path.Ext(f.InProject))
	return f.InProject != "" && !isOutput && !strings.HasPrefix(f.InProject, ".git/")
}

func (p Pattern) matches(step Step) bool {
	return p.on.runIn(step, p.excuses) && p.isAdded("", step.Line) ||
		slices.ContainsFunc(p.on.editedIn(step), func(f File) bool {
			if f.Change == nil || p.with == nil {
				return p.isAdded("", step.Line)
			}
			return p.isAdded(f.Change())
		})
}

// isAdded reports whether one of the texts of "with" is there more often after a change. It is true without any.
func (p Pattern) isAdded(before, after string) bool {
	count := func(s, text string) int { return strings.Count(strings.ToLower(s), strings.ToLower(text)) }
	return p.with == nil ||
		slices.ContainsFunc(p.with, func(text string) bool { return count(after, text) > count(before, text) })
}

// Owing returns the files of the project by which a step makes a follow-up due.
func (p Pattern) Owing(step Step) []File {
	return slices.DeleteFunc(p.on.editedIn(step), func(f File) bool {
		return !f.ChangesProject() || slices.ContainsFunc(p.then, func(a action) bool { return a.covers(f) })
	})
}

// SettledByCommand reports whether a step runs what a follow-up asks for.
func (p Pattern) SettledByCommand(step Step) bool { return !step.Elsewhere && p.then.runIn(step, nil) }

// SettledByEdit reports whether a step writes a file that a follow-up asks for.
func (p Pattern) SettledByEdit(step Step) bool { return p.then.editedIn(step) != nil }

// AsksFor reports whether a step is one that the pattern wants first, or afterwards.
func (p Pattern) AsksFor(step Step) bool {
	wanted := slices.Concat(p.before, p.then)
	return wanted.runIn(step, nil) || wanted.editedIn(step) != nil
}

// Commits reports whether the step makes a commit.
func (s Step) Commits() bool { return s.runsHere("git", "commit") }

// HandsOver reports whether the step commits work, pushes it or asks for its review.
func (s Step) HandsOver() bool {
	return s.Commits() || s.runsHere("git", "push") || s.runsHere("gh", "pr", "create")
}

func (s Step) runsHere(words ...string) bool { return !s.Elsewhere && runs(s, words, nil) }

func (all actions) runIn(step Step, excuses actions) bool {
	return slices.ContainsFunc(all, func(a action) bool { return a.path == "" && runs(step, a.words, excuses) })
}

func (all actions) editedIn(step Step) (files []File) {
	for _, f := range step.Edits {
		if slices.ContainsFunc(all, func(a action) bool { return a.covers(f) }) {
			files = append(files, f)
		}
	}
	return files
}

// covers matches a file outside the project only against a path that starts at the root or at home.
func (a action) covers(f File) bool {
	if a.path != "" && f.InProject != "" && glob.Match(a.path, f.InProject) {
		return true
	}
	full := filepath.ToSlash(fspath.WithHome(a.path))
	return filepath.IsAbs(full) && glob.Match(full, strings.TrimPrefix(filepath.ToSlash(f.Absolute), "/"))
}
