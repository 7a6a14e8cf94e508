package search

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/segment"
	"golang.org/x/text/unicode/norm"
)

// A script decides how tokens combine into a match. Text without spaces between
// its words is indexed one character at a time and matched in short runs.
type script uint8

const (
	spaced   script = iota // words, with stems
	han                    // each character means something
	hiragana               // mostly grammar
	katakana
	hangul
	thai // and its neighbours: Lao, Khmer and Myanmar
)

// A token is a word or, in a script without spaces, a character.
type token struct {
	// text is in lower case and has no accents.
	text   string
	script script
	// whole marks an identifier that follows as its parts.
	whole bool
	// joined marks a token that touches the one before it.
	joined bool
}

// tokenize passes each token of s to emit.
func tokenize(s string, emit func(token)) {
	// The segmenter stops at invalid UTF-8. NFKC folds full-width forms.
	s = norm.NFKC.String(strings.ToValidUTF8(s, " "))
	segments := segment.NewWordSegmenterDirect([]byte(s))
	joined := false
	for end := 0; segments.Segment(); {
		start := end
		end += len(segments.Bytes())
		first, _ := utf8.DecodeRuneInString(s[start:])
		isWord := scriptOf(first) != spaced || segments.Type() != segment.None
		if isWord {
			tokenizeSegment(s[start:end], s[end:], joined, emit)
		}
		joined = isWord
	}
}

// tokenizeSegment splits a segment by script. The segmenter keeps a Korean
// particle with the Latin word before it.
func tokenizeSegment(s, after string, joined bool, emit func(token)) {
	for ; s != ""; joined = true {
		first, n := utf8.DecodeRuneInString(s)
		kind := scriptOf(first)
		for n < len(s) {
			r, size := utf8.DecodeRuneInString(s[n:])
			if kind == spaced && scriptOf(r) != spaced || kind != spaced && !unicode.IsMark(r) {
				break
			}
			n += size
		}
		switch {
		case kind != spaced:
			emit(token{text: s[:n], script: kind, joined: joined})
		case n == len(s):
			tokenizeWord(s, after, emit)
		default:
			tokenizeWord(s[:n], "", emit)
		}
		s = s[n:]
	}
}

// tokenizeWord emits a word. An identifier comes whole and then in parts, so that
// getUserById, get_user_by_id and "user by id" meet.
func tokenizeWord(word, after string, emit func(token)) {
	if sign := languageSign(word, after); sign != "" {
		emit(token{text: fold(word) + sign})
		return
	}
	if i := strings.IndexAny(word, "'’"); i > 0 {
		word = withoutClitic(word, i)
	}
	parts := splitIdentifier(word)
	if len(parts) > 1 {
		if strings.Contains(word, ".") && strings.ContainsAny(word, "0123456789") {
			emit(token{text: fold(word), whole: true}) // 1.23 is not 12.3
		} else {
			emit(token{text: fold(strings.Join(parts, "")), whole: true})
		}
	}
	for _, part := range parts {
		emit(token{text: fold(part)})
	}
}

// languageSign returns the end of a name such as C++ or F#, which the segmenter
// takes for punctuation.
func languageSign(word, after string) string {
	switch {
	case len(word) > 1 || !unicode.IsLetter(rune(word[0])):
		return ""
	case strings.HasPrefix(after, "++"):
		return "++"
	case strings.HasPrefix(after, "#"):
		return "#"
	}
	return ""
}

// withoutClitic drops an English ending at the apostrophe at i: Ana's, we've.
func withoutClitic(word string, i int) string {
	switch strings.ToLower(strings.TrimLeft(word[i:], "'’")) {
	case "t":
		return "not"
	case "s", "d", "m", "re", "ve", "ll":
		return word[:i]
	}
	return word
}

// splitIdentifier returns the parts of word, which end at punctuation, at a change
// of case and between letters and digits.
func splitIdentifier(word string) (parts []string) {
	start, previous := 0, rune(0)
	cut := func(end, next int) {
		if end > start {
			parts = append(parts, word[start:end])
		}
		start = next
	}
	for i, r := range word {
		next := i + utf8.RuneLen(r)
		switch {
		case r >= utf8.RuneSelf && unicode.IsMark(r):
			continue
		case !unicode.IsLetter(r) && !unicode.IsNumber(r):
			cut(i, next)
		case unicode.IsDigit(r) != unicode.IsDigit(previous),
			unicode.IsUpper(r) && (unicode.IsLower(previous) || startsWord(word[next:])):
			cut(i, i)
		}
		previous = r
	}
	cut(len(word), 0)
	return parts
}

// startsWord tells the S of HTTPServer from the L of URLs by what follows it.
func startsWord(rest string) bool {
	return len(rest) >= 2 && unicode.IsLower(rune(rest[0])) && unicode.IsLower(rune(rest[1]))
}

// plainLetters spells the letters whose accent Unicode does not take apart.
var plainLetters = strings.NewReplacer("ß", "ss", "æ", "ae", "œ", "oe", "ø", "o", "ł", "l", "đ", "d",
	"ı", "i", "ς", "σ")

// fold removes case and accents.
func fold(word string) string {
	word = strings.ToLower(word)
	if utf8.RuneCountInString(word) == len(word) {
		return word
	}
	return plainLetters.Replace(strings.Map(func(r rune) rune {
		if 0x300 <= r && r <= 0x36F { // combining diacritical marks
			return -1
		}
		return r
	}, norm.NFD.String(word)))
}

func scriptOf(r rune) script {
	switch {
	case r < 0xE00:
		return spaced
	case unicode.Is(unicode.Han, r):
		return han
	case unicode.Is(unicode.Hiragana, r):
		return hiragana
	case unicode.Is(unicode.Katakana, r), r == 'ー':
		return katakana
	case unicode.Is(unicode.Hangul, r):
		return hangul
	case unicode.In(r, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
		return thai
	}
	return spaced
}
