package vault

import (
	"cmp"
	"math"
	"strings"
	"sync"

	"mcp-memory/internal/search"
	"mcp-memory/internal/text"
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

	clarity float64
}

// A match is a hit, by its place in the vault.
type match struct {
	at             int
	score, clarity float64
}

// Search returns the best matches first. An exact key beats everything, and pins
// and recency only break ties.
func (v *Vault) Search(q Query) []Hit {
	q.Limit = cmp.Or(q.Limit, 10)
	if strings.TrimSpace(q.Text) == "" || v.Len() == 0 {
		return v.hits(v.foremost(q.Limit), text.Cut)
	}

	best, x := newTop(q.Limit, v.compareMatches), v.index
	x.mu.Lock()
	defer x.mu.Unlock()
	x.sync(v)
	results := x.words.Search(q.Text)
	matches := x.matches(results.Hits, q.Closeness)
	exact, highest := match{at: v.find(q.Text), clarity: math.Inf(1)}, 0.0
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
func (v *Vault) Top(n int) []Entry {
	entries := []Entry{}
	for _, m := range v.foremost(n) {
		entries = append(entries, v.records[m.at].Entry)
	}
	return entries
}

// foremost ranks the entries by what breaks ties alone.
func (v *Vault) foremost(n int) []match {
	best := newTop(n, v.compareMatches)
	for at := v.Len() - 1; at >= 0; at-- {
		best.offer(match{at: at})
	}
	return best.sorted()
}

func (v *Vault) compareMatches(a, b match) int {
	if a.score != b.score {
		return cmp.Compare(b.score, a.score)
	}
	first, second := v.records[a.at], v.records[b.at]
	return cmp.Or(compareBool(second.Pinned, first.Pinned), cmp.Compare(second.order(), first.order()), cmp.Compare(b.at, a.at))
}

func (v *Vault) hits(matches []match, excerpt func(string, int) string) []Hit {
	hits := make([]Hit, len(matches))
	for i, m := range matches {
		entry := v.records[m.at].Entry
		hits[i] = Hit{entry, m.score, excerpt(entry.Content, excerptLength), m.clarity}
	}
	return hits
}

// An index follows a vault from state to state. It is built by the first search.
type index struct {
	mu    sync.Mutex
	words search.Index
	// records is the state that is indexed, and docs has their numbers in words.
	records []*record
	docs    []int32
	// places leads from those numbers back to places in records.
	places  []int32
	scratch []match
}

// sync brings the index to a vault's state.
func (x *index) sync(v *Vault) {
	if len(x.records) == v.Len() && (v.Len() == 0 || &x.records[0] == &v.records[0]) && v.edits == nil {
		return
	}
	if x.words.Wasteful() {
		x.words, x.records, x.docs, x.places = search.Index{}, nil, nil, nil
	}
	// Writes keep the order of entries, so one pass over both states pairs them up.
	// What the pass skips waits in passed, in case it has only moved.
	docs, passed, next := make([]int32, v.Len()), map[*record]int32{}, 0
	for at, r := range v.records {
		if next < len(x.records) && x.records[next] == r {
			docs[at] = x.docs[next]
			next++
		} else if doc, moved := passed[r]; moved {
			docs[at] = doc
			delete(passed, r)
		} else if r.indexed && x.seek(r, &next, passed) {
			docs[at] = x.docs[next]
			next++
		} else {
			docs[at] = int32(x.words.Add(search.Document{Label: r.Key + "\n" + strings.Join(r.Tags, "\n"), Body: r.Content}))
			x.places, r.indexed = append(x.places, 0), true
		}
		x.places[docs[at]] = int32(at)
	}
	x.seek(nil, &next, passed)
	for _, doc := range passed {
		x.words.Remove(int(doc))
	}
	x.records, x.docs = v.records, docs
	if v.edits != nil {
		x.records = v.editable().records // A draft's own may still change.
	}
}

// seek moves next up to r, and reports whether it got there.
func (x *index) seek(r *record, next *int, passed map[*record]int32) bool {
	for ; *next < len(x.records); *next++ {
		if x.records[*next] == r {
			return true
		}
		passed[x.records[*next]] = x.docs[*next]
	}
	return false
}

// matches puts keyword hits and closeness on one scale, where Exp keeps every
// score positive. Its result is valid until the next call.
func (x *index) matches(hits []search.Hit, closeness []float64) []match {
	x.scratch = x.scratch[:0]
	if closeness == nil {
		for _, h := range hits {
			x.scratch = append(x.scratch, match{int(x.places[h.Doc]), h.Score, clarity(h)})
		}
		return x.scratch
	}
	highest := 0.0
	for _, h := range hits {
		highest = max(highest, h.Score)
	}
	matched := make([]bool, len(x.records))
	for _, h := range hits {
		at := int(x.places[h.Doc])
		matched[at] = true
		x.scratch = append(x.scratch, match{at, math.Exp(h.Score/highest + closeness[at]), clarity(h)})
	}
	for at, near := range closeness {
		if near > 0 && !matched[at] {
			x.scratch = append(x.scratch, match{at: at, score: math.Exp(near)})
		}
	}
	return x.scratch
}
