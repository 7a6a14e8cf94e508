package vault

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"mcp-memory/internal/advice"
	"mcp-memory/internal/guard"
	"mcp-memory/internal/text"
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
	to, err := v.freeKey(to, at)
	if err := cmp.Or(v.checkDraft(), err); err != nil {
		return entry, true, err
	}
	entry.Key = to
	v.amend(at, entry, now)
	return entry, true, nil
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

// spanUnits have their lengths in days.
var spanUnits = map[string]int{"d": 1, "day": 1, "days": 1, "天": 1, "w": 7, "week": 7, "weeks": 7, "周": 7}

// ParseExpiry reads a day, such as 2027-01-31, or a span from now, such as 14d or 2w. It
// returns the last millisecond of that day, where now is. Empty text gives 0.
func ParseExpiry(s string, now time.Time) (int64, error) {
	s = strings.ToLower(strings.TrimSpace(s))
	if s == "" {
		return 0, nil
	}
	day, err := time.ParseInLocation(time.DateOnly, s, now.Location())
	unit := strings.TrimLeft(s, "0123456789")
	count, _ := strconv.ParseInt(strings.TrimSuffix(s, unit), 10, 32) // No number is no span.
	if days := int(count) * spanUnits[strings.TrimSpace(unit)]; 0 < days && days <= 100*365 {
		day, err = time.Date(now.Year(), now.Month(), now.Day()+days, 0, 0, 0, 0, now.Location()), nil
	}
	if err != nil || day.Year() < 2000 {
		return 0, guard.Refuse("expires", Malformed,
			advice.New("expires is neither a day nor a span", "give one such as 2027-01-31 or 14d"))
	}
	return text.EndOfDay(day), nil
}
