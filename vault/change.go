package vault

import (
	"fmt"
	"slices"
	"time"
)

// A Change is what one update did to a vault. It holds enough to be reverted.
type Change struct {
	Before Header `json:"before"`
	After  Header `json:"after"`
	Edits  []Edit `json:"edits"`
}

// A Header is all of a vault but its entries.
type Header struct {
	Exists    bool   `json:"exists"`
	Title     string `json:"title,omitempty"`
	UpdatedAt int64  `json:"updatedAt,omitzero"`
	// Unknown is a JSON object of the fields that this version does not know.
	Unknown string `json:"unknown,omitempty"`
}

// An Edit adds, replaces or removes the entry at one place.
type Edit struct {
	Index  int    `json:"index"`
	Before *Entry `json:"before,omitempty"`
	After  *Entry `json:"after,omitempty"`
}

// IsZero reports whether the update left the vault as it was.
func (c Change) IsZero() bool { return len(c.Edits) == 0 && c.Before == c.After }

// ConflictError means that an entry is not as its writer last saw it.
type ConflictError struct {
	Key string
	// Expected and Found are nil for no entry.
	Expected, Found *Entry
}

func (e *ConflictError) Error() string { return fmt.Sprintf("%q has changed in the meantime", e.Key) }

// Revert takes back a change. If one of its entries has changed since, it fails
// with a [*ConflictError].
func (v *Vault) Revert(c Change, now time.Time) error {
	if len(c.Edits) == 0 && c.Before.Title != c.After.Title && v.header.Title != c.After.Title {
		return &ConflictError{Key: "(title)", Expected: &Entry{Content: c.After.Title}, Found: &Entry{Content: v.header.Title}}
	}
	untouched := v.header == c.After
	// Only entries that were here before can be in the way of one that returns.
	present := make(map[string]*record, v.Len())
	for _, r := range v.records {
		present[r.canonicalKey] = r
	}
	for _, edit := range slices.Backward(c.Edits) {
		if edit.After == nil {
			if other := present[canonical(edit.Before.Key)]; other != nil {
				return &ConflictError{Key: other.Key, Found: new(other.Entry)}
			}
			v.insert(min(max(edit.Index, 0), v.Len()), *edit.Before)
			continue
		}
		at, err := v.locate(*edit.After, edit.Index)
		if err != nil {
			return err
		}
		if edit.Before != nil {
			v.replace(at, *edit.Before)
		} else {
			delete(present, v.records[at].canonicalKey)
			v.remove(at)
		}
	}
	v.revertHeader(c, untouched, now)
	return nil
}

func (v *Vault) revertHeader(c Change, untouched bool, now time.Time) {
	if untouched && (c.Before.Exists || v.Len() == 0) {
		v.header = c.Before
		return
	}
	v.tick(now)
	if v.header.Title == c.After.Title {
		v.header.Title = c.Before.Title
	}
}

// locate finds an entry that should be unchanged, and is probably at hint.
func (v *Vault) locate(e Entry, hint int) (int, error) {
	if 0 <= hint && hint < v.Len() && v.records[hint].Says(e) {
		return hint, nil
	}
	at := v.find(e.Key)
	switch {
	case at < 0:
		return 0, &ConflictError{Key: e.Key, Expected: &e}
	case !v.records[at].Says(e):
		return 0, &ConflictError{Key: e.Key, Expected: &e, Found: new(v.records[at].Entry)}
	}
	return at, nil
}

func (v *Vault) insert(at int, e Entry) {
	v.log(Edit{Index: at, After: &e})
	v.records = slices.Insert(v.records, at, newRecord(e))
	v.keyHashes = slices.Insert(v.keyHashes, at, hashKey(v.records[at].canonicalKey))
}

func (v *Vault) replace(at int, e Entry) {
	v.log(Edit{Index: at, Before: new(v.records[at].Entry), After: &e})
	v.records[at] = newRecord(e)
	v.keyHashes[at] = hashKey(v.records[at].canonicalKey)
}

func (v *Vault) remove(at int) {
	v.log(Edit{Index: at, Before: new(v.records[at].Entry)})
	v.records, v.keyHashes = slices.Delete(v.records, at, at+1), slices.Delete(v.keyHashes, at, at+1)
}

// removeIf goes from the end, so that clearing a vault moves no entry.
func (v *Vault) removeIf(test func(*record) bool) (removed []Entry) {
	for at := v.Len() - 1; at >= 0; at-- {
		if r := v.records[at]; test(r) {
			removed = append(removed, r.Entry)
			v.remove(at)
		}
	}
	slices.Reverse(removed)
	return removed
}

func (v *Vault) log(e Edit) {
	if v.edits == nil {
		panic("vault: changed outside Store.Update")
	}
	v.edits = append(v.edits, e)
}
