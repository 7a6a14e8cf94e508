package likeness

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zeebo/xxh3"
)

// A token stands for a word's stem or, in a script without spaces, for two characters in a row.
type token struct {
	hash uint64
	kind kind
	// apart means that more than a space, a dash or a stop word lies before it.
	apart bool
}

type kind uint8

const (
	word kind = iota
	number
	// pair is two characters of a script without spaces. Half of all pairs straddle two words.
	pair
	// whole is an identifier, which has come in parts too.
	whole
	// filler is a stop word or a letter, which counts only as a part of a phrase.
	filler
	// mark stands for an exact text, and is no word.
	mark
)

// A class is what a character is to the scanner.
type class uint8

const (
	other class = iota
	blank
	lower
	upper
	digit
	unspaced
)

func classOf(r rune) class {
	switch {
	case 'a' <= r && r <= 'z':
		return lower
	case '0' <= r && r <= '9':
		return digit
	case r == ' ', r < utf8.RuneSelf && strings.ContainsRune("-_.'\"`:/", r):
		return blank
	case 0x4E00 <= r && r <= 0x9FFF:
		if isParticle(r) {
			return other
		}
		return unspaced
	case 0x3040 <= r && r <= 0x309F: // Hiragana is mostly grammar.
		return other
	case r >= 0xE00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Katakana, unicode.Hangul, unicode.Thai)):
		return unspaced
	case unicode.IsUpper(r):
		return upper
	case unicode.IsLetter(r) || unicode.IsMark(r):
		return lower
	}
	return other
}

// scan returns the tokens of s.
func scan(s string) []token { return new(scanner).scan(s) }

// A scanner turns text into tokens in one pass. It is cruder than a search's, and some ten
// times as fast, since a hook has it read a whole vault.
type scanner struct {
	// fillers keeps the words that are otherwise left out.
	fillers bool

	tokens []token
	apart  bool
	// letters are those of the word in progress, in lower case.
	letters []byte
	// afterDot means that a dot came right before it.
	afterDot bool
	// identifier hashes the parts that have come since the last space, and parts counts them.
	identifier uint64
	parts      int
}

// scan returns the tokens of s, which are valid until the next call.
func (sc *scanner) scan(s string) []token {
	sc.tokens, sc.apart = sc.tokens[:0], true
	previous, previousRune := other, rune(0)
	for i, r := range s {
		// Most characters only continue a word.
		if previous == lower && 'a' <= r && r <= 'z' {
			sc.letters = append(sc.letters, byte(r))
			continue
		}
		if 0xFF01 <= r && r <= 0xFF5E { // Full-width forms.
			r -= 0xFF01 - '!'
		}
		current := classOf(r)
		if len(sc.letters) > 0 && (current != previous || current == upper) && endsWord(previous, current, s[i:]) {
			sc.endWord(previous == digit)
		}
		switch current {
		case lower, digit:
			sc.letters = utf8.AppendRune(sc.letters, r)
		case upper:
			sc.letters = utf8.AppendRune(sc.letters, unicode.ToLower(r))
		default:
			if r != '_' {
				sc.endIdentifier()
			}
			if current == unspaced && previous == unspaced {
				sc.emit(hashPair(previousRune, r), pair)
			}
			sc.afterDot = r == '.'
			sc.apart = sc.apart || current == other
		}
		previous, previousRune = current, r
	}
	if len(sc.letters) > 0 {
		sc.endWord(previous == digit)
	}
	sc.endIdentifier()
	return sc.tokens
}

// endsWord splits getUser, HTTPServer and utf8, but not Word or URLs.
func endsWord(previous, current class, rest string) bool {
	switch {
	case previous == upper && current == lower:
		return false
	case previous == upper && current == upper:
		return len(rest) > 2 && classOf(rune(rest[1])) == lower && classOf(rune(rest[2])) == lower &&
			rest[0] < utf8.RuneSelf
	}
	return true
}

func (sc *scanner) endWord(isNumber bool) {
	letters := sc.letters
	sc.letters = letters[:0]
	exact := xxh3.Hash(letters)
	sc.identifier = sc.identifier*prime ^ exact
	sc.parts++
	switch {
	case isNumber:
		sc.emit(exact, number)
	case sc.afterDot && extensions[exact]:
	case len(letters) > 1 && !stopWords[exact]:
		if short := stem(letters); len(short) < len(letters) {
			exact = xxh3.Hash(short)
		}
		sc.emit(exact, word)
	case sc.fillers:
		sc.emit(exact, filler)
	}
}

func (sc *scanner) endIdentifier() {
	if sc.parts > 1 {
		sc.tokens = append(sc.tokens, token{hash: sc.identifier, kind: whole})
	}
	sc.identifier, sc.parts = 0, 0
}

func (sc *scanner) emit(hash uint64, k kind) {
	sc.tokens = append(sc.tokens, token{hash, k, sc.apart})
	sc.apart = false
}

// prime mixes hashes. Words are known by theirs, which at 64 bits do not collide by chance.
const prime = 1099511628211

func hashPair(a, b rune) uint64 { return (uint64(a)<<32 | uint64(b)) * prime }

// hasRun reports whether some tokens have others in a row.
func hasRun(tokens, run []token) bool {
	for at := range max(len(tokens)-len(run)+1, 0) {
		if slices.EqualFunc(tokens[at:at+len(run)], run, func(a, b token) bool { return a.hash == b.hash }) {
			return true
		}
	}
	return false
}
