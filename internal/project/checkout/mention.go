package checkout

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"mcp-memory/internal/base/lazy"
)

var (
	address    = lazy.Regexp(`\w+://[!-~]*`)
	quotedSpan = lazy.Regexp("`([^`\n]+)`|\"([^\"\n]+)\"|「([^」\n]+)」")
	// Chinese has no space before or after a path, but a path may be in Chinese too.
	asciiPath  = lazy.Regexp(`(?:[A-Za-z]:)?[\w.@+$\[\]/\\-]+`)
	widePath   = lazy.Regexp(`(?:[A-Za-z]:)?[\pL\pN_.@+$\[\]()/\\-]+`)
	gluedPath  = lazy.Regexp(`.+?\.[A-Za-z][A-Za-z0-9.]*`)
	identifier = lazy.Regexp(`[A-Za-z_]\w{2,}\(?`)
	codeForm   = lazy.Regexp(`[a-z][A-Z]|[A-Za-z0-9]_[A-Za-z0-9]|^[A-Z]{2,}[a-z]{2}|\($`)
	comment    = lazy.Regexp(`(^|\s)(//|/\*|# |-- ).*|^\s*\* .*`)
)

// Paths returns the words of a text that could be paths, with forward slashes, each once.
func Paths(s string) (paths []string) {
	s = address().ReplaceAllString(s, " ")
	words := asciiPath().FindAllString(s, -1)
	for _, word := range widePath().FindAllString(s, -1) {
		// An @ and a double dash may be a part of it, or punctuation.
		bare, _, _ := strings.Cut(strings.TrimPrefix(word, "@"), "--")
		words = append(append(words, word, bare), withinSentence(word)...)
	}
	for _, span := range quotedSpan().FindAllStringSubmatch(s, -1) {
		words = append(words, strings.Join(span[1:], ""))
	}
	seen := map[string]bool{}
	for _, word := range words {
		word = strings.TrimRight(strings.TrimLeft(strings.ReplaceAll(word, `\`, "/"), "(["), ".)]")
		if couldBePath(word) && !seen[word] {
			seen[word], paths = true, append(paths, word)
		}
	}
	return paths
}

// withinSentence returns the ways to read a file's path out of Chinese with no spaces. It ends
// with its extension, and may start at any of the last few characters before its first slash.
func withinSentence(run string) (readings []string) {
	const longestName = 12
	for _, piece := range gluedPath().FindAllString(run, -1) {
		first := strings.IndexAny(piece, `/\.`)
		var starts []int
		for at, r := range piece[:first] {
			previous, _ := utf8.DecodeLastRuneInString(piece[:at])
			if at == 0 || isUnspaced(r) || isUnspaced(previous) {
				starts = append(starts, at)
			}
		}
		for _, at := range starts[max(len(starts)-longestName, 0):] {
			if strings.ContainsFunc(piece[at:], isUnspaced) {
				readings = append(readings, piece[at:])
			}
		}
	}
	return readings
}

// couldBePath wants a slash, a dot, or a name such as Makefile. A plain word may be a folder's
// name by chance.
func couldBePath(word string) bool {
	const longest = 260
	isNamed := strings.ContainsAny(word, "/.") || strings.HasSuffix(word, "file") && word != strings.ToLower(word)
	return isNamed && strings.Trim(word, "/.") != "" && len(word) <= longest
}

// looksLikeFile reports whether a path has a folder and an extension, and is no pattern.
func looksLikeFile(name string) bool {
	return strings.Contains(name, "/") && path.Ext(name) != "" && !strings.ContainsAny(name, " *{<$")
}

// identifiers returns the words of a text that are code by their form, or stand in a code span.
// The parts of some paths are left out.
func identifiers(s string, paths []string) (names []string) {
	for _, name := range paths {
		s = strings.ReplaceAll(s, name, " ")
	}
	for _, word := range identifier().FindAllString(s, -1) {
		name := strings.TrimSuffix(word, "(")
		isCode := codeForm().MatchString(word) || strings.Contains(s, "`"+name+"`")
		if isCode && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// holdsInCode is holds, outside of what looks like a comment. Rewording one is an ordinary edit.
func holdsInCode(content, name string) bool {
	if !holds(content, name) {
		return false
	}
	for line := range strings.Lines(content) {
		if strings.Contains(line, name) && holds(comment().ReplaceAllString(line, ""), name) {
			return true
		}
	}
	return false
}

// holds reports whether a text has a name as a whole word.
func holds(s, name string) bool {
	for from := 0; name != ""; {
		at := strings.Index(s[from:], name)
		if at < 0 {
			break
		}
		if at += from; !inWord(s, at-1) && !inWord(s, at+len(name)) {
			return true
		}
		from = at + 1
	}
	return false
}

func inWord(s string, i int) bool {
	if i < 0 || i >= len(s) {
		return false
	}
	c := s[i]
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}
