// Package likeness finds the stored texts that are about the same thing as another: an
// entry's look-alikes, and what clearly bears on a prompt or an error.
//
// A search is asked for, and shows its best however poor. These are shown unasked, so the
// question is whether any is good enough. It is answered from shared words, weighted by rarity.
package likeness

import (
	"slices"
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
	byMark map[string]int32
	terms  []term
	// postings lie document by document, and each leads to the one before it of its term.
	postings []posting
	docs     []doc
	live     int
	logSize  float64

	scanner scanner
	scratch scratch
}

type term struct {
	// docs counts the live documents that have it.
	docs int32
	// last is its latest posting, or none.
	last int32
	kind kind
}

const none = -1

type posting struct {
	doc, previous int32
	// packed has the term's number in its high bits. Of the low three, two count it in the body and one in the label.
	packed uint32
}

const (
	bodyMask  = 0b011
	labelBit  = 0b100
	termShift = 3
)

func (p posting) term() int32   { return int32(p.packed >> termShift) }
func (p posting) inBody() int   { return int(p.packed & bodyMask) }
func (p posting) inLabel() bool { return p.packed&labelBit != 0 }

type doc struct {
	start, end  int32
	removed     bool
	label, body string
}

// Grow makes room for some documents with so many bytes of text, which is far cheaper than
// growing by steps.
func (x *Index) Grow(docs, bytes int) {
	const bytesPerPosting, postingsPerTerm = 6, 16
	postings := bytes / bytesPerPosting
	x.docs, x.postings = slices.Grow(x.docs, docs), slices.Grow(x.postings, postings)
	if x.byHash == nil {
		terms := docs + postings/postingsPerTerm
		x.byHash, x.terms = make(map[uint64]int32, terms), make([]term, 0, terms+2*docs)
		x.byMark = make(map[string]int32, 2*docs)
	}
}

// Add indexes a document. Numbers count up from 0 and are never reused.
func (x *Index) Add(d Document) int {
	start := int32(len(x.postings))
	for _, t := range x.scanner.scan(d.Label) {
		x.post(termIn(x, &x.byHash, t.hash, t.kind), start).packed |= labelBit
	}
	for _, t := range x.scanner.scan(d.Body) {
		if p := x.post(termIn(x, &x.byHash, t.hash, t.kind), start); p.inBody() < bodyMask {
			p.packed++
		}
	}
	for _, text := range d.Marks {
		x.post(termIn(x, &x.byMark, text, mark), start)
	}
	x.docs = append(x.docs, doc{start: start, end: int32(len(x.postings)), label: d.Label, body: d.Body})
	x.resize(1)
	return len(x.docs) - 1
}

// termIn returns the number of the term that one of the index's maps has for a key. It adds one that is new.
func termIn[K comparable](x *Index, numbers *map[K]int32, key K, k kind) int32 {
	id, known := (*numbers)[key]
	if !known {
		if *numbers == nil {
			*numbers = map[K]int32{}
		}
		id = int32(len(x.terms))
		(*numbers)[key] = id
		x.terms = append(x.terms, term{last: none, kind: k})
	}
	return id
}

// post returns a term's posting in the document whose postings begin at start.
func (x *Index) post(id, start int32) *posting {
	found := &x.terms[id]
	if found.last < start {
		x.postings = append(x.postings, posting{
			doc: int32(len(x.docs)), previous: found.last, packed: uint32(id) << termShift,
		})
		found.last = int32(len(x.postings) - 1)
		found.docs++
	}
	return &x.postings[found.last]
}

// Remove drops a document from all results and counts. Its postings stay, so the owner
// should start a new index once Wasteful reports true.
func (x *Index) Remove(doc int) {
	for _, p := range x.postingsOf(doc) {
		x.terms[p.term()].docs--
	}
	x.docs[doc].removed, x.docs[doc].label, x.docs[doc].body = true, "", ""
	x.resize(-1)
}

// Wasteful reports whether most of the index is removed documents.
func (x *Index) Wasteful() bool { return len(x.docs) > 2*x.live+256 }

func (x *Index) postingsOf(doc int) []posting { return x.postings[x.docs[doc].start:x.docs[doc].end] }
