package learn

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mcp-memory/internal/agent/cue"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/hosts/transcript"
	"mcp-memory/internal/match/shell"
)

// A Failure is an error that has come up again and again.
type Failure struct {
	// Error is its telling line.
	Error    string `json:"error"`
	Sessions int    `json:"sessions"`
	Command  string `json:"command"`
	// Then is the related command that worked afterwards, or empty.
	Then string `json:"then"`
	// Day is when it last came up.
	Day string `json:"day"`
}

// A run is what is kept of a command.
type run struct {
	line    string
	outcome transcript.Outcome
	err     cue.Error
}

const (
	// longestCommand is how much of one is kept, in bytes. The rest is mostly a file's content.
	longestCommand = 600
	// reach is how many commands after a failure may be its cure.
	reach        = 6
	mostExamples = 20
)

func runOf(turn transcript.Turn) run {
	const shortOutput = 1500
	r := run{line: strings.Clone(text.HeadBytes(turn.Text, longestCommand)), outcome: turn.Outcome}
	// A pipe such as "| tail" hides the exit code.
	mayHide := r.outcome == transcript.Worked && len(turn.Output) <= shortOutput && strings.ContainsAny(r.line, "|;")
	if r.outcome == transcript.Failed || mayHide {
		r.err = cue.ErrorIn(turn.Output)
	}
	return r
}

// A tally counts one error.
type tally struct {
	cue.Error
	// sessions has those that had it. Failed counts the times that an exit code has confirmed it.
	sessions map[string]bool
	failed   int
	day      string
	examples map[example]int
}

// An example is one case of an error. What then worked may be empty.
type example struct{ line, command, then string }

// tallies has one for each error's ID.
type tallies map[string]*tally

func (all tallies) add(session string, steps []step) {
	steps = slices.DeleteFunc(slices.Clone(steps), func(s step) bool { return s.kind != transcript.Ran })
	for i, s := range steps {
		if s.err.ID == "" || s.outcome != transcript.Failed && len(workIn(s.line)) == 0 {
			continue
		}
		t := all[s.err.ID]
		if t == nil {
			t = &tally{Error: s.err, sessions: map[string]bool{}, examples: map[example]int{}}
			all[s.err.ID] = t
		}
		if t.sessions[session], t.day = true, max(t.day, s.day); s.outcome == transcript.Failed {
			t.failed++
		}
		e := example{s.err.Line, s.line, cureOf(s, steps[i+1:min(i+1+reach, len(steps))])}
		if t.examples[e] > 0 || len(t.examples) < mostExamples {
			t.examples[e]++
		}
	}
}

// cureOf returns what has worked after a failed command. If the same command has, that is whatever prepared it, or an
// edit that we do not see. Otherwise it is the first command that is like the failed one.
func cureOf(failed step, next []step) string {
	const alike = 0.5
	if failed.err.InCode {
		return ""
	}
	tried, prepared := wordsOfWork(failed.line), ""
	for _, s := range next {
		if s.outcome != transcript.Worked || s.err.ID == failed.err.ID || s.err.NamesCause {
			continue
		}
		switch words := wordsOfWork(s.line); {
		case len(words) == 0:
		case s.line == failed.line && prepared != "":
			return prepared + " && " + s.line
		case s.line == failed.line:
			return ""
		case tried.ShareIn(words) >= alike || words.ShareIn(tried) >= alike:
			return s.line
		default:
			prepared = s.line
		}
	}
	return ""
}

// lookers only show something, so they neither cause nor cure an error.
var lookers = strings.Fields(`cd ls cat head tail grep rg find echo pwd which wc sort sed awk true less tree file jq
	get-content get-childitem select-string select-object`)

// workIn returns the commands of a line that do some work.
func workIn(line string) []shell.Command {
	return slices.DeleteFunc(shell.Commands(line, shell.Bash), func(c shell.Command) bool {
		if len(c.Words) > 1 && c.Words[0] == "git" {
			return slices.Contains([]string{"status", "diff", "log", "show"}, c.Words[1])
		}
		return len(c.Words) == 0 || slices.Contains(lookers, shell.Program(c.Words[0]))
	})
}

func wordsOfWork(line string) text.Words {
	var words []string
	for _, c := range workIn(line) {
		words = append(words, c.Words...)
	}
	return text.WordsOf(strings.Join(words, " "))
}

// recurring returns the errors that several sessions had, by how many. It counts the others.
func (all tallies) recurring() (failures []Failure, once int) {
	for _, t := range all {
		if t.failed == 0 {
			continue
		}
		// Two sessions often break the same code by chance.
		if len(t.sessions) < 2 || t.InCode && len(t.sessions) < 3 {
			once++
			continue
		}
		e := t.bestExample()
		failures = append(failures, Failure{e.line, len(t.sessions), e.command, e.then, t.day})
	}
	slices.SortFunc(failures, func(a, b Failure) int {
		return cmp.Or(b.Sessions-a.Sessions, cmp.Compare(b.Day, a.Day), cmp.Compare(a.Error, b.Error))
	})
	return failures, once
}

// bestExample prefers one with a cure, then the most frequent, and then the one whose cure is most like its command.
func (t *tally) bestExample() example {
	likeness := func(e example) float64 { return text.WordsOf(e.command).Likeness(text.WordsOf(e.then)) }
	return slices.MaxFunc(slices.Collect(maps.Keys(t.examples)), func(a, b example) int {
		return cmp.Or(min(len(a.then), 1)-min(len(b.then), 1), t.examples[a]-t.examples[b],
			cmp.Compare(likeness(a), likeness(b)), len(b.command)-len(a.command),
			cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)))
	})
}
