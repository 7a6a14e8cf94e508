// Package guard decides which text may be stored. Its errors name the field and
// the kind of problem, and never repeat the text.
package guard

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"mcp-memory/internal/text"
)

// Limits on what callers send, in characters unless they count something else.
const (
	MaxKey     = 120
	MaxTitle   = 200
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
		return fmt.Errorf("%s has %s characters and the limit is %s; shorten it or split it up",
			field, text.Number(n), text.Number(limit))
	}
	return nil
}

// Check refuses a field that is too long, hides text or holds a credential.
func Check(field, s string, limit int) error {
	if err := Length(field, s, limit); err != nil {
		return err
	}
	if !utf8.ValidString(s) {
		return fmt.Errorf("%s is not UTF-8 text; convert it to UTF-8", field)
	}
	if r, ok := invisible(s); ok {
		return fmt.Errorf("%s holds the invisible character %U; remove it", field, r)
	}
	for kind := range credentials(s) {
		return fmt.Errorf("%s holds what looks like %s, and memory is plain text that models read; "+
			"store where the secret is kept, not the secret", field, kind)
	}
	return nil
}

// Redact blanks the credentials and invisible characters in s, for a message
// that has to quote a caller.
func Redact(s string) string {
	for _, secret := range credentials(s) {
		s = strings.ReplaceAll(s, secret, "[redacted]")
	}
	for r, ok := invisible(s); ok; r, ok = invisible(s) {
		s = strings.ReplaceAll(s, string(r), "\uFFFD")
	}
	return s
}
