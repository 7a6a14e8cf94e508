package hosts

import (
	"path"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
)

// commandLine quotes a command for the shell in which a host runs its hooks. On Windows
// every shell takes forward slashes, and only PowerShell needs quotes of its own.
func commandLine(argv []string, windows, powerShell bool) string {
	if !windows {
		return shellescape.QuoteCommand(argv)
	}
	words := make([]string, len(argv))
	for i, word := range argv {
		words[i] = strings.ReplaceAll(word, `\`, "/")
	}
	line := shellescape.QuoteCommand(words)
	if !powerShell || line == strings.Join(words, " ") {
		return line
	}
	for i, word := range words {
		if shellescape.Quote(word) != word {
			words[i] = "'" + powerShellQuotes.Replace(word) + "'"
		}
	}
	return "& " + strings.Join(words, " ")
}

// PowerShell also ends a string at a typographic quote.
var powerShellQuotes = strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’")

// startsUs tells our server from another that has the same name.
func startsUs(argv, ours []string) bool {
	if len(argv) == 0 {
		return false
	}
	name := path.Base(strings.ReplaceAll(argv[0], `\`, "/"))
	return argv[0] == ours[0] || strings.HasPrefix(name, serverName) || len(argv) > 1 && argv[1] == "serve"
}

// withUsersFlags returns our command, followed by the flags that a user has added to
// the old one.
func withUsersFlags(ours, old []string) []string {
	if len(old) >= len(ours) && slices.Equal(old[:len(ours)], ours) {
		return old
	}
	argv, ownHome := slices.Clone(ours), slices.Contains(ours, "--home")
	for i := 1; i < len(old); i++ {
		switch word := old[i]; {
		case ownHome && word == "--home":
			i++
		case ownHome && strings.HasPrefix(word, "--home="):
		case (i == 1 || strings.HasPrefix(word, "--")) && slices.Contains(ours, word):
		default:
			argv = append(argv, word)
		}
	}
	return argv
}
