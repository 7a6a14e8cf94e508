package likeness

import (
	"math"
	"slices"

	"mcp-memory/internal/base/lazy"
)

// A document's clarity is its cosine with the prompt, plus these times the roots of the rare
// words and of the word pairs that they share. docs/quality.md has the measurements.
const (
	rareWordsWeight = 0.29
	wordPairsWeight = 0.12
	// lengthPenalty is times the logarithm of the prompt's length. A long one shares some words by chance.
	lengthPenalty = 0.07
	// forbiddenBonus is for a prompt that names what a document says not to use.
	forbiddenBonus = 0.25
	// innerPenalty is for a sentence in the middle of a prompt: one of many may match by chance.
	innerPenalty = 0.05
	// minClarity is the least that is worth showing unasked, and maxBehind how far a
	// document may be behind the best.
	minClarity = 0.46
	maxBehind  = 0.14
	// foreignWeight is how much Chinese in a prompt counts against a document that has none.
	foreignWeight = 0.15
	// maxSentences is how many are tried from each end of a prompt.
	maxSentences = 20
)

// evidenceOf says how much of a rare word each kind of token proves. A pair of characters that
// two texts share is more often a word than one that they do not.
var evidenceOf = [...]float64{word: 1, number: 0.8, pair: 0.72, whole: 0.8, filler: 0, mark: 0}

// ForPrompt returns the eligible documents that have something in common with a prompt, best
// first. The first few, often none, match so clearly that they are worth showing unasked.
func (x *Index) ForPrompt(prompt string, eligible func(doc int) bool) (matches []Match, sure int) {
	prompt = Gist(prompt)
	best := map[int]float64{}
	try := func(text string, penalty float64) {
		tokens := subjectOf(text)
		if !slices.ContainsFunc(tokens, isSubject) {
			return
		}
		q := x.newQuery(tokens)
		for _, m := range x.closest(q.vector, eligible) {
			best[m.Doc] = max(best[m.Doc], x.clarity(q, m)-penalty)
		}
	}
	try(prompt, 0)
	// A question must not drown in what is pasted around it.
	parts := sentences(prompt)
	for i, sentence := range parts {
		switch fromEnd := min(i, len(parts)-1-i); {
		case len(parts) == 1:
		case fromEnd == 0:
			try(sentence, 0)
		case fromEnd < maxSentences:
			try(sentence, innerPenalty)
		}
	}
	for doc, score := range best {
		matches = append(matches, Match{doc, score})
	}
	slices.SortFunc(matches, byScore)
	for sure < len(matches) && matches[sure].Score >= max(minClarity, matches[0].Score-maxBehind) {
		sure++
	}
	return matches, sure
}

// A query is a text that is not in the index.
type query struct {
	vector
	tokens []token
	// foreignLength is its length for a document without Chinese, which could never match that.
	foreignLength float64
}

func (x *Index) newQuery(tokens []token) query {
	q, seen := query{vector: vector{weights: map[int32]float64{}}, tokens: tokens}, map[uint64]bool{}
	var spaced, unspaced float64
	for _, t := range tokens {
		if seen[t.hash] {
			continue
		}
		seen[t.hash] = true
		weight := x.worth(t)
		if id, known := x.lookUp(t); known && weight > 0 {
			q.weights[id] = weight
		}
		if t.kind == pair {
			unspaced += weight * weight
		} else {
			spaced += weight * weight
		}
	}
	q.length, q.foreignLength = math.Sqrt(spaced+unspaced), math.Sqrt(spaced+foreignWeight*unspaced)
	return q
}

func (x *Index) clarity(q query, m Match) float64 {
	cosine, rareWords := m.Score*q.length/q.foreignLength, 0.0
	for _, p := range x.postingsOf(m.Doc) {
		kind := x.terms[p.term].kind
		if kind == pair {
			cosine = m.Score
		}
		if weight, isShared := q.weights[p.term]; isShared {
			rarity := weight / kindWeights[kind]
			rareWords += evidenceOf[kind] * rarity * rarity * rarity
		}
	}
	clarity := cosine + rareWordsWeight*math.Sqrt(rareWords) + wordPairsWeight*math.Sqrt(x.sharedPairs(q, m.Doc))
	if x.forbids(m.Doc, q) {
		clarity += forbiddenBonus
	}
	return clarity - lengthPenalty*math.Log(1+q.length*q.length)
}

// ban matches the word that a text says not to use: "no testify", "never use moment", "不要用 lodash".
var ban = lazy.Regexp(`(?i)(?:[(,;:] ?no|\b(?:never|don't|do not) (?:use|add|import|install)|\bavoid|` +
	`(?:不要|别|禁止|不许|不准)(?:再?使?用|引入)?)[ \x60]*([a-z][\w-]+)`)

// forbids reports whether a document bans a rare word that a query has.
func (x *Index) forbids(doc int, q query) bool {
	for _, match := range ban().FindAllStringSubmatch(x.docs[doc].body, -1) {
		banned := scan(match[1])
		if len(banned) > 0 && x.worth(banned[0]) > everydayWeight && hasRun(q.tokens, banned) {
			return true
		}
	}
	return false
}

// sharedPairs is the worth of the adjacent words of a query that are adjacent in a document too.
func (x *Index) sharedPairs(q query, doc int) (worth float64) {
	inDoc := map[[2]token]bool{}
	for _, two := range adjacent(scan(x.docs[doc].label + "\n" + x.docs[doc].body)) {
		inDoc[two] = true
	}
	for _, two := range adjacent(q.tokens) {
		if inDoc[two] {
			inDoc[two] = false
			worth += (x.worth(two[0]) + x.worth(two[1])) / 2
		}
	}
	return worth
}

// adjacent returns each two words that follow each other in a phrase.
func adjacent(tokens []token) (pairs [][2]token) {
	var previous token
	for _, t := range tokens {
		if t.kind == whole {
			continue
		}
		follows := !t.apart && previous != token{}
		t.apart = false
		if follows {
			pairs = append(pairs, [2]token{previous, t})
		}
		previous = t
	}
	return pairs
}
