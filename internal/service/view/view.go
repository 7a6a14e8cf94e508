// Package view is an entry as results show it: in the tools, the commands and the page.
package view

import (
	"bytes"
	"math"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
	"mcp-memory/vault"
)

// An Entry is a stored entry, with what is known about it beside its fields.
type Entry struct {
	vault.Entry
	Remarks
	brief bool
}

// Remarks are not stored in the vault.
type Remarks struct {
	// Task is set for a hit among all tasks.
	Task string `json:"taskId,omitempty"`
	// From is the task that has it, if that is one which the reader's only reads.
	From string `json:"from,omitempty"`
	// On and In are its branch and its folder, if the reader is on or in another.
	On, In string `json:"-"`
	// Score is set for a hit.
	Score *float64 `json:"score,omitzero"`
	// Truncated means that the content is only a part.
	Truncated bool `json:"truncated,omitzero"`
	// Shared means that it is in a File of the project, and not in the vault.
	Shared bool   `json:"shared,omitzero"`
	File   string `json:"file,omitempty"`
	// IsExpired, Newer, Gone and Changed are the reasons to doubt it.
	IsExpired bool     `json:"expired,omitzero"`
	Newer     []string `json:"newer,omitempty"`
	Gone      []string `json:"gone,omitempty"`
	// Changed means that the file from which it was imported no longer says the same.
	Changed bool `json:"changed,omitzero"`
	// Moved has the new paths of those in Gone that are known to have moved.
	Moved map[string]string `json:"moved,omitempty"`
	// Used counts the times that it was opened or offered, and UsedAt is the last of them, or 0.
	Used   *int   `json:"used,omitzero"`
	UsedAt *int64 `json:"usedAt,omitzero"`
}

// Of returns the view of all that an entry has.
func Of(e vault.Entry) Entry {
	return Entry{Entry: e, Remarks: Remarks{Shared: e.SharedIn != "", File: e.SharedIn}}
}

// Scored returns the view of a hit.
func (e Entry) Scored(score float64) Entry {
	e.Score, e.brief = new(math.Round(score*1e4)/1e4), true
	return e
}

// ForModel masks what a file holds and no tool could have stored. It cuts only an entry
// that is longer than any could.
func (e Entry) ForModel() Entry {
	content := guard.RedactUnder(e.Key, e.Content)
	if len(content) > guard.MaxResult {
		content, e.Truncated = text.Cut(content, guard.MaxContent), true
	}
	e.Content, e.Branch, e.Folder = "", e.On, e.In
	e.Entry = e.MapText(func(s string) string { return guard.Excerpt(s, guard.MaxQuery) })
	e.Content, e.brief = content, true
	if e.Shared {
		e.File = guard.Redact(e.File)
	}
	e.Newer, e.Gone = quote.Keys(e.Newer), quote.Keys(e.Gone)
	if moved := e.Moved; moved != nil {
		e.Moved = map[string]string{}
		for from, to := range moved {
			e.Moved[quote.Key(from)] = quote.Key(to)
		}
	}
	return e
}

// ExcerptForModel is ForModel with only a part of the content.
func (e Entry) ExcerptForModel(part string) Entry {
	shown := e.ForModel()
	if part != e.Content {
		shown.Content, shown.Truncated = quote.Excerpt(e.Key, e.Content, part), true
	}
	return shown
}

// MarshalJSON gives one object, with the remarks last.
func (e Entry) MarshalJSON() (stored []byte, err error) {
	if e.brief {
		stored = e.MarshalBrief()
	} else if stored, err = e.Entry.MarshalJSON(); err != nil {
		return nil, err
	}
	lenient := jsontext.AllowInvalidUTF8(true)
	remarks, err := json.Marshal(&e.Remarks, lenient, json.Deterministic(true))
	if err != nil || bytes.Equal(remarks, []byte("{}")) {
		return stored, err
	}
	joined := jsontext.Value(slices.Concat(stored[:len(stored)-1], []byte(","), remarks[1:]))
	if e.brief || joined.IsValid(lenient) {
		return joined, nil
	}
	// A person's own field has the name of a remark, and the remark wins.
	var members map[string]jsontext.Value
	_ = json.Unmarshal(joined, &members, lenient, jsontext.AllowDuplicateNames(true)) // Both halves are JSON.
	return json.Marshal(members, lenient, json.Deterministic(true))
}

// Keys returns those of some entries.
func Keys(entries []Entry) []string { return text.Each(entries, func(e Entry) string { return e.Key }) }
