package search

import (
	"math/bits"
	"slices"
	"strings"
	"unicode"
)

// How much a near word counts, where the word itself counts 1.
const (
	typoWeight       = 0.7
	completionWeight = 0.7
	relativeWeight   = 0.7
	compoundWeight   = 0.4
)

// maxVariants bounds the work that a very short beginning can cause.
const maxVariants = 64

// A vocabulary lists the words that a query word may be compared with.
type vocabulary struct {
	// letters has a bit set for each letter of the word at the same index. It
	// rules out almost every word without looking at it.
	letters []uint32
	words   []word
}

type word struct {
	text string
	term *term
}

// A variant is a term that stands in for a query word.
type variant struct {
	term   *term
	weight float64
}

func (v *vocabulary) add(text string, t *term) {
	if isComparable(text) {
		v.letters = append(v.letters, letterSet(text))
		v.words = append(v.words, word{text, t})
	}
}

// isComparable leaves out numbers, where a near miss is simply another number.
func isComparable(text string) bool {
	return len(text) >= 3 && len(text) <= 48 && unicode.IsLetter([]rune(text)[0])
}

func letterSet(s string) (set uint32) {
	for _, r := range s {
		set |= 1 << (r % 32)
	}
	return set
}

// variants returns the terms near a query word. A word that the index has brings
// only its relatives, as "paint" brings "painter". One that it lacks may also be
// misspelled or unfinished.
func (v *vocabulary) variants(typed, stem string, own *term) []variant {
	if !isComparable(typed) || own != nil && len(stem) < 4 {
		return nil
	}
	root := typed
	if len(stem) >= 4 && strings.HasPrefix(typed, stem) {
		root = stem
	}
	allowed := 0
	if own == nil {
		allowed = allowedTypos(typed)
	}
	var found []variant
	typedSet, rootSet := letterSet(typed), letterSet(root)
	for i, set := range v.letters {
		if set&rootSet != rootSet && set&typedSet != set && bits.OnesCount32(set^typedSet) > 2*allowed {
			continue
		}
		w := v.words[i]
		weight := 0.0
		switch {
		case w.term == own:
		case own == nil && strings.HasPrefix(w.text, typed):
			weight = completionWeight
		case allowed > 0 && withinTypos(typed, w.text, allowed):
			weight = typoWeight
		case len(root) >= 4 && strings.HasPrefix(w.text, root), len(w.text) >= 5 && strings.HasPrefix(typed, w.text):
			weight = relativeWeight
		case len(root) >= 4 && strings.Contains(w.text, root), len(w.text) >= 5 && strings.HasSuffix(typed, w.text):
			weight = compoundWeight
		}
		if weight == 0 {
			continue
		}
		if at := slices.IndexFunc(found, func(f variant) bool { return f.term == w.term }); at >= 0 {
			found[at].weight = max(found[at].weight, weight)
		} else if found = append(found, variant{w.term, weight}); len(found) == maxVariants {
			break
		}
	}
	return found
}

// allowedTypos is low for short words, where one letter makes another word.
func allowedTypos(typed string) int {
	switch n := len([]rune(typed)); {
	case n < 4 || strings.ContainsFunc(typed, unicode.IsDigit):
		return 0
	case n < 9:
		return 1
	}
	return 2
}

// withinTypos reports whether at most n slips turn a into b. A slip adds, drops or
// changes a letter, or swaps two.
func withinTypos(a, b string, n int) bool {
	if max(len(a)-len(b), len(b)-len(a)) > 2*n {
		return false
	}
	// Changing a letter of a short word gives an unrelated word too often: cart, card.
	if len(a) < 6 && len(a) == len(b) && letterSet(a) != letterSet(b) || len(a) == 4 && len(b) < 4 {
		return false
	}
	return slipsAtMost([]rune(a), []rune(b), n)
}

func slipsAtMost(a, b []rune, n int) bool {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if len(a) == 0 || len(b) == 0 {
		return len(a)+len(b) <= n
	}
	return n > 0 && (slipsAtMost(a[1:], b, n-1) || slipsAtMost(a, b[1:], n-1) || slipsAtMost(a[1:], b[1:], n-1) ||
		len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] && slipsAtMost(a[2:], b[2:], n-1))
}
