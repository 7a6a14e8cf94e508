package learn

import (
	"slices"
	"strings"

	"mcp-memory/internal/agent/cue"
	"mcp-memory/internal/hosts/transcript"
	"mcp-memory/internal/match/shell"
)

const ourHold = "Not run: mcp-memory"

// ourOpenings start the texts that we put in front of a model. Hosts file them under the user, or after an output.
var ourOpenings = []string{
	"## Long-term memory", "From the long-term memory of task", ourHold, "Long-term memory: ",
	digestOpening, "Review the memory of task", "Tidy the notes below", "<hook_context>",
}

// withoutInjected returns a turn without what the host or we have added. It reports whether anything is left.
func withoutInjected(turn transcript.Turn, inSubagent bool) (transcript.Turn, bool) {
	if turn.Kind == transcript.Said && strings.Contains(turn.Text, cue.SentBack) {
		turn.Kind = transcript.SentBack
	}
	switch turn.Kind {
	case transcript.Said, transcript.Meanwhile, transcript.Refused:
		// A subagent's prompt is from another model.
		turn.Text = strings.TrimSpace(beforeOurs(cue.UsersWords(turn.Text)))
		return turn, !inSubagent && (turn.Text != "" || turn.Kind == transcript.Refused)
	case transcript.SentBack:
		turn.Text = ""
		return turn, !inSubagent
	case transcript.Ran, transcript.Edited:
		wasHeld := turn.Outcome == transcript.Unknown && strings.Contains(turn.Output, ourHold)
		turn.Call.Refused = wasHeld || turn.Kind == transcript.Edited && turn.Outcome != transcript.Worked
		if turn.Outcome == transcript.Failed {
			turn.Call.Failure = "failed"
		}
		turn.Output = beforeOurs(turn.Output)
		return turn, !readsThePast(turn.Text)
	default:
		return turn, strings.TrimSpace(turn.Text) != ""
	}
}

func beforeOurs(s string) string {
	for _, opening := range ourOpenings {
		s, _, _ = strings.Cut(s, opening)
	}
	return s
}

// readsThePast tells our own commands whose output quotes past sessions, and would so count them again.
func readsThePast(line string) bool {
	return strings.Contains(line, "mcp-memory") &&
		slices.ContainsFunc(shell.Commands(line, shell.Bash), func(c shell.Command) bool {
			return slices.ContainsFunc(c.Words, quotesSessions)
		})
}

func quotesSessions(word string) bool {
	return word == "learn" || word == "replay" || word == "--sessions"
}
