// Package guard decides which text may be stored. Its errors name the field and
// the kind of problem, and never repeat the text.
package guard

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/text"
)

// Limits on what callers send, in characters unless they count something else.
const (
	MaxKey     = 120
	MaxTitle   = 200
	MaxSummary = 500
	MaxContent = 10000
	MaxQuery   = 2000
	MaxTags    = 32
	MaxBatch   = 200
	// MaxMessage is in bytes.
	MaxMessage = 4 << 20
	// MaxResult bounds what we send back, in bytes. It leaves room under 40,000 for
	// a word on what was left out.
	MaxResult = 38000
)

// Length refuses a field of more than limit characters.
func Length(field, s string, limit int) error {
	if n := text.Len(s); n > limit {
		return Refuse(field, TooLong,
			advice.Errorf("%s has %s characters and the limit is %s", field, text.Number(n), text.Number(limit)).
				Fix("shorten it or split it up"))
	}
	return nil
}

// Check refuses a field that is too long, hides text or holds a credential.
func Check(field, s string, limit int) error {
	if err := Length(field, s, limit); err != nil {
		return err
	}
	if !utf8.ValidString(s) {
		return Refuse(field, Malformed, advice.Errorf("%s is not UTF-8 text", field).Fix("convert it to UTF-8"))
	}
	return cmp.Or(NoSecret(field, s), Visible(field, s))
}

// Visible refuses a field that hides text.
func Visible(field, s string) error {
	for _, r := range invisible(s) {
		return Refuse(field, Invisible, advice.Errorf("%s holds the invisible character %U", field, r).Fix("remove it"))
	}
	return nil
}

// NoSecret refuses a field that holds a credential.
func NoSecret(field, s string) error {
	if found := credentials(s); len(found) > 0 {
		cause := advice.Errorf("%s holds what looks like %s, and memory is plain text that models read",
			field, found[0].kind)
		return Refuse(field, Secret, cause.Fix("store where the secret is kept, not the secret"))
	}
	return nil
}

// Under joins a key and its content for [NoSecret]: a key such as "api-token" is the
// label that makes a random value a credential.
func Under(key, content string) string { return key + ": " + content }

// Redact blanks the credentials and invisible characters in s. Redact before you cut:
// a part of a credential is no longer recognised.
func Redact(s string) string { return redactFrom(s, 0) }

// RedactUnder is Redact for the content that is stored under a key.
func RedactUnder(key, content string) string {
	joined := Under(key, content)
	return redactFrom(joined, len(joined)-len(content))
}

func redactFrom(s string, done int) string {
	var b strings.Builder
	for _, c := range credentials(s) {
		if c.start >= done {
			b.WriteString(s[done:c.start])
			b.WriteString("[redacted]")
		}
		done = max(done, c.end)
	}
	s = b.String() + s[done:]
	return ReplaceInvisible(s, func(rune) string { return "\uFFFD" })
}

// Excerpt returns the first n characters of what a caller sent, fit to be quoted. Its
// cost does not grow with s.
func Excerpt(s string, n int) string {
	const longestCredential = 2000
	return text.Cut(Redact(text.Head(s, n+longestCredential)), n)
}
