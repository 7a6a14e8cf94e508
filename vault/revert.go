package vault

import (
	"fmt"
	"slices"
	"time"
)

// ConflictError means that an entry is not as its writer last saw it.
type ConflictError struct {
	Key string
	// Expected and Found are nil for no entry.
	Expected, Found *Entry
}

func (e *ConflictError) Error() string { return fmt.Sprintf("%q has changed in the meantime", e.Key) }

// Revert takes back a change, but for the entries that have changed since,
// which it returns. If that is all of them, it fails with a [*ConflictError].
func (v *Vault) Revert(c Change, now time.Time) (kept []*ConflictError, err error) {
	if err := v.checkTitle(c); err != nil {
		return nil, err
	}
	untouched := v.header == c.After
	// Only entries that were here before can be in the way of one that returns.
	present := make(map[string]*record, v.Len())
	for _, r := range v.records {
		present[r.canonicalKey] = r
	}
	if untouched {
		c.dropTwins(present)
	}
	for _, edit := range slices.Backward(c.Edits) {
		if conflict := v.revertEdit(edit, present); conflict != nil {
			kept = append(kept, conflict)
		}
	}
	if len(kept) > 0 && (len(kept) == len(c.Edits) || c.isRename()) {
		return nil, kept[0]
	}
	v.revertImports(c, kept)
	v.revertHeader(c, untouched && len(kept) == 0, now)
	return kept, nil
}

// dropTwins takes out the entries that the change has left beside one with the same key. A file
// may have a key twice.
func (c Change) dropTwins(present map[string]*record) {
	for _, edit := range c.Edits {
		if edit.After != nil {
			continue
		}
		other := present[canonical(edit.Before.Key)]
		// One with the same text has been put back by hand.
		if other != nil && other.UpdatedAt < c.After.UpdatedAt && other.Content != edit.Before.Content {
			delete(present, other.canonicalKey)
		}
	}
}

// isRename tells a change whose half would lose an entry, or double it.
func (c Change) isRename() bool {
	if len(c.Edits) != 2 {
		return false
	}
	gone, added := c.Edits[0], c.Edits[1]
	return gone.After == nil && added.Before == nil && gone.Before.ID == added.After.ID
}

// checkTitle fails for a change of the title alone, if that has changed again.
func (v *Vault) checkTitle(c Change) error {
	if len(c.Edits) > 0 || c.Before.Title == c.After.Title || v.header.Title == c.After.Title {
		return nil
	}
	return &ConflictError{
		Key: "(title)", Expected: &Entry{Content: c.After.Title}, Found: &Entry{Content: v.header.Title},
	}
}

func (v *Vault) revertEdit(edit Edit, present map[string]*record) *ConflictError {
	if edit.After == nil {
		if other := present[canonical(edit.Before.Key)]; other != nil {
			return &ConflictError{Key: other.Key, Found: new(other.Entry)}
		}
		v.insert(min(max(edit.Index, 0), v.Len()), *edit.Before)
		return nil
	}
	at, conflict := v.locate(*edit.After, edit.Index)
	switch {
	case conflict != nil:
		return conflict
	case edit.Before != nil:
		v.replace(at, *edit.Before)
	default:
		delete(present, v.records[at].canonicalKey)
		v.remove(at)
	}
	return nil
}

func (v *Vault) revertHeader(c Change, untouched bool, now time.Time) {
	if untouched && (c.Before.Exists || v.Len() == 0) {
		v.setHeader(c.Before)
		return
	}
	v.tick(now)
	if v.header.Title == c.After.Title {
		v.header.Title = c.Before.Title
	}
	if v.header.Unknown == c.After.Unknown {
		v.header.Unknown = c.Before.Unknown
	}
}

// locate finds an entry that should be unchanged, and is probably at hint.
func (v *Vault) locate(e Entry, hint int) (int, *ConflictError) {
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
