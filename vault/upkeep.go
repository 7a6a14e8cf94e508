package vault

import (
	"slices"
	"strings"
	"time"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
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

// Shown is [Vault.Get] for a key as a model was shown it, which may be quoted, cut or masked.
func (v *Vault) Shown(key string) (found Entry, ok bool) {
	// Quoting and masking always leave one of these characters, so other keys need no search.
	if found, ok = v.Get(key); ok || !strings.ContainsAny(key, " \\[\uFFFD"+text.Ellipsis) {
		return found, ok
	}
	for _, r := range v.records {
		if quote.Key(r.Key) == key || guard.Redact(r.Key) == key {
			if ok {
				return Entry{}, false // It could be either.
			}
			found, ok = r.Entry, true
		}
	}
	return found, ok
}
