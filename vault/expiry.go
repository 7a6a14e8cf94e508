package vault

import (
	"strconv"
	"strings"
	"time"

	"mcp-memory/internal/advice"
	"mcp-memory/internal/guard"
	"mcp-memory/internal/text"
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
