// Package likeness finds the stored texts that are about the same thing as another: an
// entry's look-alikes, and what clearly bears on a prompt or an error.
//
// A search shows its best hits however poor they are. These matches are shown unasked, so each
// must pass a threshold. They are scored by shared words, weighted by rarity.
package likeness

import (
	"slices"

	"github.com/zeebo/xxh3"
)

// A Document is the text of one entry.
type Document struct {
	// Label names the subject, so its words count for more than the body's.
	Label string
	Body  string
	// Marks are exact texts. Documents that share one are alike, whatever their words.
	Marks []string
}

// An Index holds documents under the numbers that Add gives them. The zero value is
// empty. It is not safe for concurrent use.
type Index struct {
	byHash map[uint64]int32
	terms  []term
	// postings are in the order of their documents, and those of one term form a linked list. A slice
	// for each term would make a hook, which indexes a whole vault, about a fifth slower.
	postings []posting
	docs     []doc
	live     int

	scanner scanner
}

type term struct {
	// docs counts the live documents that have it.
	docs int32
	// last is its latest posting, or none.
	last int32
	kind kind
}

const none = -1

// A posting says how one document uses a term.
type posting struct {
	doc, term int32
	// previous is the term's posting before this one, or none.
	previous int32
	// inBody counts up to mostMentions.
	inBody  uint8
	inLabel bool
}

const mostMentions = 3

type doc struct {
	start, end  int32
	removed     bool
	label, body string
}

// Grow makes room for so many bytes of text. Growing by steps would take a tenth of a hook's time.
func (x *Index) Grow(bytes int) {
	const bytesPerPosting = 6
	x.postings = slices.Grow(x.postings, bytes/bytesPerPosting)
}

// Add indexes a document. Numbers count up from 0 and are never reused.
func (x *Index) Add(d Document) int {
	if x.byHash == nil {
		x.byHash = map[uint64]int32{}
	}
	start := int32(len(x.postings))
	for _, t := range x.scanner.scan(d.Label) {
		x.post(t, start).inLabel = true
	}
	for _, t := range x.scanner.scan(d.Body) {
		p := x.post(t, start)
		p.inBody = min(p.inBody+1, mostMentions)
	}
	for _, text := range d.Marks {
		x.post(token{hash: ^xxh3.HashString(text), kind: mark}, start) // Inverted, so that it is no word.
	}
	x.docs = append(x.docs, doc{start: start, end: int32(len(x.postings)), label: d.Label, body: d.Body})
	x.live++
	return len(x.docs) - 1
}

// post returns a token's posting in the document whose postings begin at start. It adds one that is missing.
func (x *Index) post(t token, start int32) *posting {
	id, known := x.byHash[t.hash]
	if !known {
		id = int32(len(x.terms))
		x.byHash[t.hash], x.terms = id, append(x.terms, term{last: none, kind: t.kind})
	}
	found := &x.terms[id]
	if found.last < start {
		x.postings = append(x.postings, posting{doc: int32(len(x.docs)), term: id, previous: found.last})
		found.last = int32(len(x.postings) - 1)
		found.docs++
	}
	return &x.postings[found.last]
}

// Remove drops a document from all results and counts. Its postings stay, so the owner
// should start a new index once Wasteful reports true.
func (x *Index) Remove(doc int) {
	for _, p := range x.postingsOf(doc) {
		x.terms[p.term].docs--
	}
	x.docs[doc].removed, x.docs[doc].label, x.docs[doc].body = true, "", ""
	x.live--
}

// Wasteful reports whether most of the index is removed documents.
func (x *Index) Wasteful() bool { return len(x.docs) > 2*x.live+256 }

func (x *Index) postingsOf(doc int) []posting { return x.postings[x.docs[doc].start:x.docs[doc].end] }
