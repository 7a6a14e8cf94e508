package usage

import (
	"maps"
	"time"

	"mcp-memory/internal/base/text"
)

// KeptDays is for how long each day's Activity is kept.
const KeptDays = 30

// An Activity counts what memory has done in some time.
type Activity struct {
	Sessions int `json:"sessions,omitzero"`
	Offered  int `json:"offered,omitzero"`
	Opened   int `json:"opened,omitzero"`
	Held     int `json:"held,omitzero"`
	// Repeated counts the holds after which the call was made all the same.
	Repeated int `json:"repeated,omitzero"`
	// Characters are those that blocks, offers and holds have added to a model's context.
	Characters int `json:"characters,omitzero"`
	// Entries has the offers, openings and holds of each entry, by its ID.
	Entries map[string]int `json:"entries,omitempty"`
}

func (a Activity) plus(b Activity) Activity {
	sum := Activity{
		a.Sessions + b.Sessions, a.Offered + b.Offered, a.Opened + b.Opened, a.Held + b.Held,
		a.Repeated + b.Repeated, a.Characters + b.Characters, a.Entries,
	}
	if sum.Entries == nil {
		sum.Entries = map[string]int{}
	}
	for id, n := range b.Entries {
		sum.Entries[id] += n
	}
	return sum
}

// Recent sums up the last KeptDays.
func (c Counts) Recent(now time.Time) (sum Activity) {
	for day, activity := range c.Days {
		if day >= firstKeptDay(now) {
			sum = sum.plus(activity)
		}
	}
	return sum
}

func firstKeptDay(now time.Time) string { return text.Day(now.AddDate(0, 0, 1-KeptDays).UnixMilli()) }

func (c *Counts) dropOldDays(now time.Time) {
	maps.DeleteFunc(c.Days, func(day string, _ Activity) bool { return day < firstKeptDay(now) })
}

// An Event is something that happens to an entry.
type Event int

// The events. Repeated follows Held.
const (
	Opened Event = iota
	Offered
	Held
	Repeated
)

// The letters in [Use.Holds].
const holdLetter, repeatLetter = 'h', 'r'

// countsOf returns the record of one event.
func countsOf(event Event, now time.Time, id string) (Use, Activity) {
	use, day := Use{Count: 1, At: now.UnixMilli()}, Activity{Entries: map[string]int{id: 1}}
	switch event {
	case Opened:
		day.Opened = 1
	case Offered:
		day.Offered = 1
	case Held:
		day.Held, use.Holds, use.HeldAt = 1, string(holdLetter), use.At
	case Repeated:
		return Use{Holds: string(repeatLetter)}, Activity{Repeated: 1}
	}
	return use, day
}
