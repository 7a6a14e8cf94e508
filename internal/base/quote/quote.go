// Package quote shows stored text to a model so that it cannot pass for the
// structure around it, and so that no credential or invisible text goes along.
package quote

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/lazy"
	"mcp-memory/internal/base/text"
)

// lookalikes start the lines that could be taken for a header, a rule, or the end of a
// host's wrapping.
var lookalikes = []string{
	"═", "# ", "## ", "</", "MEMORY (", "USER PROFILE", "TASK MEMORY", "RULES (", "FACTS (",
	"From the long-term memory",
}

var lineBreaks = strings.NewReplacer(
	"\r\n", "\n", "\r", "\n", "\v", "\n", "\f", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n",
)

// wrapper matches the start of a tag in which hosts and chat templates wrap text. Their
// names are few or have a dash or an underscore, which those of HTML lack.
var wrapper = lazy.Regexp(`(?i)^<(?:\||\s*/\s*(?:\w+[-_:][\w:-]+|` + roles + `)\s*>|` +
	`(?:system|system[-_]\w+|hook_context|task-notification)[\s>])`)

const roles = `system|user|assistant|human|developer|instructions|context`

// Lines returns stored text with a backslash in all that looks like structure.
func Lines(s string) string {
	lines := strings.Split(lineBreaks.Replace(defuseTags(guard.Redact(s))), "\n")
	for i, line := range lines {
		if looksLikeStructure(line) {
			lines[i] = `\` + line
		}
	}
	return strings.Join(lines, "\n")
}

func looksLikeStructure(line string) bool {
	if strings.HasPrefix(line, "- ") {
		return false
	}
	start := strings.TrimSpace(asSeen(line))
	return slices.ContainsFunc(lookalikes, func(lookalike string) bool { return strings.HasPrefix(start, lookalike) })
}

// Inline returns a name, such as a key or a title, as up to n characters of one line.
func Inline(s string, n int) string { return defuseTags(guard.Excerpt(text.OneLine(s), n)) }

// Key returns a key as a model is shown it.
func Key(key string) string { return Inline(key, guard.MaxKey) }

// Keys is Key for each of some keys. The result is never nil.
func Keys(keys []string) []string { return text.Each(keys, Key) }

func defuseTags(s string) string {
	if !strings.Contains(s, "<") && !strings.Contains(s, "＜") {
		return s
	}
	var b strings.Builder
	for {
		at := strings.IndexAny(s, "<＜")
		if at < 0 {
			return b.String() + s
		}
		bracket := text.Head(s[at:], 1)
		b.WriteString(s[:at] + bracket)
		if wrapper().MatchString(asSeen(s[at:])) {
			b.WriteByte('\\')
		}
		s = s[at+len(bracket):]
	}
}

// asSeen returns the start of s as it looks: without what takes no room, and with
// full-width forms made plain.
func asSeen(s string) string {
	const enough = 48
	seen := make([]rune, 0, enough)
	for _, r := range s {
		switch {
		case len(seen) == enough:
			return norm.NFKC.String(string(seen))
		case unicode.IsSpace(r):
			if len(seen) > 0 && seen[len(seen)-1] != ' ' {
				seen = append(seen, ' ')
			}
		case !isBlank(r):
			seen = append(seen, r)
		}
	}
	return norm.NFKC.String(string(seen))
}

// isBlank includes the letters and marks that have no shape, such as the Hangul filler.
func isBlank(r rune) bool {
	const blankBraille = '\u2800'
	if r < unicode.MaxASCII {
		return r < ' '
	}
	return !unicode.IsGraphic(r) || r == blankBraille ||
		unicode.In(r, unicode.Mn, unicode.Me, unicode.Other_Default_Ignorable_Code_Point)
}

// Excerpt returns the part of an entry's content that was picked to be shown. If the content
// holds a credential, a part could too and go unnoticed, so its start is shown instead.
func Excerpt(key, content, part string) string {
	if safe := guard.RedactUnder(key, content); safe != content {
		return text.Cut(safe, max(text.Len(part), text.Len(safe)-text.Len(content)+text.Len(part)))
	}
	return part
}

// KeySeparator stands between the keys of a list.
const KeySeparator = ", "

// KeyList writes some keys in a row.
func KeyList(keys []string) string { return strings.Join(text.Each(keys, ListedKey), KeySeparator) }

// ListedKey puts a key in quotes if it could pass for two.
func ListedKey(key string) string {
	if key = Key(key); strings.ContainsAny(key, `,"，`) {
		return `"` + key + `"`
	}
	return key
}
