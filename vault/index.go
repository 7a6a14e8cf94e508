package vault

import (
	"math"
	"slices"
	"strings"
	"sync"

	"mcp-memory/internal/search"
)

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
	if x.isAt(v) {
		return
	}
	if x.words.Wasteful() {
		x.words, x.records, x.docs, x.places = search.Index{}, nil, nil, nil
	}
	old := pairing{records: x.records, docs: x.docs, passed: map[*record]int32{}}
	docs := make([]int32, v.Len())
	for at, r := range v.records {
		doc, indexed := old.take(r)
		if !indexed {
			doc = x.add(r)
		}
		docs[at], x.places[doc] = doc, int32(at)
	}
	for _, doc := range old.rest() {
		x.words.Remove(int(doc))
	}
	x.records, x.docs = v.records, docs
	if v.isDraft() {
		x.records = slices.Clone(v.records) // A draft's own may still change.
	}
}

// isAt tells a finished state by its slice of records, which no other state shares.
func (x *index) isAt(v *Vault) bool {
	if v.isDraft() || len(x.records) != v.Len() {
		return false
	}
	return v.Len() == 0 || &x.records[0] == &v.records[0]
}

func (x *index) add(r *record) int32 {
	r.indexed = true
	x.places = append(x.places, 0)
	label := r.Key + "\n" + strings.Join(r.Tags, "\n")
	return int32(x.words.Add(search.Document{Label: label, Body: r.Content}))
}

// A pairing finds the records of a new state in an old one. Writes keep the order of
// entries, so one pass over both is enough.
type pairing struct {
	// records and docs are what the pass has yet to reach.
	records []*record
	docs    []int32
	// passed has what it has skipped, in case that has only moved.
	passed map[*record]int32
}

// take returns the number that a record had, if it was in the old state.
func (p *pairing) take(r *record) (doc int32, found bool) {
	if !r.indexed {
		return 0, false
	}
	if doc, moved := p.passed[r]; moved {
		delete(p.passed, r)
		return doc, true
	}
	return p.advanceTo(r)
}

func (p *pairing) advanceTo(r *record) (doc int32, found bool) {
	for len(p.records) > 0 {
		next, doc := p.records[0], p.docs[0]
		p.records, p.docs = p.records[1:], p.docs[1:]
		if next == r {
			return doc, true
		}
		p.passed[next] = doc
	}
	return 0, false
}

// rest returns the records that were never taken.
func (p *pairing) rest() map[*record]int32 {
	p.advanceTo(nil)
	return p.passed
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
