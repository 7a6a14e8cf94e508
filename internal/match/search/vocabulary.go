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

const (
	// maxVariants bounds the work that a very short beginning can cause.
	maxVariants = 64
	// minRoot is the length from which a shared part says that two words are related.
	minRoot = 4
)

// A vocabulary lists the words that a query word may be compared with.
type vocabulary struct {
	words []string
	// letters has a bit set for each letter of the word at the same index. That rules out
	// almost every word without a look at it.
	letters []uint32
}

// A variant is a term that stands in for a query word.
type variant struct {
	term   *term
	weight float64
}

func (v *vocabulary) add(word string) {
	if isComparable(word) {
		v.words, v.letters = append(v.words, word), append(v.letters, letterSet(word))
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
func (x *Index) variants(typed, stem string, own *term) []variant {
	if !isComparable(typed) || own != nil && len(stem) < minRoot {
		return nil
	}
	found, v := variantSet{own: own}, &x.vocabulary
	if allowed := allowedTypos(typed); own == nil && allowed > 0 {
		typedSet := letterSet(typed)
		for i, set := range v.letters {
			if bits.OnesCount32(set^typedSet) <= 2*allowed && withinTypos(typed, v.words[i], allowed) {
				found.add(x.words[v.words[i]], typoWeight)
			}
		}
	}
	for n := minRoot + 1; n < len(typed); n++ {
		found.add(x.words[typed[:n]], relativeWeight)
		found.add(x.words[typed[len(typed)-n:]], compoundWeight)
	}

	root := typed
	if len(stem) >= minRoot && strings.HasPrefix(typed, stem) {
		root = stem
	}
	letters := letterSet(root)
	for i, set := range v.letters {
		if set&letters != letters {
			continue
		}
		switch w := v.words[i]; {
		case own == nil && strings.HasPrefix(w, typed):
			found.add(x.words[w], completionWeight)
		case len(root) < minRoot:
		case strings.HasPrefix(w, root):
			found.add(x.words[w], relativeWeight)
		case strings.Contains(w, root):
			found.add(x.words[w], compoundWeight)
		}
	}
	return found.all
}

// A variantSet keeps the best weight of each term.
type variantSet struct {
	own *term
	all []variant
}

func (s *variantSet) add(t *term, weight float64) {
	if t == nil || t == s.own || t.stop || len(s.all) == maxVariants {
		return
	}
	if at := slices.IndexFunc(s.all, func(v variant) bool { return v.term == t }); at >= 0 {
		s.all[at].weight = max(s.all[at].weight, weight)
	} else {
		s.all = append(s.all, variant{t, weight})
	}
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
