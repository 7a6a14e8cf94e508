package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// FirstSentence returns the first sentence of some Markdown's prose, on one line. Code, tables and diagrams
// are passed over. Without any prose it returns the first heading, or "".
func FirstSentence(markdown string) string {
	const longest = 200
	var heading, paragraph string
	fenced := false
	for line := range strings.Lines(markdown) {
		trimmed := strings.TrimSpace(line)
		isFence := strings.HasPrefix(trimmed, "```") || strings.HasPrefix(trimmed, "~~~")
		fenced = fenced != isFence
		title := strings.TrimLeft(trimmed, "#")
		isHeading := title != trimmed && strings.HasPrefix(title, " ")
		item, isItem := cutBullet(trimmed)
		isCode := fenced || isFence || paragraph == "" && !isItem && strings.HasPrefix(line, "    ")
		switch isProse := !isCode && !isHeading && looksLikeProse(item); {
		case paragraph != "" && (!isProse || len(paragraph) > 4*longest):
			return Cut(sentenceOf(paragraph), longest)
		case paragraph != "" && isItem && !strings.HasSuffix(paragraph, ":") && !strings.HasSuffix(paragraph, "："):
			return Cut(sentenceOf(paragraph), longest)
		case isProse:
			paragraph = strings.TrimSpace(paragraph + " " + item)
		case isHeading && !isCode && heading == "":
			heading = title
		}
	}
	if paragraph == "" {
		return Cut(OneLine(heading), longest)
	}
	return Cut(sentenceOf(paragraph), longest)
}

func cutBullet(line string) (rest string, found bool) {
	marker, rest, _ := strings.Cut(line, " ")
	isNumber := len(marker) > 1 && strings.TrimLeft(marker, "0123456789") == "."
	if isNumber || marker == "-" || marker == "*" || marker == "+" || marker == ">" {
		return strings.TrimSpace(rest), true
	}
	return line, false
}

// looksLikeProse is false for a row of a table, a line of a diagram, a picture and a comment.
func looksLikeProse(line string) bool {
	isDrawing := func(r rune) bool { return '─' <= r && r <= '▟' }
	for _, start := range []string{"|", "+-", "<!--", "![", "[![", "{"} {
		if strings.HasPrefix(line, start) {
			return false
		}
	}
	return strings.ContainsFunc(line, unicode.IsLetter) && !strings.ContainsFunc(line, isDrawing) &&
		strings.Count(line, " | ") < 2
}

// sentenceOf returns a paragraph's first sentence. A very short one, such as "Note.", takes the next along.
func sentenceOf(paragraph string) string {
	const shortest = 12
	paragraph = OneLine(paragraph)
	inCode := false
	for at, r := range paragraph {
		inCode = inCode != (r == '`')
		end := at + utf8.RuneLen(r)
		ends := strings.ContainsRune("。！？", r) || strings.ContainsRune(".!?", r) &&
			strings.HasPrefix(paragraph[end:], " ") && !isAbbreviated(paragraph[:end])
		if ends && !inCode && at >= shortest {
			return paragraph[:end]
		}
	}
	return paragraph
}

func isAbbreviated(s string) bool {
	last := strings.TrimLeft(s[strings.LastIndexByte(s, ' ')+1:], "(")
	return last == "e.g." || last == "i.e." || last == "vs." || strings.HasSuffix(last, "..")
}

// Words are the distinct words of a text, in lower case. Chinese counts in pairs of characters.
type Words map[string]bool

// WordsOf returns those of a text.
func WordsOf(s string) Words {
	words := Words{}
	isGap := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for word := range strings.FieldsFuncSeq(strings.ToLower(s), isGap) {
		letters := []rune(word)
		if len(letters) < 2 || !strings.ContainsFunc(word, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
			words[word] = true
			continue
		}
		for i := range letters[1:] {
			words[string(letters[i:i+2])] = true
		}
	}
	return words
}

// ShareIn returns the part of the words, from 0 to 1, that another text has too.
func (w Words) ShareIn(other Words) float64 {
	missing := 0
	for word := range w {
		if !other[word] {
			missing++
		}
	}
	return 1 - float64(missing)/float64(max(len(w), 1))
}

// Likeness is the smaller of the two texts' shares in each other.
func (w Words) Likeness(other Words) float64 { return min(w.ShareIn(other), other.ShareIn(w)) }
