// Package glob matches a project's files against patterns such as src/**/*.ts, as people write them for
// agents' rules.
package glob

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"mcp-memory/internal/base/lazy"
)

// Clean returns a pattern with forward slashes, as it is stored.
func Clean(pattern string) string {
	return strings.ReplaceAll(strings.Trim(pattern, " \t\"'`"), `\`, "/")
}

// Valid reports whether a pattern is well formed, and has few enough alternatives in braces for each to be tried.
func Valid(pattern string) bool {
	const mostSpellings = 1000
	spellings := 1
	for _, group := range strings.Split(pattern, "{")[1:] {
		spellings = min(spellings*(strings.Count(group, ",")+1), mostSpellings+1)
	}
	return spellings <= mostSpellings && strings.Trim(pattern, "!/") != "" && doublestar.ValidatePattern(pattern)
}

var item = lazy.Regexp(`(?:\{[^{}]*\}|[^,，、])+`)

// Split takes apart a list that is written with commas. A comma in braces belongs to its pattern.
func Split(list string) []string { return item().FindAllString(list, -1) }

// Match reports whether a pattern covers a file, whose path starts at the project's top. A pattern with
// no slash inside is a name at any depth, and one that names a folder covers all below it.
func Match(pattern, file string) bool {
	pattern = fromTop(pattern)
	// Routers give brackets a meaning of their own, as in app/[id]/page.tsx.
	literal := strings.NewReplacer("[", `\[`, "]", `\]`).Replace(pattern)
	return covers(pattern, file) || literal != pattern && covers(literal, file)
}

func covers(pattern, file string) bool {
	return doublestar.MatchUnvalidated(pattern, file) ||
		!strings.HasSuffix(pattern, "*") && doublestar.MatchUnvalidated(pattern+"/**", file)
}

func fromTop(pattern string) string {
	if pattern = strings.TrimSuffix(pattern, "/"); !strings.Contains(pattern, "/") {
		return "**/" + pattern
	}
	return strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/")
}

// MatchAny is Match for a list, in which a pattern that starts with ! takes files out again.
func MatchAny(patterns []string, file string) (matched bool) {
	for _, pattern := range patterns {
		if pattern, excludes := strings.CutPrefix(pattern, "!"); Match(pattern, file) {
			if excludes {
				return false
			}
			matched = true
		}
	}
	return matched
}

// Under returns a pattern that was written in a subfolder, as seen from the project's top.
func Under(folder, pattern string) string {
	if rest, excludes := strings.CutPrefix(pattern, "!"); excludes {
		return "!" + Under(folder, rest)
	}
	return folder + "/" + fromTop(pattern)
}
