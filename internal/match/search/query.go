package search

import (
	"slices"
	"strings"
)

// How much each kind of clause counts, where a word counts 1.
const (
	wordPairWeight = 0.3
	hanPairWeight  = 0.15
	particleWeight = 0.1
	wholeWeight    = 0.2
)

// A clause is one thing that a query looks for: a term, or several in a row.
type clause struct {
	// terms has nil for a term that the index lacks.
	terms    []*term
	variants []variant
	weight   float64
	// bonus marks a clause that only restates others, such as a pair of words.
	bonus bool
}

// parser turns a query into clauses, each once.
type parser struct {
	index   *Index
	clauses []clause
	seen    map[string]bool
}

func (x *Index) parse(query string) []clause {
	tokens := slices.DeleteFunc(tokensOf(questionWords.Replace(query)), func(t token) bool {
		return t.script == spaced && stopWords[t.text]
	})
	if len(tokens) == 0 {
		tokens = tokensOf(query)
	}
	p := parser{index: x, seen: map[string]bool{}}
	for _, t := range tokens {
		switch {
		case t.whole:
			p.add(clause{weight: wholeWeight, bonus: true}, t)
		case t.script == han && isParticle(t.text):
			p.add(clause{weight: particleWeight}, t)
		case t.script == han, t.script == spaced:
			p.add(clause{weight: 1}, t)
		}
	}
	tokens = slices.DeleteFunc(tokens, func(t token) bool { return t.whole })
	p.addPairs(tokens)
	p.addSyllables(tokens)
	return p.clauses
}

func tokensOf(s string) (tokens []token) {
	tokenize(s, func(t token) { tokens = append(tokens, t) })
	return tokens
}

func (p *parser) addPairs(tokens []token) {
	for i := 1; i < len(tokens); i++ {
		switch a, b := tokens[i-1], tokens[i]; {
		case a.script == spaced && b.script == spaced:
			p.add(clause{weight: wordPairWeight, bonus: true}, a, b)
			p.add(clause{weight: wholeWeight, bonus: true}, token{text: a.text + b.text, whole: true})
		case a.script == han || b.script == han:
			if b.joined || b.script == spaced {
				p.add(clause{weight: hanPairWeight, bonus: true}, a, b)
			}
		}
	}
}

// addSyllables covers the scripts in which a character is only a sound: it takes
// a run of them to mean something.
func (p *parser) addSyllables(tokens []token) {
	alone := len(p.clauses) == 0
	for len(tokens) > 0 {
		kind, n := tokens[0].script, 1
		for n < len(tokens) && tokens[n].script == kind && tokens[n].joined {
			n++
		}
		run, width := tokens[:n], min(n, 3)
		tokens = tokens[n:]
		switch {
		case kind == spaced, kind == han, kind == hiragana && n < 3 && (!alone || len(tokens) > 0):
			continue
		case kind == hangul:
			width = min(n, 2)
		}
		for i := 0; i+width <= n; i++ {
			p.add(clause{weight: 1}, run[i:i+width]...)
		}
	}
}

func (p *parser) add(c clause, tokens ...token) {
	names := make([]string, len(tokens))
	for i, t := range tokens {
		names[i], _ = termName(t.text, t.script)
		found := p.index.terms[names[i]]
		if !p.index.occurs(found) {
			found = nil
		}
		c.terms = append(c.terms, found)
	}
	key := strings.Join(names, " ")
	if p.seen[key] || c.bonus && len(c.terms) > 1 && !slices.ContainsFunc(c.terms, isUncommon) {
		return
	}
	p.seen[key] = true
	if t := tokens[0]; len(tokens) == 1 && t.script == spaced && !t.whole && !stopWords[t.text] {
		c.variants = p.index.variants(t.text, names[0], c.terms[0])
	}
	p.clauses = append(p.clauses, c)
}

// isUncommon tells the terms whose pairs are worth their time. Those of two very frequent
// terms take the longest to find, and add the least.
func isUncommon(t *term) bool { return t == nil || len(t.postings) < 2000 }
