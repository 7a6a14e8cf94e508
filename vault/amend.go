package vault

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/match/avoid"
)

// An Amendment is what a person has changed about an entry. What is nil stays as it is then.
type Amendment struct {
	Key, Content *string
	Tags         *[]string
	Pinned       *bool
	ExpiresAt    *int64
	// Files go with a new Content.
	Files *Noted
	Rule  *bool
	// Summary, when nil, goes with the old Content.
	Summary      *string
	Paths, Avoid *[]string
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
	var keyErr, contentErr, tagsErr error
	if a.Content != nil {
		e.setContent(strings.TrimSpace(*a.Content))
	}
	if a.Key != nil {
		e.Key = strings.TrimSpace(*a.Key)
		keyErr = v.checkRename(at, e)
	}
	if a.Content != nil {
		contentErr = checkContent(e.Key, e.Content)
	}
	if a.Tags != nil {
		e.Tags, tagsErr = checkedTags(mergedTags(seen.Tags, *a.Tags, e.Tags))
	}
	if err := cmp.Or(keyErr, contentErr, tagsErr, a.applyGuidance(&e)); err != nil {
		return Entry{}, err
	}

	if a.ExpiresAt != nil {
		e.ExpiresAt = *a.ExpiresAt
	}
	if a.Pinned != nil && *a.Pinned != e.Pinned {
		v.pin(&e, *a.Pinned, now)
	}
	if a.Content != nil {
		a.Files.apply(&e)
		v.date(&e, now)
	}
	v.amend(at, e, now)
	return e, nil
}

// applyGuidance sets the fields that say when and how an entry is put in front of a model.
func (a Amendment) applyGuidance(e *Entry) error {
	var summaryErr, pathsErr, avoidErr error
	if a.Rule != nil {
		e.Rule = *a.Rule
	}
	if a.Summary != nil {
		e.Summary = text.OneLine(*a.Summary)
		summaryErr = guard.Check("summary", e.Summary, guard.MaxSummary)
	}
	if a.Paths != nil {
		e.Paths, pathsErr = checkedPaths(*a.Paths)
	}
	if a.Avoid != nil {
		e.Avoid, avoidErr = avoid.Clean(*a.Avoid)
	}
	return cmp.Or(summaryErr, pathsErr, avoidErr)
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
func (e *TakenError) Advised() *AdvisedError {
	return advice.Errorf("there is an entry %q already", e.Holder.Key).
		Fix("choose another key, or forget that entry first")
}
