package likeness

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// kindWeights say how much of a word each kind of token is.
var kindWeights = [...]float64{word: 1, number: 0.8, pair: 0.45, whole: 0.8, filler: 0, mark: 0}

// A term counts once, and this much more for being in the label and for each repetition.
const (
	labelBonus  = 0.4
	repeatBonus = 0.5
)

const everydayWeight = 0.6

// rarity is the weight of a term that some documents have. It is smoothed, as if there were
// some more documents: in a small vault no shared word would otherwise be rare.
func (x *Index) rarity(docs int32) float64 {
	const supposed = 30
	return math.Log(float64(x.live+supposed) / (float64(docs) + 0.5))
}

// worth is 1 for a word that at most one document has, and less for a commoner one.
func (x *Index) worth(t token) float64 {
	docs := int32(1)
	if id, known := x.lookUp(t); known {
		docs = x.terms[id].docs
	}
	worth := kindWeights[t.kind] * x.rarity(docs) / x.rarity(1)
	if everyday[t.hash] {
		worth *= everydayWeight
	}
	return worth
}

func (x *Index) lookUp(t token) (id int32, known bool) {
	id, known = x.byHash[t.hash]
	return id, known && x.terms[id].docs > 0
}

func (x *Index) weight(p posting) float64 {
	times := 1 + repeatBonus*float64(max(p.inBody, 1)-1)
	if p.inLabel {
		times += labelBonus
	}
	t := x.terms[p.term]
	return times * kindWeights[t.kind] * x.rarity(t.docs)
}

// A Match is a document with its score.
type Match struct {
	Doc   int
	Score float64
}

func byScore(a, b Match) int { return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.Doc, a.Doc)) }

// A vector is the weights of a text's terms.
type vector struct {
	weights map[int32]float64
	length  float64
}

func (x *Index) vectorOf(doc int) vector {
	v := vector{weights: map[int32]float64{}}
	for _, p := range x.postingsOf(doc) {
		weight := x.weight(p)
		v.weights[p.term], v.length = weight, v.length+weight*weight
	}
	v.length = math.Sqrt(v.length)
	return v
}

const (
	// commonest is how many documents a term may have and still lead to candidates. It keeps
	// the cost of a call the same in a vault of any size.
	commonest = 64
	// shortlist is how many candidates are compared in full.
	shortlist = 12
	// sameMark is the score of a document that shares a mark.
	sameMark = 2
)

// closest returns the eligible documents that are most like a vector, by cosine.
func (x *Index) closest(v vector, eligible func(doc int) bool) []Match {
	matches := x.candidates(v, eligible)
	for i, m := range matches {
		matches[i].Score = x.cosine(m.Doc, v)
	}
	slices.SortFunc(matches, byScore)
	return matches
}

// candidates picks the documents that have most of a vector's rarer terms.
func (x *Index) candidates(v vector, eligible func(doc int) bool) (best []Match) {
	shared := map[int32]float64{}
	// A sum of floats depends on their order.
	for _, id := range slices.Sorted(maps.Keys(v.weights)) {
		t, gain := x.terms[id], v.weights[id]*v.weights[id]
		if t.kind == mark {
			gain = 1e9
		} else if t.docs > commonest {
			continue
		}
		for at, left := t.last, commonest; at != none && left > 0; at = x.postings[at].previous {
			if doc := x.postings[at].doc; !x.docs[doc].removed {
				shared[doc], left = shared[doc]+gain, left-1
			}
		}
	}
	for doc, score := range shared {
		m := Match{int(doc), score}
		if (len(best) < shortlist || byScore(m, best[shortlist-1]) < 0) && eligible(m.Doc) {
			at, _ := slices.BinarySearchFunc(best, m, byScore)
			best = slices.Insert(best[:min(len(best), shortlist-1)], at, m)
		}
	}
	return best
}

func (x *Index) cosine(doc int, v vector) float64 {
	var dot, squares float64
	sharesWord := false
	for _, p := range x.postingsOf(doc) {
		other, isShared := v.weights[p.term]
		if isShared && x.terms[p.term].kind == mark {
			return sameMark
		}
		weight := x.weight(p)
		dot += weight * other
		squares += weight * weight
		sharesWord = sharesWord || isShared && x.terms[p.term].kind != number
	}
	if !sharesWord {
		return 0 // A number alone does not make bug-1 and todo-1 alike.
	}
	return dot / (v.length * math.Sqrt(squares))
}
