// Package budget keeps the two notes files, MEMORY.md and USER.md, each within a
// budget of characters.
//
// A file is a list of entries joined by lines that hold only "§". It is the format
// of the DSH plugin dsh-memory-budget and of Hermes Agent.
//
// A write that returns nil has been synced, and has left the file's previous bytes
// in a ".bak" beside it. A file that cannot be read is never overwritten.
package budget

import (
	"fmt"
	"strings"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/base/textfile"
)

// A Target names one of the two files.
type Target string

const (
	// Memory holds facts about the environment, and conventions.
	Memory Target = "memory"
	// User holds who the user is, and what they prefer.
	User Target = "user"
)

// Targets returns both targets, in the order in which they are shown.
func Targets() []Target { return []Target{Memory, User} }

// FileName returns the name of the target's file.
func (t Target) FileName() string { return strings.ToUpper(string(t)) + ".md" }

const (
	mark = "§"
	// Separator stands between the entries of a file.
	Separator = "\n" + mark + "\n"
)

// Notes are the content of one file.
type Notes struct {
	Target Target
	// Entries is never nil. Only the methods may change it, since they record each edit.
	Entries []string
	// Limit is the budget, in characters.
	Limit int

	edits []Edit
}

// Text returns the joined entries.
func (n Notes) Text() string { return strings.Join(n.Entries, Separator) }

// Used counts the characters of the joined entries.
func (n Notes) Used() int { return text.Len(n.Text()) }

// Usage describes how full the file is: "42% — 1,680/4,000 chars".
func (n Notes) Usage() string {
	used := n.Used()
	return fmt.Sprintf("%d%% — %s/%s chars", 100*used/max(n.Limit, 1), text.Number(used), text.Number(n.Limit))
}

// Parse returns the entries in the content of a notes file.
func Parse(file []byte) ([]string, error) {
	data, err := textfile.Decode(file)
	if err != nil {
		return nil, err
	}
	entries := []string{}
	var entry strings.Builder
	for line := range strings.Lines(unixLines(string(data)) + Separator) {
		if !isMark(line) {
			entry.WriteString(line)
			continue
		}
		if content := strings.TrimSpace(entry.String()); content != "" {
			entries = append(entries, content)
		}
		entry.Reset()
	}
	return entries, nil
}

func (n Notes) encode() []byte {
	if len(n.Entries) == 0 {
		return []byte{}
	}
	return []byte(n.Text() + "\n")
}

func isMark(line string) bool { return strings.TrimSpace(line) == mark }

// lineEnds also drops a byte order mark, which joining two files leaves inside.
var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\uFEFF", "")

func unixLines(s string) string { return lineEnds.Replace(s) }
