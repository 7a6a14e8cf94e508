package git

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"mcp-memory/internal/match/glob"
)

// sshHost returns the HostName that the user's SSH config gives an alias, or else the alias.
//
// Starting `ssh -G` would take longer than a whole hook, and the library for this format rejects any file that has
// a "Match exec". So this reads the three keywords that matter.
func sshHost(alias string) string {
	home, _ := os.UserHomeDir() // Without one, there is no config.
	dir := filepath.Join(home, ".ssh")
	name := hostNameIn(filepath.Join(dir, "config"), dir, strings.ToLower(alias), 0)
	return strings.ReplaceAll(cmp.Or(name, alias), "%h", alias)
}

// hostNameIn returns the first HostName in a file that applies to an alias, or "".
func hostNameIn(file, dir, alias string, depth int) string {
	const deepest = 4
	applies := true
	for line := range strings.Lines(strings.TrimPrefix(readFile(file), "\uFEFF")) {
		line, _, _ = strings.Cut(line, "#")
		words := strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || r == '=' || r == '"' })
		if len(words) < 2 {
			continue
		}
		switch keyword, values := strings.ToLower(words[0]), words[1:]; {
		case keyword == "host" || keyword == "match":
			patterns := strings.Fields(strings.ToLower(strings.Join(values, " ")))
			applies = keyword == "host" && glob.MatchAny(patterns, alias)
		case applies && keyword == "hostname":
			return values[0]
		case applies && keyword == "include" && depth < deepest:
			for _, pattern := range values {
				included, _ := filepath.Glob(resolve(withHome(pattern), dir)) // A malformed pattern includes nothing.
				for _, file := range included {
					if name := hostNameIn(file, dir, alias, depth+1); name != "" {
						return name
					}
				}
			}
		}
	}
	return ""
}
