package avoid

import (
	"regexp"
	"strings"
	"unicode"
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

var closingQuotes = map[rune]string{'"': `"`, '\'': "'", '“': "”", '‘': "’", '「': "」"}

// fullStop matches one that ends a sentence, unlike those of "git add ." and "./...".
var fullStop = regexp.MustCompile(`([^\s./\\])\.$|[。；]$`)

// tokensOf splits at spaces. A comma after a word is a token by itself, and backticks do not count.
func tokensOf(line string) (tokens []token) {
	line = fullStop.ReplaceAllString(line, "$1")
	var t token
	end := func(more ...token) {
		if t.text != "" {
			tokens, t = append(tokens, t), token{}
		}
		tokens = append(tokens, more...)
	}
	skipTo := 0
	for at, r := range line {
		rest := line[min(at+len(string(r)), len(line)):]
		quoted, _, isClosed := strings.Cut(rest, closingQuotes[r])
		switch {
		case at < skipTo || r == '`':
		case closingQuotes[r] != "" && isClosed:
			t.text, t.quoted = t.text+quoted, t.quoted+quoted
			skipTo = len(line) - len(rest) + len(quoted) + len(closingQuotes[r])
		case r == ' ':
			end()
		case r == '，' || r == '、' || r == ',' && strings.HasPrefix(rest, " ") && !inBraces(line[:at]):
			end(token{text: ","})
		default:
			t.text += string(r)
		}
	}
	end()
	return tokens
}

func inBraces(before string) bool { return strings.Count(before, "{") > strings.Count(before, "}") }

func joined(tokens []token) string {
	texts := make([]string, len(tokens))
	for i, t := range tokens {
		texts[i] = t.text
	}
	return strings.Join(texts, " ")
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
