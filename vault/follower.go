package vault

import "slices"

// A vault's index has one follower for search, and one for look-alikes and offers.
const (
	ofWords = iota
	ofLikeness
	followers
)

// An engine is an index of texts. It gives each record that is added a number, by which it knows it.
type engine interface {
	add(*record) int
	remove(doc int)
	// renew starts afresh if most of what it holds has been removed, and reports whether it did.
	renew() bool
}

// A follower keeps an engine at a vault's state, at the cost of only what has changed.
type follower struct {
	// records is the state that is indexed, and docs has their numbers in the engine.
	records []*record
	docs    []int32
	// places leads from those numbers back to places in records.
	places []int32
}

// sync brings an engine to a vault's state.
func (f *follower) sync(v *Vault, which int, e engine) {
	if f.isAt(v) {
		return
	}
	if e.renew() {
		*f = follower{}
	}
	// Most writes add to the end.
	same := 0
	for same < min(len(f.records), v.Len()) && f.records[same] == v.records[same] {
		same++
	}
	old := pairing{records: f.records[same:], docs: slices.Clone(f.docs[same:]), passed: map[*record]int32{}}
	docs := slices.Grow(f.docs[:same], v.Len()-same)
	for _, r := range v.records[same:] {
		doc, kept := old.take(r, which)
		if !kept {
			doc = int32(e.add(r))
			r.indexed[which].Store(true)
			f.places = append(f.places, make([]int32, int(doc)+1-len(f.places))...)
		}
		f.places[doc] = int32(len(docs))
		docs = append(docs, doc)
	}
	for _, doc := range old.rest() {
		e.remove(int(doc))
	}
	f.records, f.docs = v.records, docs
	if v.isDraft() {
		f.records = slices.Clone(v.records) // A draft's own may still change.
	}
}

// isAt reports whether the follower is at a vault's state. Each finished state has a slice of records
// of its own, so comparing addresses is enough.
func (f *follower) isAt(v *Vault) bool {
	if v.isDraft() || len(f.records) != v.Len() {
		return false
	}
	return v.Len() == 0 || &f.records[0] == &v.records[0]
}

func (f *follower) record(doc int) *record { return f.records[f.places[doc]] }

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
func (p *pairing) take(r *record, which int) (doc int32, found bool) {
	// The usual case compares addresses only: looking into every record would take far longer.
	if len(p.records) > 0 && p.records[0] == r {
		return p.advanceTo(r)
	}
	if !r.indexed[which].Load() {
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
