package history

import (
	"fmt"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/budget"
	"mcp-memory/internal/text"
	"mcp-memory/vault"
)

// version is the format of a record. Records of a later one are kept, and not read.
const version = 1

// A Record is one change to a vault or a notes file.
type Record struct {
	Version int       `json:"version"`
	ID      string    `json:"id"`
	Time    time.Time `json:"time"`
	// Action is the name of the command, such as "remember" or "undo".
	Action  string `json:"action"`
	Client  string `json:"client,omitempty"`
	Session string `json:"session,omitempty"`
	Token   string `json:"token,omitempty"`
	// Undoes is the ID of the change that this one took back.
	Undoes string `json:"undoes,omitempty"`

	// A record has either a task and its vault's change, or a target and its edits.
	Task   string        `json:"task,omitempty"`
	Vault  vault.Change  `json:"vault,omitzero"`
	Target budget.Target `json:"target,omitempty"`
	Notes  []budget.Edit `json:"notes,omitempty"`

	// Undone means that a later change has taken this one back. It is not stored.
	Undone bool `json:"undone,omitzero"`
}

func (r Record) encode() ([]byte, error) { return json.Marshal(r, jsontext.AllowInvalidUTF8(true)) }

// decode fails for a line that a crash cut short, and for a later format.
func decode(line []byte) (r Record, ok bool) {
	if json.Unmarshal(line, &r, jsontext.AllowInvalidUTF8(true)) != nil {
		return r, false
	}
	return r, r.Version == version && !slices.ContainsFunc(r.Vault.Edits, func(e vault.Edit) bool { return e.Before == nil && e.After == nil })
}

// Where names the task or the notes file.
func (r Record) Where() string {
	if r.Task != "" {
		return r.Task
	}
	return r.Target.FileName()
}

// A Difference is one entry before and after a change. Empty text is no entry.
type Difference struct {
	// Key is empty for a note.
	Key    string `json:"key,omitempty"`
	Before string `json:"before"`
	After  string `json:"after"`
}

// Differences lists what changed.
func (r Record) Differences() []Difference {
	all := []Difference{}
	if before, after := r.Vault.Before, r.Vault.After; before.Title != after.Title && after.Exists {
		all = append(all, Difference{"(title)", before.Title, after.Title})
	}
	for _, e := range r.Vault.Edits {
		d := Difference{Before: Describe(e.Before), After: Describe(e.After)}
		if e.After != nil {
			d.Key = e.After.Key
		} else {
			d.Key = e.Before.Key
		}
		all = append(all, d)
	}
	for _, e := range r.Notes {
		all = append(all, Difference{Before: e.Before, After: e.After})
	}
	return all
}

// Describe writes all that a change can alter about an entry, which may be nil.
func Describe(e *vault.Entry) string {
	if e == nil {
		return ""
	}
	s := e.Content
	for _, tag := range e.Tags {
		s += " #" + tag
	}
	if e.Pinned {
		s += " (pinned)"
	}
	return s
}

// Summary says in one line what changed: + for added, - for removed, ~ for altered.
func (r Record) Summary() string {
	const shown = 3
	all, summary := r.Differences(), ""
	for _, d := range all[:min(len(all), shown)] {
		sign, name := "~", d.After
		switch {
		case d.Before == "":
			sign = "+"
		case d.After == "":
			sign, name = "-", d.Before
		}
		if d.Key != "" {
			name = d.Key
		}
		summary += " " + sign + text.Cut(text.OneLine(name), 40)
	}
	if len(all) > shown {
		summary += fmt.Sprintf(" and %s more", text.Number(len(all)-shown))
	}
	return text.OneLine(summary)
}

// purge removes the parts that hold a text, and reports whether there were any.
func (r *Record) purge(secret string) bool {
	needle, n := text.NewNeedle(secret), len(r.Notes)
	r.Notes = slices.DeleteFunc(r.Notes, func(e budget.Edit) bool { return needle.In(e.Before, e.After) })
	found := r.Vault.Purge(secret) || len(r.Notes) < n
	for _, field := range []*string{&r.Client, &r.Session} {
		if needle.In(*field) {
			*field, found = "", true
		}
	}
	return found
}
