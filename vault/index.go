package vault

import (
	"math"
	"slices"
	"strings"
	"sync"

	"mcp-memory/internal/match/search"
)

// An index is shared by all states of a vault. Whoever uses it locks it, and first brings it to their own
// state, which costs only the entries that differ. Each part is built when it is first needed.
type index struct {
	mu sync.Mutex
	wordIndex
	alike alikeIndex
}

type wordIndex struct {
	follower
	words   search.Index
	scratch []match
}

func (x *wordIndex) moveTo(v *Vault) {
	if x.words.Wasteful() {
		*x = wordIndex{}
	}
	add := func(r *record) int { return x.words.Add(search.Document{Label: r.label(), Body: r.body()}) }
	x.follow(v, add, x.words.Remove)
}

// label returns the words that name an entry's subject, which count for more than its content.
func (e Entry) label() string {
	return strings.Join(slices.Concat([]string{e.Key}, e.Tags, e.Replaces, e.Names), "\n")
}

// body returns the rest of an entry's words.
func (e Entry) body() string {
	if e.Summary == "" {
		return e.Content
	}
	return e.Summary + "\n" + e.Content
}

// matches puts keyword hits and closeness on one scale, where Exp keeps every
// score positive. Its result is valid until the next call.
func (x *wordIndex) matches(hits []search.Hit, closeness []float64) []match {
	x.scratch = x.scratch[:0]
	if closeness == nil {
		for _, h := range hits {
			x.scratch = append(x.scratch, match{int(x.places[h.Doc]), h.Score})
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
		x.scratch = append(x.scratch, match{at, math.Exp(h.Score/highest + closeness[at])})
	}
	for at, near := range closeness {
		if near > 0 && !matched[at] {
			x.scratch = append(x.scratch, match{at: at, score: math.Exp(near)})
		}
	}
	return x.scratch
}
