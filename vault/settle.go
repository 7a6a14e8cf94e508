package vault

import (
	"cmp"
	"slices"
	"time"
)

// A Settlement is a person's answer that an entry holds in spite of one doubt. Unlike [Vault.Confirm], it does not
// date the entry, since that would also clear the doubts that they have not looked at.
type Settlement struct {
	// Beside is a look-alike that holds too. If the text of either changes, the two are in doubt again.
	Beside *Entry
	// Files are the project's files as they are now.
	Files *Noted
	// Lasts ends an expiry that has passed, AnyBranch says that it holds on every branch, and Needed that it is wanted
	// though it is not used. Independent says that it holds without the file that it was imported from.
	Lasts, AnyBranch, Needed, Independent bool
}

// Settle stores that answer for an entry that was seen. If its text has changed since, it fails with a
// [*ConflictError].
func (v *Vault) Settle(seen Entry, s Settlement, now time.Time) error {
	at, err := v.findSeen(seen, true)
	if err != nil {
		return err
	}
	e := v.records[at].Entry
	if other := s.Beside; other != nil {
		if mark := hash(other.Content); !slices.Contains(e.keptWith, mark) {
			e.keptWith = append(slices.Clip(e.keptWith), mark)
		}
		if e.ConflictsWith == other.Key {
			e.ConflictsWith = ""
		}
	}
	if s.Files != nil {
		s.Files.applyFiles(&e)
		// Otherwise a review would go on guessing at the paths in its text.
		e.filesNoted = len(e.Files) == 0
	}
	if s.Lasts && e.Expired(now) {
		e.ExpiresAt = 0
	}
	if s.AnyBranch {
		e.Branch = ""
	}
	if s.Independent {
		e.ImportedFrom = ""
	}
	if s.Needed {
		e.neededAt = now.UnixMilli()
	}
	v.amend(at, e, now)
	return nil
}

// NeededAt is when the entry was last written or said to be needed, in Unix milliseconds.
func (e Entry) NeededAt() int64 { return max(e.UpdatedAt, e.neededAt) }

// keptBoth reports whether a person has said that two look-alikes both hold.
func keptBoth(a, b Entry) bool {
	return slices.Contains(a.keptWith, hash(b.Content)) || slices.Contains(b.keptWith, hash(a.Content))
}

// Supersede removes one entry in favour of another, both as they were seen. The one that stays keeps its date, and so
// its other doubts. It becomes no rule or pin by that, unless the two are one key's texts from a conflict. It then gets
// that key, too.
func (v *Vault) Supersede(kept, other Entry, now time.Time) error {
	at, err := v.findSeen(kept, true)
	otherAt, otherErr := v.findSeen(other, true)
	if err := cmp.Or(err, otherErr); err != nil || at == otherAt {
		return err
	}
	e, old := v.records[at].Entry, v.records[otherAt].Entry
	switch {
	case e.ConflictsWith == old.Key:
		e.Key, e.ConflictsWith = old.Key, ""
	case old.ConflictsWith == e.Key:
		old.Key = e.Key // Nobody has ever used the key that it was set aside under.
	default:
		old.Rule, old.Pinned = false, false
	}
	e.succeed(old)
	v.remove(otherAt)
	v.tick(now)
	v.amend(v.placeOf(kept), e, now)
	return nil
}

// Restore gives an entry the text and the summary that it once had, also if it has been renamed since. One that is gone
// comes back with all its fields, and evicts as [Vault.Put] does. Either is dated now.
func (v *Vault) Restore(old Entry, now time.Time, limit Limit) (stored Stored, err error) {
	at := v.placeOf(old)
	if at < 0 {
		at = v.find(old.Key)
	}
	if at >= 0 {
		present := v.records[at].Entry
		f := present.AsFact()
		f.Content, f.Summary, f.Files = old.Content, &old.Summary, &Noted{Files: old.Files, Others: old.filesNoted}
		stored.Entry, err = v.Amend(present, f, now)
		return stored, err
	}
	if err := old.Check(); err != nil {
		return stored, err
	}
	old.ConflictsWith = ""
	return v.put(old.AsFact(), old, now, limit)
}
