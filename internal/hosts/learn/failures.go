package learn

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"mcp-memory/internal/agent/cue"
	"mcp-memory/internal/base/lazy"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/hosts/transcript"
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

	last   time.Time
	inCode bool
}

const (
	// reach is how many calls after a failure may be its cure.
	reach        = 6
	mostExamples = 20
)

// worth is on the scale of a saying's. An error in the code is mostly cured by an edit, which teaches nothing.
func (f Failure) worth() int {
	if f.inCode || f.Sessions < 3 || f.Then == "" {
		return 1
	}
	return likely
}

// A tally counts one error.
type tally struct {
	cue.Error
	// sessions has those that had it. Failed counts the times that an exit code has confirmed it.
	sessions map[int]bool
	failed   int
	last     time.Time
	examples map[example]int
}

// An example is one case of an error. What then worked may be empty.
type example struct{ line, command, then string }

// tallies has one for each error's ID.
type tallies map[string]*tally

func (all tallies) add(session int, steps []step) {
	isWords := func(s step) bool { return s.kind != transcript.Ran && s.edits == nil }
	steps = slices.DeleteFunc(slices.Clone(steps), isWords)
	for i, s := range steps {
		if s.err.ID == "" || s.outcome != transcript.Failed && len(s.work) == 0 {
			continue
		}
		t := all[s.err.ID]
		if t == nil {
			t = &tally{Error: s.err, sessions: map[int]bool{}, examples: map[example]int{}}
			all[s.err.ID] = t
		}
		if t.sessions[session], t.last = true, later(t.last, s.at); s.outcome == transcript.Failed {
			t.failed++
		}
		e := example{s.err.Line, strings.Clone(s.line), strings.Clone(cureOf(s, steps[i+1:min(i+1+reach, len(steps))]))}
		if t.examples[e] > 0 || len(t.examples) < mostExamples {
			t.examples[e]++
		}
	}
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// bypass matches what gets round a check, and so cures nothing.
var bypass = lazy.Regexp(`--no-(?:verify|gpg-sign|check)|--(?:force|insecure|skip|ignore|abort)|hooksPath|` +
	`\|\|\s*(?:true|:)|\bgit (?:commit\b.* -[a-z]*n|push\b.* -f)\b|\b(?:SKIP\w*=|HUSKY=0|LEFTHOOK=0)|-DskipTests`)

// cureOf returns what has worked after a failed command, with no edit between. If the same command has, that is the one
// command that prepared it. Otherwise it is the first that is like the failed one.
func cureOf(failed step, next []step) string {
	const alike = 0.5
	var between []string
	tried := failed.wordsOfWork()
	for _, s := range next {
		words := s.wordsOfWork()
		switch isSame := maps.Equal(words, tried); {
		case failed.err.InCode || len(tried) == 0 || s.edits != nil:
			return ""
		case !strings.Contains(failed.line, bypass().FindString(s.line)):
			return ""
		case len(words) == 0 || s.outcome != transcript.Worked || s.err.ID == failed.err.ID || s.err.NamesCause:
		case s.line == failed.line && len(between) == 1:
			return between[0] + " && " + s.line
		case s.line == failed.line || isSame && strings.Contains(s.line, "|"):
			return ""
		case tried.ShareIn(words) >= alike || words.ShareIn(tried) >= alike:
			return s.line
		default:
			between = append(between, s.line)
		}
	}
	return ""
}

func (s step) wordsOfWork() text.Words {
	var words []string
	for _, c := range s.work {
		words = append(words, c.Words...)
	}
	return text.WordsOf(strings.Join(words, " "))
}

// recurring returns the errors that several sessions had, the most useful first. It counts the others.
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
		day := text.Day(t.last.UnixMilli())
		failures = append(failures, Failure{e.line, len(t.sessions), e.command, e.then, day, t.last, t.InCode})
	}
	slices.SortFunc(failures, func(a, b Failure) int {
		return cmp.Or(b.worth()-a.worth(), b.Sessions-a.Sessions, cmp.Compare(b.Day, a.Day),
			cmp.Compare(a.Error, b.Error))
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
