package avoid

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"mcp-memory/internal/base/text"
)

// A token is one word of a pattern, as people type it or paste it from prose.
type token struct {
	// text is without its quotes, and quoted is the part that stood inside them.
	text, quoted string
}

// keyword is "" for a word that has quotes.
func (t token) keyword() string {
	if t.quoted != "" {
		return ""
	}
	return strings.ToLower(t.text)
}

// hasOperator reports whether the word has one of the shell's outside quotes, or a quote that is not closed.
func (t token) hasOperator() bool {
	return strings.ContainsAny(strings.Replace(t.text, t.quoted, "", 1), `|;&<>()"'；（）`)
}

// quotedIn returns what stands in the quotes that a text starts with, and their whole length. That is 0 without any.
func quotedIn(s string) (quoted string, length int) {
	for _, pair := range [...][2]string{{`"`, `"`}, {"'", "'"}, {"“", "”"}, {"‘", "’"}, {"「", "」"}} {
		if inside, isOpened := strings.CutPrefix(s, pair[0]); isOpened {
			if quoted, _, isClosed := strings.Cut(inside, pair[1]); isClosed {
				return quoted, len(pair[0] + quoted + pair[1])
			}
		}
	}
	return "", 0
}

// withoutFullStop takes off one that ends a sentence, unlike those of "git add ." and "./...".
func withoutFullStop(line string) string {
	line = strings.TrimRight(line, "。；")
	if rest, hasOne := strings.CutSuffix(line, "."); hasOne && strings.TrimRight(rest, ` ./\`) == rest {
		return rest
	}
	return line
}

// tokensOf splits at spaces. A comma after a word is a token by itself, and backticks do not count.
func tokensOf(line string) (tokens []token) {
	var t token
	end := func(more ...token) {
		if t.text != "" {
			tokens, t = append(tokens, t), token{}
		}
		tokens = append(tokens, more...)
	}
	for rest := withoutFullStop(line); rest != ""; {
		r, length := utf8.DecodeRuneInString(rest)
		switch quoted, quotesLength := quotedIn(rest); {
		case quotesLength > 0:
			t.text, t.quoted, length = t.text+quoted, t.quoted+quoted, quotesLength
		case r == ' ':
			end()
		case r == '，' || r == '、' || strings.HasPrefix(rest, ", ") && !closesBraces(rest):
			end(token{text: ","})
		case r != '`':
			if plain := strings.IndexFunc(rest, mayEndWord); plain != 0 {
				length = cmp.Or(max(plain, 0), len(rest))
			}
			t.text += rest[:length]
		}
		rest = rest[length:]
	}
	end()
	return tokens
}

func mayEndWord(r rune) bool { return r > unicode.MaxASCII || strings.ContainsRune(" ,`\"'", r) }

func closesBraces(rest string) bool { return strings.Count(rest, "}") > strings.Count(rest, "{") }

func joined(tokens []token) string {
	return strings.Join(text.Each(tokens, func(t token) string { return t.text }), " ")
}

func plainSpace(r rune) rune {
	if unicode.IsSpace(r) {
		return ' '
	}
	return r
}

// withPlainDashes undoes what an editor has made of an option's hyphens.
func withPlainDashes(word string) string {
	switch name := strings.TrimLeft(word, "—–"); {
	case name == word:
		return word
	case len(name) == 1:
		return "-" + name
	default:
		return "--" + name
	}
}
