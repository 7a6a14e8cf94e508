package learn

import (
	"strings"
	"time"

	"mcp-memory/internal/agent/cue"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/lazy"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/hosts/transcript"
	"mcp-memory/internal/match/likeness"
	"mcp-memory/internal/match/shell"
)

// A step is what the digest keeps of a turn.
type step struct {
	kind transcript.Kind
	at   time.Time
	// words are the agent's, or those that the user has typed. They are empty for a bare approval.
	words    string
	strength cue.Strength
	// complaints are the parts of a prompt, typed or pasted, that tell of a failure.
	complaints string
	// edits are the project's files that it has written.
	edits []string

	// The rest is of a command. Work has those in its line that do more than show something.
	line      string
	work      []shell.Command
	handsOver bool
	outcome   transcript.Outcome
	err       cue.Error
}

// longestCommand is how much of one is kept, in bytes. The rest is mostly a file's content.
const longestCommand = 600

var complaint = lazy.Regexp(`(?i).{0,40}(?:fail|error|broke|\bred\b|warning|issues?\b|complain|\bfix\b|` +
	`失败|报错|错误|没过|不过|挂了).{0,30}`)

func stepOf(f file, turn transcript.Turn) (step, bool) {
	s := step{kind: turn.Kind, at: turn.At, outcome: turn.Outcome}
	switch turn.Kind {
	case transcript.Ran, transcript.Edited:
		s.readCall(f, turn)
		return s, !turn.Call.Refused
	case transcript.Answered:
		s.words = strings.Clone(turn.Text)
		return s, !f.Subagent
	default:
		if typed := cue.Typed(guard.Redact(turn.Text)); !cue.IsBare(typed) {
			s.words, s.strength = strings.Clone(typed), cue.StrengthOf(typed)
		}
		s.complaints = strings.Join(complaint().FindAllString(likeness.Gist(turn.Text), 5), "\n")
		return s, true
	}
}

func (s *step) readCall(f file, turn transcript.Turn) {
	const shortOutput = 1500
	for _, part := range turn.Call.Steps(f.inProject) {
		for _, edited := range part.Edits {
			if edited.ChangesProject() {
				s.edits = append(s.edits, edited.InProject)
			}
		}
		if s.handsOver = s.handsOver || part.HandsOver(); turn.Kind == transcript.Ran && !part.Command.OnlyLooks() {
			s.work = append(s.work, part.Command)
		}
	}
	s.line = text.HeadBytes(turn.Text, longestCommand)
	// A pipe such as "| tail" hides the exit code.
	mayHide := s.outcome == transcript.Worked && len(turn.Output) <= shortOutput && strings.ContainsAny(s.line, "|;")
	if s.outcome == transcript.Failed || mayHide {
		s.err = cue.ErrorIn(turn.Output)
	}
}

func (s step) day() string { return text.Day(s.at.UnixMilli()) }
