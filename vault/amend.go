package vault

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"mcp-memory/internal/base/advice"
)

// placeOf returns where an entry is that someone has seen, or -1. It may have changed since, and
// a file may have its key or its ID twice.
func (v *Vault) placeOf(seen Entry) int {
	for _, isIt := range []func(*record) bool{
		func(r *record) bool { return r.ID == seen.ID && r.Key == seen.Key && r.Content == seen.Content },
		func(r *record) bool { return r.ID == seen.ID && r.Key == seen.Key },
		func(r *record) bool { return r.ID == seen.ID },
	} {
		if at := slices.IndexFunc(v.records, isIt); at >= 0 {
			return at
		}
	}
	return -1
}

// Discard removes the very entry that was seen. If its text has changed since, it fails with a
// [*ConflictError].
func (v *Vault) Discard(seen Entry, now time.Time) error {
	at, err := v.findSeen(seen, true)
	if err != nil {
		return err
	}
	v.remove(at)
	v.tick(now)
	return nil
}

// findSeen is placeOf for an entry that must still be there and, if that matters, still have its text.
func (v *Vault) findSeen(seen Entry, textMatters bool) (at int, _ error) {
	if at = v.placeOf(seen); at >= 0 && (!textMatters || v.records[at].Content == seen.Content) {
		return at, nil
	}
	conflict := &ConflictError{Key: seen.Key, Expected: &seen}
	if at < 0 {
		at = v.find(seen.Key)
	}
	if at >= 0 {
		conflict.Found = new(v.records[at].Entry)
	}
	return 0, conflict
}

// Amend changes those fields of an entry in which a fact differs from what a person has seen. It keeps what others have
// done to the rest since, and merges lists. Any other field that both have changed fails, with a [*ConflictError].
// Only a new text dates the entry, and it stays of the branch and folder where it was written.
func (v *Vault) Amend(seen Entry, f Fact, now time.Time) (Entry, error) {
	isRewritten := f.Content != seen.Content
	at, err := v.findSeen(seen, isRewritten)
	if err != nil {
		return Entry{}, err
	}
	e := v.records[at].Entry
	// A new text drops the summary, and so changes that too.
	bothSummarised := (isRewritten || f.Summary != nil) && e.Summary != seen.Summary && e.Summary != ""
	if bothSummarised || f.ExpiresAt != seen.ExpiresAt && e.ExpiresAt != seen.ExpiresAt {
		return Entry{}, &ConflictError{Key: seen.Key, Expected: &seen, Found: &e}
	}
	if f, err = f.cleanOptions(); err == nil {
		f.Tags, f.Paths = merged(seen.Tags, f.Tags, e.Tags), merged(seen.Paths, f.Paths, e.Paths)
		f.Avoid = merged(seen.Avoid, f.Avoid, e.Avoid)
		f, err = f.cleanOptions() // Together they may be too many.
	}
	if isRewritten {
		e.setContent(strings.TrimSpace(f.Content))
		e.Branch, e.Folder = v.records[at].Branch, v.records[at].Folder
	}
	if f.Key != seen.Key {
		e.Key = strings.TrimSpace(f.Key)
		err = cmp.Or(v.checkRename(at, e), err)
	}
	if isRewritten {
		err = cmp.Or(err, checkContent(e.Key, e.Content))
	}
	if err != nil {
		return Entry{}, err
	}
	if f.ExpiresAt != seen.ExpiresAt {
		e.ExpiresAt = f.ExpiresAt
	}
	if f.Pinned != nil && *f.Pinned != e.Pinned {
		v.pin(&e, *f.Pinned, now)
	}
	if f.applyOptions(&e); isRewritten {
		f.Files.applyFiles(&e)
		v.date(&e, now)
	}
	v.amend(at, e, now)
	return e, nil
}

// AsFact returns the fact with which [Vault.Amend] would leave the entry as it is.
func (e Entry) AsFact() Fact { return Fact{Key: e.Key, Content: e.Content, ExpiresAt: e.ExpiresAt} }

// merged does to the present list what a person has done to the one that they saw. Nil stands for leaving it alone.
func merged(seen, theirs, present []string) []string {
	if theirs == nil {
		return nil
	}
	added := slices.DeleteFunc(slices.Clone(present), func(item string) bool { return slices.Contains(seen, item) })
	kept := slices.DeleteFunc(slices.Clone(theirs), func(item string) bool {
		return slices.Contains(seen, item) && !slices.Contains(present, item)
	})
	return append(append([]string{}, kept...), added...)
}

func (v *Vault) amend(at int, e Entry, now time.Time) {
	switch old := v.records[at]; {
	case old.equal(&e):
		return
	case old.Key == e.Key:
		v.replace(at, e)
	default:
		// As two edits, it is undone only while the old key is free.
		v.remove(at)
		v.insert(at, e)
	}
	v.tick(now)
}

// checkRename says why the entry at a place cannot become one with another key.
func (v *Vault) checkRename(at int, renamed Entry) error {
	if err := checkKey(renamed.Key); err != nil {
		return err
	}
	if other := v.find(renamed.Key); other >= 0 && other != at {
		return &TakenError{v.records[other].Entry}
	}
	// A secret that is there already must not hinder mending its entry.
	if old := v.records[at]; checkUnder(old.Key, old.Content) == nil {
		return checkUnder(renamed.Key, renamed.Content)
	}
	return nil
}

// TakenError means that a key is another entry's.
type TakenError struct{ Holder Entry }

func (e *TakenError) Error() string { return e.Unwrap().Error() }

func (e *TakenError) Unwrap() error {
	return advice.Errorf("there is an entry %q already", e.Holder.Key).
		Fix("choose another key, or forget that entry first")
}
