package vault

import (
	"cmp"
	"slices"
	"time"

	"mcp-memory/internal/advice"
)

// An Amendment is what a person has changed about an entry. What is nil stays as it is then.
type Amendment struct {
	Key, Content *string
	Tags         *[]string
	Pinned       *bool
	ExpiresAt    *int64
	// Files go with a new Content.
	Files *Noted
}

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
	if err := cmp.Or(v.checkDraft(), v.checkSeen(seen, at, true)); err != nil {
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

// Amend changes an entry that was seen, and keeps what others have done to it since. Only a text
// that both have changed fails, with a [*ConflictError]. Only a new text dates it.
func (v *Vault) Amend(seen Entry, a Amendment, now time.Time) (Entry, error) {
	at := v.placeOf(seen)
	if err := cmp.Or(v.checkDraft(), v.checkSeen(seen, at, a.Content != nil)); err != nil {
		return Entry{}, err
	}
	e := v.records[at].Entry
	if a.Key != nil {
		key, err := v.freeKey(*a.Key, at)
		if e.Key = key; err != nil {
			return Entry{}, err
		}
	}
	if a.Tags != nil {
		f, err := Fact{Key: "k", Content: "x", Tags: mergedTags(seen.Tags, *a.Tags, e.Tags)}.clean()
		if e.Tags = f.Tags; err != nil {
			return Entry{}, err
		}
	}
	if a.ExpiresAt != nil {
		e.ExpiresAt = *a.ExpiresAt
	}
	if a.Pinned != nil && *a.Pinned != e.Pinned {
		v.pin(&e, *a.Pinned, now)
	}
	if a.Content != nil {
		f, err := Fact{Key: e.Key, Content: *a.Content}.clean()
		if e.Content = f.Content; err != nil {
			return Entry{}, err
		}
		a.Files.apply(&e)
		v.date(&e, now)
	}
	v.amend(at, e, now)
	return e, nil
}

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

// freeKey returns a key as it would be stored, unless an entry at another place has it.
func (v *Vault) freeKey(key string, at int) (string, error) {
	f, err := Fact{Key: key, Content: "x"}.clean()
	if other := v.find(key); err == nil && other >= 0 && other != at {
		err = &TakenError{v.records[other].Entry}
	}
	return f.Key, err
}

// TakenError means that a key is another entry's.
type TakenError struct{ Holder Entry }

func (e *TakenError) Error() string { return e.Advised().Error() }

// Advised returns the cause and the cure apart.
func (e *TakenError) Advised() *AdvisedError {
	return advice.Errorf("there is an entry %q already", e.Holder.Key).
		Fix("choose another key, or forget that entry first")
}
