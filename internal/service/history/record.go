package history

import (
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/budget"
	"mcp-memory/internal/base/text"
	"mcp-memory/vault"
)

// version is the format of a record. Records of a later one are kept, and not read.
const version = 1

// Purged is the action of a record that says only that a text was erased.
const Purged = "purge"

// A Record is one change to a vault or a notes file.
type Record struct {
	Version int       `json:"version"`
	ID      string    `json:"id"`
	Time    time.Time `json:"time"`
	// SortsAt stands in for Time in the order of changes. It is stored only when an
	// earlier record is ahead of the clock.
	SortsAt time.Time `json:"sortsAt,omitzero"`
	// Action is the name of the command, such as "remember" or "undo".
	Action  string `json:"action"`
	Client  string `json:"client,omitempty"`
	Session string `json:"session,omitempty"`
	Token   string `json:"token,omitempty"`
	// Undoes is the ID of the change that this one took back.
	Undoes string `json:"undoes,omitempty"`

	// A record has either a task and its vault's change, or a target and its edits.
	Task  string       `json:"task,omitempty"`
	Vault vault.Change `json:"vault,omitzero"`
	// Checkout, unless empty, has the files to which the vault's entries went, or from which they came.
	Checkout string `json:"checkout,omitempty"`
	// Branch is the one that Checkout was on.
	Branch string `json:"branch,omitempty"`

	Target budget.Target `json:"target,omitempty"`
	Notes  []budget.Edit `json:"notes,omitempty"`

	// Undone means that a later change has taken this one back. It is not stored.
	Undone bool `json:"-"`
}

func (r Record) order() time.Time {
	if r.SortsAt.After(r.Time) {
		return r.SortsAt
	}
	return r.Time
}

func (r Record) encode() ([]byte, error) { return json.Marshal(r, jsontext.AllowInvalidUTF8(true)) }

// decode fails for a line that a crash cut short, and for a later format.
func decode(line []byte) (r Record, ok bool) {
	if json.Unmarshal(line, &r, jsontext.AllowInvalidUTF8(true)) != nil {
		return r, false
	}
	isEmpty := func(e vault.Edit) bool { return e.Before == nil && e.After == nil }
	return r, r.Version == version && !slices.ContainsFunc(r.Vault.Edits, isEmpty)
}

// purge removes the parts that hold a text, and reports whether there were any.
func (r *Record) purge(secret string) bool {
	needle, n := text.NewNeedle(secret), len(r.Notes)
	r.Notes = slices.DeleteFunc(r.Notes, func(e budget.Edit) bool { return needle.In(e.Before, e.After) })
	found := r.Vault.Purge(secret) || len(r.Notes) < n
	for _, field := range []*string{&r.Client, &r.Session, &r.Branch} {
		if needle.In(*field) {
			*field, found = "", true
		}
	}
	return found
}
