package learn

import (
	"os"
	"regexp"
	"strings"
	"sync"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
)

// inCommand matches a password on a command line, after a first group that says so. The guard lets these pass in an
// entry, where someone has chosen to write them.
var inCommand = sync.OnceValue(func() *regexp.Regexp {
	const arguments = `\b[^|;&\n]*?\s`
	return regexp.MustCompile(`(\b[A-Z_]*(?:PASS(?:WORD|WD)?|_PWD|SECRET|TOKEN|API_?KEY|_AUTH)(?:_[A-Z_]+)?\s?=\s?` +
		`|\s--(?:password|passwd|pass|token|secret|api-key)[= ]` +
		`|\b(?:mysql|mariadb)\w*` + arguments + `-p` +
		`|\b(?:sshpass|mongosh|login)` + arguments + `-p ?` +
		`|\bredis-cli` + arguments + `-a ` +
		`|\bcurl` + arguments + `(?:-[a-zA-Z]*u|--user)[= ]?["']?[^\s:]+:)` +
		`(?:"[^"$]+"|'[^']+'|[^\s"'$-]\S*)`)
})

var address = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b[\w.+-]+@(?:[A-Za-z][\w-]*\.)+[A-Za-z]{2,}\b(?:$|[^:])`)
})

// masked returns a text with no credential in it. That comes before any cut, which could make one unrecognisable.
func masked(s string) string { return inCommand().ReplaceAllString(guard.Redact(s), "${1}[redacted]") }

// shown makes one line of a text, with no credential, mail address or home folder in it.
func shown(s string, length int) string {
	if s = masked(s); strings.Contains(s, "@") {
		s = address().ReplaceAllString(s, "[address] ")
	}
	if home, err := os.UserHomeDir(); err == nil && len(home) > len("C:/") {
		s = strings.ReplaceAll(s, home+string(os.PathSeparator), "~/")
	}
	return text.Cut(quote.Inline(s, length+1), length)
}
