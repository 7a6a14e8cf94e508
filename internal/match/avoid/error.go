package avoid

import (
	"strconv"
	"strings"
)

// A SyntaxError says why a pattern cannot be read. The page words it in its reader's language.
type SyntaxError struct {
	Pattern string `json:"pattern"`
	Reason  string `json:"reason"`
	// Word is the one at fault, for some reasons.
	Word string `json:"word"`
}

var reasons = map[string]string{
	"lines":     "it must be one line",
	"verb":      "it must start with run or edit",
	"owes":      `after an edit, "without" must go on with run or edit`,
	"before":    `"before" follows a command; for a step that an edit owes, say "without"`,
	"onlyEdits": "only an edit can owe a step",
	"withOwes":  `"with" narrows a hold, and not a step that an edit owes`,
	"twice":     "it has %q twice; give each pattern by itself",
	"and":       "it has %q; give a pattern for each part",
	"keyword":   "it has %q, which is no keyword; if the command has that word, quote it",
	"comma":     `its comma may mean both or either; give a pattern for each, or say "or"`,
	"sides":     `it needs words on both sides of "or", "with", "without" and "before"`,
	"glob":      "%q is no glob",
	"operator":  "it must have the words of one command, with no pipe, list, redirect or open quote",
	"program":   "each of its commands must start with a program's name",
	"path":      "it names no path",
}

func (e *SyntaxError) Error() string {
	return strings.Replace(reasons[e.Reason], "%q", strconv.Quote(e.Word), 1)
}
