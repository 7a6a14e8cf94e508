// Package vault keeps one JSON file of facts per task.
//
// Open a folder, then read with [Store.Load] and write with [Store.Update]. Any
// number of processes may do so at once.
//
// A write that returns nil has been synced. Fields that this version does not
// know survive a rewrite. A file that cannot be parsed is never overwritten.
// Files of the DSH plugin dsh-task-memory open in place, and stay readable by it.
package vault

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/zeebo/xxh3"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/text"
)

// A Vault is one task's entries at one moment, and the zero Vault is empty. Only the function given to
// [Store.Update] may change one; any other is safe for concurrent use, and panics if it is changed.
type Vault struct {
	id      string
	header  Header
	records []*record
	// imports is replaced as a whole, and never edited.
	imports []Import
	// index is shared by all states of a vault, so that a write costs it one entry.
	index *index
	// foreign leads from the keys of other tasks' entries to those tasks, in a vault that [Stack] has made.
	foreign map[string]string
	// edits is not nil while the vault may be changed.
	edits []Edit
}

// A record is an entry with what is derived from it. Its entry never changes, so
// successive states of a vault share it.
type record struct {
	// Each read or write passes over all records for these, and then touches only the first few bytes of each.
	keyHash     uint64
	order       int64
	hasOutdated bool

	Entry
	canonicalKey string

	// encoded is its part of the file, from the first time that the file was written with it.
	encoded    string
	encodeOnce sync.Once
}

func newRecord(e Entry) *record { return (&record{Entry: e}).derive() }

// derive sets the fields that follow from the entry.
func (r *record) derive() *record {
	r.canonicalKey = canonical(r.Key)
	r.keyHash, r.order, r.hasOutdated = xxh3.HashString(r.canonicalKey), r.Order(), r.outdates != ""
	return r
}

// ID returns the task's ID.
func (v *Vault) ID() string { return v.id }

// Exists reports whether the vault is stored. One that is not reads as empty.
func (v *Vault) Exists() bool { return v.header.Exists }

// Title returns the task's title, which is its ID unless one was set.
func (v *Vault) Title() string { return cmp.Or(v.header.Title, v.id) }

// UpdatedAt returns the time of the last write, in Unix milliseconds.
func (v *Vault) UpdatedAt() int64 { return v.header.UpdatedAt }

// Len counts the entries.
func (v *Vault) Len() int { return len(v.records) }

// All yields the entries in the order of the file.
func (v *Vault) All() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for _, r := range v.records {
			if !yield(r.Entry) {
				return
			}
		}
	}
}

// Get returns the entry with a key.
func (v *Vault) Get(key string) (Entry, bool) {
	if i := v.find(key); i >= 0 {
		return v.records[i].Entry, true
	}
	return Entry{}, false
}

// find returns the place of a key, or -1.
func (v *Vault) find(key string) int {
	key = strings.TrimSpace(key)
	wanted, found := canonical(key), -1
	sum := xxh3.HashString(wanted)
	for i, r := range v.records {
		if r.keyHash == sum && r.canonicalKey == wanted && (found < 0 || r.winsOver(v.records[found], key)) {
			found = i
		}
	}
	return found
}

// winsOver decides where a file has a key twice: the one spelled as asked, and then the newer.
func (r *record) winsOver(earlier *record, asked string) bool {
	if exact := r.Key == asked; exact != (earlier.Key == asked) {
		return exact
	}
	return r.Order() >= earlier.Order()
}

// pin moves an entry up in the order, but does not make its text any fresher.
func (v *Vault) pin(e *Entry, pinned bool, now time.Time) {
	written := e.UpdatedAt
	v.date(e, now)
	e.Pinned, e.UpdatedAt, e.sortsAt = pinned, written, e.Order()
}

// Forget removes the entry with a key, and reports whether there was one.
func (v *Vault) Forget(key string, now time.Time) bool {
	key = canonical(key)
	return v.RemoveIf(func(e Entry) bool { return canonical(e.Key) == key }, now) > 0
}

// RemoveIf removes the entries that pass a test, and counts them.
func (v *Vault) RemoveIf(test func(Entry) bool, now time.Time) int {
	removed := v.removeIf(func(r *record) bool { return test(r.Entry) })
	if len(removed) > 0 {
		v.tick(now)
	}
	return len(removed)
}

// Delete removes the vault itself.
func (v *Vault) Delete() {
	v.removeIf(func(*record) bool { return true })
	v.setHeader(Header{})
	v.ForgetImports()
}

// SetTitle names the task, and creates its vault if need be.
func (v *Vault) SetTitle(title string, now time.Time) error {
	if err := guard.Check("title", title, guard.MaxTitle); err != nil {
		return err
	}
	title = text.OneLine(title)
	if title == v.id {
		title = ""
	}
	if title != v.header.Title || !v.Exists() {
		v.tick(now)
		v.header.Title = title
	}
	return nil
}

func compareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// Draft returns a copy of v that may be changed. Outside [Store.Update], nothing stores it.
func (v *Vault) Draft() *Vault {
	draft := *v
	draft.records, draft.edits = slices.Clone(v.records), []Edit{}
	return &draft
}
