package block

import (
	"cmp"
	"slices"
	"time"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/service/usage"
	"mcp-memory/vault"
)

func isRule(e vault.Entry) bool { return e.Rule && !e.IsHandoff() }

// A chooser picks the entries whose text a block shows. It gives out no text twice.
type chooser struct {
	vault *vault.Vault
	uses  map[string]usage.Use
	now   time.Time
	// texts has those that are given out.
	texts map[string]bool
}

// take returns up to n of some entries, and passes over those whose text is given out already.
func (c chooser) take(n int, entries []vault.Entry) (taken []vault.Entry) {
	for _, e := range entries {
		if len(taken) < n && !c.texts[e.Content] {
			taken, c.texts[e.Content] = append(taken, e), true
		}
	}
	return taken
}

// newest returns the first entries that pass a test, pinned and then newest. There are more than n, since
// some may have the same text.
func (c chooser) newest(n int, test func(vault.Entry) bool) []vault.Entry {
	const spare = 64
	return c.vault.TopOf(min(n, c.vault.Len())+spare, func(e vault.Entry) bool {
		return test(e) && e.Offerable(c.now) && !c.texts[e.Content]
	})
}

// mostUsed leaves out today's use, since a changed block costs the host its prompt cache.
func (c chooser) mostUsed() []vault.Entry {
	count := func(e vault.Entry) int { return c.uses[e.ID].BeforeToday(c.now).Count }
	used := c.newest(len(c.uses), func(e vault.Entry) bool { return count(e) > 0 })
	slices.SortStableFunc(used, func(a, b vault.Entry) int { return cmp.Compare(count(b), count(a)) })
	return used
}

func anyEntry(vault.Entry) bool { return true }

func (c chooser) rules() []vault.Entry { return c.take(c.vault.Len(), c.newest(c.vault.Len(), isRule)) }

// top fills some places: with the pins, then up to half with the most used, and then with the newest.
func (c chooser) top(places int) []vault.Entry {
	top := c.take(places, c.newest(places, func(e vault.Entry) bool { return e.Pinned }))
	top = append(top, c.take(min(places/2, places-len(top)), c.mostUsed())...)
	return c.ownFirst(append(top, c.take(places-len(top), c.newest(places, anyEntry))...))
}

func (c chooser) ownFirst(entries []vault.Entry) []vault.Entry {
	foreign := func(e vault.Entry) int { return min(len(c.vault.From(e.Key)), 1) }
	slices.SortStableFunc(entries, func(a, b vault.Entry) int { return foreign(a) - foreign(b) })
	return entries
}

// next returns the entries that remain, until their keys and summaries fill some room.
func (c chooser) next(room int) (next []vault.Entry) {
	for _, e := range c.take(c.vault.Len(), c.ownFirst(slices.Concat(c.mostUsed(),
		c.newest(c.vault.Len(), anyEntry)))) {
		if room < 0 {
			break
		}
		next, room = append(next, e), room-text.Len(e.Key)-text.Len(e.InShort())
	}
	return next
}
