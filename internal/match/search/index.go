// Package search ranks short documents against a query in a person's own words.
//
// The ranking is BM25 over English stems and single characters of Chinese,
// Japanese, Korean and Thai. Adjacent terms earn a bonus, and a word also matches
// its likely misspellings and completions at a discount. Any text is a valid
// query.
package search

import (
	"slices"
	"strings"
)

// A Document is the searchable text of one item.
type Document struct {
	// Label names the item. A match here outweighs one in the body.
	Label string
	Body  string
}

// An Index holds documents under the numbers that Add gives them. The zero value
// is empty. It is not safe for concurrent use, not even by searches.
type Index struct {
	terms map[string]*term
	// words leads from a word as it was written to its term.
	words      map[string]*term
	vocabulary vocabulary

	// lengths has the number of terms in each document, or removed.
	lengths     []int32
	live        int
	totalLength int

	scratch scratch
}

const removed = -1

// A term lists where a stem or character occurs, by document and then position.
type term struct {
	postings []posting
	stop     bool
}

// A posting packs a document's number and a position in it, so that the place
// after p is p+1.
type posting uint64

// bodyStart is the first position of a body. Lower ones are in the label.
const bodyStart = 1 << 31

func (p posting) doc() int      { return int(p >> 32) }
func (p posting) inLabel() bool { return p&bodyStart == 0 }

// Add indexes a document. Numbers count up from 0 and are never reused.
func (x *Index) Add(d Document) int {
	if x.terms == nil {
		x.terms, x.words = map[string]*term{}, map[string]*term{}
	}
	doc := len(x.lengths)
	length := x.addField(d.Label, posting(doc)<<32) + x.addField(d.Body, posting(doc)<<32|bodyStart)
	x.lengths = append(x.lengths, int32(length))
	x.live++
	x.totalLength += length
	return doc
}

func (x *Index) addField(text string, start posting) (length int) {
	tokenize(text, func(t token) {
		term := x.termFor(t)
		term.postings = append(term.postings, start+posting(length))
		// Stop words take up no room, so the words around them are adjacent.
		if !term.stop && !t.whole {
			length++
		}
	})
	return length
}

func (x *Index) termFor(t token) *term {
	if known := x.words[t.text]; known != nil {
		return known
	}
	// A copy, so that the index does not hold on to the whole text.
	word := strings.Clone(t.text)
	name, stop := termName(word, t.script)
	found := x.terms[name]
	if found == nil {
		found = &term{stop: stop}
		x.terms[name] = found
	}
	x.words[word] = found
	if t.script == spaced && !stop {
		x.vocabulary.add(word)
	}
	return found
}

// termName returns the name of a token's term. A stop word's is set apart, or
// "us" would swallow the stem of "used".
func termName(text string, s script) (name string, stop bool) {
	switch {
	case s != spaced:
		return text, false
	case stopWords[text]:
		return " " + text, true
	}
	return stem(text), false
}

// Remove drops a document from all results and statistics. Its postings stay, so
// the owner should start a new index once Wasteful reports true.
func (x *Index) Remove(doc int) {
	x.totalLength -= int(x.lengths[doc])
	x.lengths[doc] = removed
	x.live--
}

// Wasteful reports whether most of the index is removed documents.
func (x *Index) Wasteful() bool { return len(x.lengths) > 2*x.live+256 }

// occurs reports whether any document that has not been removed has a term.
func (x *Index) occurs(t *term) bool {
	return t != nil && slices.ContainsFunc(t.postings, func(p posting) bool { return x.lengths[p.doc()] != removed })
}
