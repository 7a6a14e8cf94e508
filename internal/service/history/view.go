package history

import (
	"fmt"
	"time"

	"mcp-memory/budget"
	"mcp-memory/internal/base/text"
	"mcp-memory/vault"
)

// A View is a record as programs get it, which does not depend on how it is stored.
type View struct {
	ID          string        `json:"id"`
	Time        time.Time     `json:"time"`
	Action      string        `json:"action"`
	Task        string        `json:"taskId,omitempty"`
	Target      budget.Target `json:"target,omitempty"`
	Client      string        `json:"client"`
	Session     string        `json:"session"`
	Token       string        `json:"token,omitempty"`
	Undoes      string        `json:"undoes,omitempty"`
	Undone      bool          `json:"undone"`
	Differences []Difference  `json:"differences"`
}

// Views returns the view of each record.
func Views(records []Record) []View {
	views := make([]View, len(records))
	for i, r := range records {
		views[i] = View{
			r.ID, r.Time, r.Action, r.Task, r.Target, r.Client, r.Session, r.Token, r.Undoes, r.Undone, r.Differences(),
		}
	}
	return views
}

// Where names the task or the notes file.
func (r Record) Where() string {
	switch {
	case r.Task != "":
		return r.Task
	case r.Target == "":
		return "notes"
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
	return e.Describe()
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
