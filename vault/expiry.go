package vault

import (
	"strconv"
	"strings"
	"time"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/text"
)

// spanUnits have their lengths in days.
var spanUnits = map[string]int{"d": 1, "day": 1, "days": 1, "天": 1, "w": 7, "week": 7, "weeks": 7, "周": 7}

// ParseExpiry reads a day, such as 2027-01-31, or a span from now, such as 14d or 2w. It
// returns the last millisecond of that day, where now is. Empty text gives 0.
func ParseExpiry(s string, now time.Time) (int64, error) {
	s = strings.ToLower(strings.TrimSpace(s))
	if s == "" {
		return 0, nil
	}
	day, err := text.ParseDay(time.DateOnly, s, now.Location())
	unit := strings.TrimLeft(s, "0123456789")
	count, _ := strconv.ParseInt(strings.TrimSuffix(s, unit), 10, 32) // No number is no span.
	if days := int(count) * spanUnits[strings.TrimSpace(unit)]; 0 < days && days <= 100*365 {
		day, err = time.Date(now.Year(), now.Month(), now.Day()+days, 12, 0, 0, 0, now.Location()), nil
	}
	if err != nil || day.Year() < 2000 {
		return 0, guard.Refuse("expires", guard.Malformed,
			advice.New("expires is neither a day nor a span", "give one such as 2027-01-31 or 14d"))
	}
	return text.EndOfDay(day), nil
}

// hasOutlivedExpiry reports whether an entry was written again after its expiry.
func (e *Entry) hasOutlivedExpiry() bool {
	return e.ExpiresAt != 0 && e.ExpiresAt < e.UpdatedAt && e.CreatedAt != e.UpdatedAt
}

// dropStaleExpiry is for an entry that has just been read. A program that knows nothing of expiry keeps
// that field when it writes a new text over an expired one, and the new text must not count as expired.
func (e *Entry) dropStaleExpiry() {
	if e.hasOutlivedExpiry() && e.expiredWhenSet != e.UpdatedAt {
		e.ExpiresAt, e.expiredWhenSet = 0, 0
	}
}

// vouchForExpiry is for an entry that is about to be stored. It keeps dropStaleExpiry from dropping an
// expiry in the past that the writer meant.
func (e *Entry) vouchForExpiry() {
	if e.expiredWhenSet = 0; e.hasOutlivedExpiry() {
		e.expiredWhenSet = e.UpdatedAt
	}
}
