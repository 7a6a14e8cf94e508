package checkout

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"mcp-memory/internal/base/lazy"
)

// longestEnd counts the parts of the longest path in a text that is an end of the given one.
func longestEnd(s string, parts []string) (longest int) {
	for n := range ends(s, parts) {
		longest = max(longest, n)
	}
	return longest
}

// namesFolder wants a slash, or the folder's name would be just a word.
func namesFolder(s string, parts []string) bool {
	for n, after := range ends(s, parts) {
		if n > 1 || strings.HasPrefix(after, "/") {
			return true
		}
	}
	return false
}

// ends yields, for each path in a text that is an end of the given one, the number of its
// parts and the text after it.
func ends(s string, parts []string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		name := parts[len(parts)-1]
		for end := 0; name != ""; {
			at := strings.Index(s[end:], name)
			if at < 0 {
				return
			}
			end += at + len(name)
			if n := partsAtEnd(s[:end], parts); n > 0 && !goesOn().MatchString(s[end:]) && !yield(n, s[end:]) {
				return
			}
		}
	}
}

// goesOn matches the rest of a name, or a further part. Chinese may follow a folder with no
// space, so it is a part only if an extension or a slash comes next.
var goesOn = lazy.Regexp(`^(?:[./]?[\w-]|/[.\[(][\w.]|/[\pL\pN_-]+(?:/|\.[A-Za-z]))`)

// partsAtEnd counts the last parts of a path with which a text ends. It is 0 if they belong
// to another path there.
func partsAtEnd(s string, parts []string) int {
	for skipped := range parts {
		written := strings.Join(parts[skipped:], "/")
		before, found := strings.CutSuffix(s, written)
		if !found {
			continue
		}
		// A lone name after an absolute folder is more likely some other file.
		if startsPath(before, written) || skipped == 0 && len(parts) > 1 && isAbsoluteFolder(before) {
			return len(parts) - skipped
		}
		return 0
	}
	return 0
}

func startsPath(before, written string) bool {
	if written[0] >= utf8.RuneSelf && strings.HasSuffix(strings.TrimRightFunc(before, isUnspaced), "/") {
		return strings.HasSuffix(before, "./")
	}
	last, _ := utf8.DecodeLastRuneInString(before)
	return !inPath(last) || strings.HasSuffix(before, "./")
}

func isAbsoluteFolder(before string) bool {
	folder := before[len(strings.TrimRightFunc(before, inPath)):]
	return strings.HasPrefix(folder, "/") && strings.HasSuffix(folder, "/")
}

func inPath(r rune) bool {
	return r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_-./", r))
}

// isUnspaced tells the letters that may be a part of a path, or of the sentence around it.
func isUnspaced(r rune) bool { return r >= utf8.RuneSelf && unicode.IsLetter(r) }
