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
	at := v.placeOf(seen)
	if err := v.checkSeen(seen, at, true); err != nil {
		return err
	}
	v.remove(at)
	v.tick(now)
	return nil
}

func (v *Vault) checkSeen(seen Entry, at int, textMatters bool) error {
	if at < 0 {
		conflict := &ConflictError{Key: seen.Key, Expected: &seen}
		if other, ok := v.Get(seen.Key); ok {
			conflict.Found = &other
		}
		return conflict
	}
	if found := v.records[at].Entry; textMatters && found.Content != seen.Content {
		return &ConflictError{Key: seen.Key, Expected: &seen, Found: &found}
	}
	return nil
}

// Amend changes those fields of an entry in which a fact differs from what a person has seen. It keeps what others have
// done to the rest since. Only a text that both have changed fails, with a [*ConflictError]. Only a new text dates it.
func (v *Vault) Amend(seen Entry, f Fact, now time.Time) (Entry, error) {
	at, isRewritten := v.placeOf(seen), f.Content != seen.Content
	if err := v.checkSeen(seen, at, isRewritten); err != nil {
		return Entry{}, err
	}
	e := v.records[at].Entry
	if f.Tags != nil {
		f.Tags = mergedTags(seen.Tags, f.Tags, e.Tags)
	}
	f, err := f.cleanOptions()
	if isRewritten {
		e.setContent(strings.TrimSpace(f.Content))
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
		f.Files.apply(&e)
		v.date(&e, now)
	}
	v.amend(at, e, now)
	return e, nil
}

// AsFact returns the fact with which [Vault.Amend] would leave the entry as it is.
func (e Entry) AsFact() Fact { return Fact{Key: e.Key, Content: e.Content, ExpiresAt: e.ExpiresAt} }

// mergedTags does to the present tags what a person has done to those that they saw.
func mergedTags(seen, theirs, present []string) []string {
	added := slices.DeleteFunc(slices.Clone(present), func(tag string) bool { return slices.Contains(seen, tag) })
	kept := slices.DeleteFunc(slices.Clone(theirs), func(tag string) bool {
		return slices.Contains(seen, tag) && !slices.Contains(present, tag)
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

func (e *TakenError) Error() string { return e.Advised().Error() }

// Advised returns the cause and the cure apart.
func (e *TakenError) Advised() *advice.Error {
	return advice.Errorf("there is an entry %q already", e.Holder.Key).
		Fix("choose another key, or forget that entry first")
}
