package search

import "math"

// The parameters of BM25. Memories are short and say a thing once, so repetition
// and length matter less than in the usual settings.
const (
	k1 = 0.8
	b  = 0.5
	// labelWeight is how many mentions in the body one in the label is worth.
	labelWeight = 3
	// coordination is the bonus for having all of the query, as a share of the score.
	coordination = 1.1
)

// A Hit is a document that matches a query.
type Hit struct {
	Doc   int
	Score float64
	// Coverage is the share of the query that the document has, from 0 to 1.
	// Rare terms are a larger share than common ones.
	Coverage float64
}

// Results are the matches of one query.
type Results struct {
	// Hits are in no order, and valid until the index is next used.
	Hits []Hit

	index   *Index
	clauses []clause
}

// scratch is the memory that one search leaves to the next.
type scratch struct {
	hits []Hit
	// slots has each document's place in hits, plus one.
	slots  []int32
	counts []count
	// best and touched hold what each document earns from the current clause.
	best    []float32
	touched []int32
}

// Search returns every document that matches some part of the query.
func (x *Index) Search(query string) Results {
	s := &x.scratch
	for _, hit := range s.hits {
		s.slots[hit.Doc] = 0
	}
	s.hits = s.hits[:0]
	s.slots = append(s.slots, make([]int32, len(x.lengths)-len(s.slots))...)
	s.best = append(s.best, make([]float32, len(x.lengths)-len(s.best))...)

	clauses := x.parse(query)
	total := 0.0
	for _, c := range clauses {
		total += x.score(c)
	}
	for i := range s.hits {
		s.hits[i].Coverage /= total
		s.hits[i].Score *= 1 + coordination*s.hits[i].Coverage
	}
	return Results{Hits: s.hits, index: x, clauses: clauses}
}

// score adds one clause to the hits, and returns its share of the query.
func (x *Index) score(c clause) (share float64) {
	s := &x.scratch
	counts := x.count(c.terms)
	rarity := x.rarity(len(counts))
	x.offer(counts, rarity)
	exact := len(s.touched)
	for _, v := range c.variants {
		// A variant never counts as rarer than the word it stands in for.
		counts := x.count([]*term{v.term})
		x.offer(counts, v.weight*min(rarity, x.rarity(len(counts))))
	}
	if !c.bonus {
		share = c.weight * min(rarity, x.rarity(1))
	}
	for i, doc := range s.touched {
		hit := s.hit(doc)
		hit.Score += c.weight * float64(s.best[doc])
		if i < exact {
			hit.Coverage += share
		} else {
			hit.Coverage += share / 2
		}
		s.best[doc] = 0
	}
	s.touched = s.touched[:0]
	return share
}

// hit returns a document's hit, which is valid until the next call.
func (s *scratch) hit(doc int32) *Hit {
	if s.slots[doc] == 0 {
		s.hits = append(s.hits, Hit{Doc: int(doc)})
		s.slots[doc] = int32(len(s.hits))
	}
	return &s.hits[s.slots[doc]-1]
}

// offer scores the documents that have a term. Each keeps its best offer.
func (x *Index) offer(counts []count, weight float64) {
	s := &x.scratch
	perTerm := k1 * b * float64(x.live) / float64(max(x.totalLength, 1))
	for _, c := range counts {
		times := float64(c.times)
		score := weight * times * (k1 + 1) / (times + k1*(1-b) + perTerm*float64(x.lengths[c.doc]))
		if s.best[c.doc] == 0 {
			s.touched = append(s.touched, c.doc)
		}
		s.best[c.doc] = max(s.best[c.doc], float32(score))
	}
}

// rarity is the inverse document frequency of a term that n documents have.
func (x *Index) rarity(n int) float64 {
	return math.Log(1 + (float64(x.live-n)+0.5)/(float64(n)+0.5))
}
