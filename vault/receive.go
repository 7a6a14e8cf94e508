package vault

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/lazy"
	"mcp-memory/internal/base/text"
)

// Portable returns an entry without what only orders it within one file.
func (e Entry) Portable() Entry {
	e.sortsAt = 0
	return e
}

// Receive stores an entry from another machine as it is, in the place of the one that has its key. It evicts nothing.
func (v *Vault) Receive(e Entry, now time.Time) error {
	if err := e.Check(); err != nil {
		return err
	}
	if at := v.find(e.Key); at >= 0 {
		v.replace(at, e)
	} else {
		v.insert(v.Len(), e)
	}
	v.tick(now)
	return nil
}

// asideSuffix matches what [Entry.SetAside] adds to a key.
var asideSuffix = lazy.Regexp(` \(\S+ [0-9a-f]{4,}\)$`)

// SetAside returns an entry under a key that names the machine which wrote it, for when another has taken its own.
// A mark tells it from other such copies.
func (e Entry) SetAside(machine, mark string) Entry {
	end := fmt.Sprintf(" (%s %s)", text.Head(machine, guard.MaxKey/2), mark)
	e.ConflictsWith, e.Key = e.Key, strings.TrimSpace(text.Head(e.Key, guard.MaxKey-text.Len(end)))+end
	e.ID, e.Replaces = "m_"+hash(e.Key)+mark, nil
	return e
}

// CombinedWith returns an entry with what another machine has meanwhile added to the same text. Both have changed
// each field that differs, so a pin, a rule or a pattern that either has stays, and so does the longer life. It
// reports whether the result keeps to the limits of an entry.
func (e Entry) CombinedWith(other Entry) (_ Entry, fits bool) {
	fits = true
	for _, f := range fields {
		switch ours, isList := f.at(&e).(*[]string); {
		case isList && f.most > 0:
			theirs, size := *f.at(&other).(*[]string), len(*ours)
			for _, item := range theirs {
				if !slices.Contains(*ours, item) {
					*ours = append(slices.Clip(*ours), item)
				}
			}
			fits = fits && len(*ours) <= max(f.most, size, len(theirs))
		case f.name == "expiresAt":
			if e.ExpiresAt != 0 && (other.ExpiresAt == 0 || other.ExpiresAt > e.ExpiresAt) {
				e.ExpiresAt = other.ExpiresAt
			}
		case f.has(said) && f.isZero(&e):
			f.value(&e).Set(f.value(&other))
		}
	}
	e.UpdatedAt = max(e.UpdatedAt, other.UpdatedAt)
	e.vouchForExpiry()
	return e, fits
}

// contentPart stands for an entry's text, with all that is no part of its own.
const contentPart = "content"

// isPart reports whether a field is one that people change apart from the text.
func (f field) isPart() bool { return f.word != nil }

// SameParts names the fields that are the same in two entries, of those that people change one by one.
func (e Entry) SameParts(other Entry) (names []string) {
	for _, f := range fields {
		if f.isPart() && f.agrees(&e, &other) {
			names = append(names, f.name)
		}
	}
	return names
}

// WithParts returns an entry with some fields of another, by the names that [Entry.SameParts] gives.
func (e Entry) WithParts(other Entry, names []string) Entry {
	takesText := slices.Contains(names, contentPart)
	for _, f := range fields {
		takes := slices.Contains(names, f.name) || takesText && !f.isPart()
		// A summary is of one text, and must not go with another.
		if f.name == "summary" && e.Content != other.Content {
			takes = takesText
		}
		if takes && f.name != contentPart {
			f.value(&e).Set(f.value(&other))
		}
	}
	if takesText {
		e.Content = other.Content
	}
	e.vouchForExpiry()
	return e
}

// SeparateIDs gives a new ID to each entry that shares one with another, as after one machine has renamed an entry
// that a second has edited. Every machine gives the same.
func (v *Vault) SeparateIDs() {
	first := map[string]string{}
	for _, r := range v.records {
		first[r.ID] = min(cmp.Or(first[r.ID], r.Key), r.Key)
	}
	for at, r := range v.records {
		if e := r.Entry; e.ID != "" && first[e.ID] != e.Key {
			e.ID = "m_" + hash(e.ID+e.Key) + hash(e.Key)[:4]
			v.replace(at, e)
		}
	}
}
