package usage

import (
	"cmp"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"mcp-memory/internal/base/text"
)

// A Use is what is known about one entry. Times are in Unix milliseconds.
type Use struct {
	Count int   `json:"n"`
	At    int64 `json:"at"`
	// Earlier is the last use on a day before that of At.
	Earlier int64 `json:"earlier,omitzero"`
	// Before counts the uses on those days.
	Before int `json:"before,omitzero"`
	// Holds has a letter for each of its last holds and each repeat of a held call, in order. HeldAt is the last.
	Holds  string `json:"holds,omitempty"`
	HeldAt int64  `json:"heldAt,omitzero"`
	// HeldBy is a hash of the pattern behind that last hold.
	HeldBy uint32 `json:"heldBy,omitzero"`
	// Spoke counts its holds, and each moment of its follow-ups. Followed counts the holds whose call was not repeated,
	// and the follow-ups that were then done.
	Spoke    int `json:"spoke,omitzero"`
	Followed int `json:"followed,omitzero"`
}

func (u Use) plus(other Use) Use {
	sum := Use{Count: u.Count + other.Count, At: max(u.At, other.At)}
	for _, at := range []int64{u.At, u.Earlier, other.At, other.Earlier} {
		if at > sum.Earlier && at < sum.At && text.Day(at) != text.Day(sum.At) {
			sum.Earlier = at
		}
	}
	sum.Holds, sum.HeldAt = u.Holds+other.Holds, max(u.HeldAt, other.HeldAt)
	sum.HeldBy, sum.Spoke, sum.Followed = cmp.Or(other.HeldBy, u.HeldBy), u.Spoke+other.Spoke, u.Followed+other.Followed
	sum.Holds = sum.Holds[max(len(sum.Holds)-4*overriding, 0):]
	day := time.UnixMilli(sum.At)
	sum.Before = u.BeforeToday(day).Count + other.BeforeToday(day).Count
	return sum
}

// overriding is how many holds in a row must be repeated for an entry to count as overridden.
const overriding = 5

// Overridden reports whether the calls of the entry's last five holds were all repeated, and the pattern behind
// the last is still among its patterns.
func (u Use) Overridden(patterns []string) bool {
	if !slices.ContainsFunc(patterns, func(p string) bool { return u.HeldBy == 0 || hashOf(p) == u.HeldBy }) {
		return false
	}
	holds, repeats := 0, 0
	for _, letter := range slices.Backward([]byte(u.Holds)) {
		if letter == repeatLetter {
			repeats++
		} else if holds++; holds == overriding {
			return repeats >= holds
		}
	}
	return false
}

// BeforeToday returns the Count and the At of the earlier days alone, which no read today can change.
func (u Use) BeforeToday(now time.Time) Use {
	if u.At != 0 && text.Day(u.At) == text.Day(now.UnixMilli()) {
		return Use{Count: u.Before, At: u.Earlier}
	}
	return u
}

// Counts are the uses in one task, by the entries' IDs. They are also the form of a record.
type Counts struct {
	Version int `json:"version"`
	// Since is when counting began, or 0 if it has not.
	Since int64          `json:"since"`
	Uses  map[string]Use `json:"uses"`
	// Days has what memory did, by the local day.
	Days map[string]Activity `json:"days,omitempty"`
	// LearnedAt is when a model last finished a digest of past sessions. Unread counts the sessions since, and
	// InvitedAt is when the user was last told of those.
	LearnedAt int64 `json:"learnedAt,omitzero"`
	Unread    int   `json:"unread,omitzero"`
	InvitedAt int64 `json:"invitedAt,omitzero"`
}

func newCounts() *Counts {
	return &Counts{Version: version, Uses: map[string]Use{}, Days: map[string]Activity{}}
}

func (c *Counts) add(more Counts) {
	if c.Since == 0 || more.Since < c.Since {
		c.Since = more.Since
	}
	if more.LearnedAt > c.LearnedAt {
		c.LearnedAt, c.Unread = more.LearnedAt, 0
	}
	c.Unread, c.InvitedAt = c.Unread+more.Unread, max(c.InvitedAt, more.InvitedAt)
	for id, use := range more.Uses {
		c.Uses[id] = c.Uses[id].plus(use)
	}
	for day, activity := range more.Days {
		c.Days[day] = c.Days[day].plus(activity)
	}
}

// addRecord reports whether it could read the record.
func (c *Counts) addRecord(record []byte) bool {
	var more Counts
	ok := json.Unmarshal(record, &more) == nil && more.Version == version
	if ok {
		c.add(more)
	}
	return ok
}
