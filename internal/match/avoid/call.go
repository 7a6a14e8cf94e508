package avoid

import (
	"fmt"
	"hash/fnv"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mcp-memory/internal/match/glob"
	"mcp-memory/internal/match/shell"
)

// A Call is what an agent is about to do, step by step.
type Call []Step

// A Step is one command of a line, or what a tool does to files.
type Step struct {
	Command shell.Command
	Edits   []File
}

// A File is one that is written.
type File struct {
	// InProject is its path from the project's top, or empty for one outside. Absolute may be empty too.
	InProject, Absolute string
}

// MayMatch is a quick test that spares most patterns their parsing. It is false only for a pattern that has
// nothing to do with a call, whose line is given in lower case.
func MayMatch(pattern, line string, edits bool) bool {
	rest, isRun := strings.CutPrefix(pattern, "run ")
	if !isRun || strings.Contains(strings.ToLower(rest), " before ") {
		return isRun || edits || !strings.HasPrefix(pattern, "edit ")
	}
	program, _, _ := strings.Cut(rest, " ")
	return strings.ContainsAny(program, "*'\"`=") || strings.Contains(line, shell.Program(program))
}

// An Outcome is what some patterns make of a call.
type Outcome struct {
	Matched []Pattern
	// Ran is the list that was given, as it would be after the call.
	Ran []string
}

// Check finds the patterns that a call matches. Ran names those with "before" whose second command has run since
// the last edit, each by its ID.
func Check(patterns []Pattern, call Call, ran []string) (o Outcome) {
	o.Ran = slices.Clone(ran)
	for _, step := range call {
		if slices.ContainsFunc(step.Edits, File.changesProject) {
			o.Ran = nil
		}
		for _, p := range patterns {
			isNew := !slices.ContainsFunc(o.Matched, func(m Pattern) bool { return m.Text == p.Text })
			if isNew && p.matches(step) && (p.before == nil || !slices.Contains(o.Ran, p.ID())) {
				o.Matched = append(o.Matched, p)
			}
		}
		for _, p := range patterns {
			if p.before != nil && runs(step.Command, p.before, nil) && !slices.Contains(o.Ran, p.ID()) {
				o.Ran = append(o.Ran, p.ID())
			}
		}
	}
	return o
}

// ID stands for a pattern in a session's state, which holds no text.
func (p Pattern) ID() string {
	sum := fnv.New64a()
	sum.Write([]byte(p.Text))
	return fmt.Sprintf("%x", sum.Sum64())
}

// changesProject is false for where a command's output is kept, as in "make check | tee check.log".
func (f File) changesProject() bool {
	return f.InProject != "" && !slices.Contains([]string{".log", ".out"}, path.Ext(f.InProject))
}

func (p Pattern) matches(step Step) bool {
	if p.path == "" {
		return runs(step.Command, p.run, p.without)
	}
	return slices.ContainsFunc(step.Edits, p.covers)
}

// covers matches a file outside the project only against a path that starts at the root or at home.
func (p Pattern) covers(f File) bool {
	if f.InProject != "" && glob.Match(p.path, f.InProject) {
		return true
	}
	full := p.path
	if rest, inHome := strings.CutPrefix(full, "~/"); inHome {
		home, _ := os.UserHomeDir() // Without one, it matches nothing.
		full = filepath.ToSlash(home) + "/" + rest
	}
	return filepath.IsAbs(full) && glob.Match(full, strings.TrimPrefix(filepath.ToSlash(f.Absolute), "/"))
}
