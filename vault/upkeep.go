package vault

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// Confirm says that the entry with a key is still true, as writing it again would, and
// returns it if there is one. It keeps an expiry that is still ahead.
func (v *Vault) Confirm(key string, files *Noted, now time.Time) (Entry, bool) {
	at := v.find(key)
	if at < 0 {
		return Entry{}, false
	}
	entry := v.records[at].Entry
	if entry.Expired(now) {
		entry.ExpiresAt = 0
	}
	entry.unchecked, entry.ConflictsWith = false, ""
	files.apply(&entry)
	v.date(&entry, now)
	v.replace(at, entry)
	return entry, true
}

// Rename changes an entry's key and nothing else, and returns it if there is one. A key
// that another entry has is refused.
func (v *Vault) Rename(key, to string, now time.Time) (_ Entry, found bool, _ error) {
	at := v.find(key)
	if at < 0 {
		return Entry{}, false, nil
	}
	entry := v.records[at].Entry
	entry.Key = strings.TrimSpace(to)
	if err := cmp.Or(v.checkDraft(), v.checkRename(at, entry)); err != nil {
		return v.records[at].Entry, true, err
	}
	v.amend(at, entry, now)
	return entry, true, nil
}

// Named returns the entry that has a name among its Names, in any letter case.
func (v *Vault) Named(name string) (Entry, bool) {
	name = canonical(strings.TrimSuffix(strings.Trim(name, "[] "), ".md"))
	for _, r := range v.records {
		if slices.ContainsFunc(r.Names, func(n string) bool { return strings.EqualFold(canonical(n), name) }) {
			return r.Entry, true
		}
	}
	return Entry{}, false
}

// Successor returns the entry that has replaced the one with a key.
func (v *Vault) Successor(key string) (Entry, bool) {
	key = canonical(key)
	var latest *record
	for _, r := range v.records {
		replacesIt := slices.ContainsFunc(r.Replaces, func(old string) bool { return canonical(old) == key })
		if replacesIt && (latest == nil || r.Order() > latest.Order()) {
			latest = r
		}
	}
	if latest == nil {
		return Entry{}, false
	}
	return latest.Entry, true
}
