package learn

import (
	"os"
	"strings"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/lazy"
	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
)

const (
	arguments  = `\b[^|;&\n]*?\s`
	secretName = `(?i:pass(?:word|wd|phrase)?|pwd|secret|token|api[_-]?key|_auth|密码|口令|密钥)(?:_[A-Z_]+)?["']?`
)

// password matches one after a first group that says so. The guard lets these pass in an entry, where someone has
// chosen to write them.
var password = lazy.Regexp(`(` + secretName + `\s?=\s?|\s--` + secretName + ` ` +
	`|\b(?:mysql|mariadb)\w*` + arguments + `-p` +
	`|\b(?:sshpass|mongosh|login|sqlcmd)` + arguments + `-[pP] ?` +
	`|\bredis-cli` + arguments + `-a ` +
	`|\bcurl` + arguments + `(?:-[a-zA-Z]*u|--user)[= ]?["']?[^\s:]+:)` +
	`(?:"[^"$]+"|'[^']+'|[^\s"'$=-]\S*)` +
	// In a sentence, only a word with a digit is taken for one.
	`|(` + secretName + `\s*(?:[:：是为]| is )\s*)[!-~]*\d[!-~]*` +
	`|(://[^\s/:@]*:)[^\s/]+@`)

var address = lazy.Regexp(`\b[\w.+-]+@(?:[A-Za-z][\w-]*\.)+[A-Za-z]{2,}\b(?:$|[^:])`)

// masked returns a text with no credential in it. That comes before any cut, which could make one unrecognisable.
func masked(s string) string { return password().ReplaceAllString(guard.Redact(s), "$1$2$3[redacted]") }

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
