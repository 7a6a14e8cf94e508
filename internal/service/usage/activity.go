package usage

import (
	"hash/crc32"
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
	// Reminded counts the follow-ups that held a call or sent a turn back, and Done those that were settled after we
	// had spoken of them in any way.
	Reminded int `json:"reminded,omitzero"`
	Done     int `json:"done,omitzero"`
	// Characters are those that blocks, offers and holds have added to a model's context.
	Characters int `json:"characters,omitzero"`
	// Entries has the offers, openings and holds of each entry, by its ID.
	Entries map[string]int `json:"entries,omitempty"`
}

func (a Activity) plus(b Activity) Activity {
	sum := Activity{
		a.Sessions + b.Sessions, a.Offered + b.Offered, a.Opened + b.Opened, a.Held + b.Held,
		a.Repeated + b.Repeated, a.Reminded + b.Reminded, a.Done + b.Done, a.Characters + b.Characters, a.Entries,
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

// The events. Repeated follows Held. PassedOver follows Reminded, and Settled follows that or Hinted.
const (
	Opened Event = iota
	Offered
	Held
	Repeated
	Hinted
	Reminded
	PassedOver
	Settled
)

// The letters in [Use.Holds].
const holdLetter, repeatLetter = 'h', 'r'

// UseOf returns what an event adds to an entry's use. Patterns are those by which it has held a call.
func UseOf(event Event, now time.Time, patterns []string) Use {
	use := Use{Count: 1, At: now.UnixMilli()}
	switch event {
	case Held:
		use.Followed = 1 // Unless the call is repeated.
		fallthrough
	case Reminded:
		use.Holds, use.HeldAt, use.HeldBy = string(holdLetter), use.At, hashOf(patterns[0])
		fallthrough
	case Hinted:
		use.Spoke = 1
	case Repeated:
		return Use{Holds: string(repeatLetter), Followed: -1}
	case PassedOver:
		return Use{Holds: string(repeatLetter)}
	case Settled:
		return Use{Followed: 1}
	case Opened, Offered:
	}
	return use
}

func hashOf(pattern string) uint32 { return crc32.ChecksumIEEE([]byte(pattern)) }

// ActivityOf returns what an event for some entries adds to the day. A call counts once, however many have held it.
func ActivityOf(event Event, uses map[string]Use) Activity {
	day := map[Event]Activity{
		Opened: {Opened: len(uses)}, Offered: {Offered: len(uses)}, Held: {Held: 1}, Repeated: {Repeated: 1},
		Hinted: {Offered: len(uses)}, Reminded: {Reminded: 1}, Settled: {Done: 1},
	}[event]
	day.Entries = map[string]int{}
	for id, use := range uses {
		day.Entries[id] = use.Count
	}
	return day
}
