package vault

import (
	"cmp"
	"strings"

	"mcp-memory/internal/base/text"
)

// excerptLength is how many characters of a long entry a hit shows.
const excerptLength = 600

// A Query asks a vault for entries.
type Query struct {
	// Text is in a person's own words. Empty text lists pinned entries, and then
	// recent ones.
	Text string
	// Limit, if 0, is 10.
	Limit int
	// Closeness, unless nil, has a number for each entry in the order of
	// [Vault.All]. It is added to a keyword score of at most 1, and above 0 it makes
	// a hit of an entry that has none of the words.
	Closeness []float64
}

// A Hit is an entry that matches a query.
type Hit struct {
	Entry Entry
	Score float64
	// Excerpt is the content or, if that is long, the part that matched.
	Excerpt string
}

// A match is a hit, by its place in the vault.
type match struct {
	at    int
	score float64
}

// Search returns the best matches first. An exact key beats everything, and pins
// and recency only break ties.
func (v *Vault) Search(q Query) []Hit {
	q.Limit = cmp.Or(q.Limit, 10)
	if strings.TrimSpace(q.Text) == "" || v.Len() == 0 {
		return v.hits(v.foremost(q.Limit, all), text.Cut)
	}

	best, x := newTop(q.Limit, v.compareMatches), v.index
	x.mu.Lock()
	defer x.mu.Unlock()
	x.moveTo(v)
	results := x.words.Search(q.Text)
	matches := x.matches(results.Hits, q.Closeness)
	exact, highest := match{at: v.find(q.Text)}, 0.0
	for _, m := range matches {
		highest = max(highest, m.score)
		if m.at != exact.at {
			best.offer(m)
		}
	}
	exact.score = highest + 1
	if exact.at >= 0 {
		best.offer(exact)
	}
	return v.hits(best.sorted(), results.Excerpt)
}

// Top returns up to n entries: the pinned ones, and then the newest.
func (v *Vault) Top(n int) []Entry { return v.TopOf(n, all) }

// TopOf is Top among the entries that pass a test.
func (v *Vault) TopOf(n int, test func(Entry) bool) []Entry {
	entries := []Entry{}
	for _, m := range v.foremost(n, test) {
		entries = append(entries, v.records[m.at].Entry)
	}
	return entries
}

func all(Entry) bool { return true }

// foremost ranks the entries by what breaks ties alone.
func (v *Vault) foremost(n int, test func(Entry) bool) []match {
	best := newTop(n, v.compareMatches)
	for at := v.Len() - 1; at >= 0; at-- {
		if test(v.records[at].Entry) {
			best.offer(match{at: at})
		}
	}
	return best.sorted()
}

func (v *Vault) compareMatches(a, b match) int {
	if a.score != b.score {
		return cmp.Compare(b.score, a.score)
	}
	first, second := v.records[a.at], v.records[b.at]
	if own := compareBool(v.isForeign(first), v.isForeign(second)); own != 0 {
		return own
	}
	return cmp.Or(compareBool(second.Pinned, first.Pinned), cmp.Compare(second.Order(), first.Order()),
		cmp.Compare(b.at, a.at))
}

func (v *Vault) hits(matches []match, excerpt func(string, int) string) []Hit {
	hits := make([]Hit, len(matches))
	for i, m := range matches {
		entry := v.records[m.at].Entry
		hits[i] = Hit{entry, m.score, excerpt(entry.Content, excerptLength)}
	}
	return hits
}

// EntriesOf returns those of some hits.
func EntriesOf(hits []Hit) []Entry {
	entries := make([]Entry, len(hits))
	for i, h := range hits {
		entries[i] = h.Entry
	}
	return entries
}

// KeysOf returns those of some entries.
func KeysOf(entries []Entry) []string {
	return text.Each(entries, func(e Entry) string { return e.Key })
}
