package text

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/unicode/norm"

	"mcp-memory/internal/base/lazy"
)

// A Needle is a text to look for, in each of the forms in which it may be stored.
type Needle []string

// NewNeedle returns the needle for s.
func NewNeedle(s string) Needle {
	return Needle{s, norm.NFC.String(s), norm.NFD.String(s), strings.ReplaceAll(s, "\r\n", "\n")}
}

// In reports whether any of the texts holds the needle, as it is or with JSON's escapes.
func (n Needle) In(texts ...string) bool {
	for _, s := range texts {
		// A history record holds JSON inside JSON.
		for range 3 {
			if slices.ContainsFunc(n, func(form string) bool { return strings.Contains(s, form) }) {
				return true
			}
			if !strings.Contains(s, `\`) {
				break
			}
			s = escapes().ReplaceAllStringFunc(s, unescape)
		}
	}
	return false
}

var escapes = lazy.Regexp(`(?:\\u[[:xdigit:]]{4}|\\["\\/bfnrt])+`)

func unescape(escaped string) string {
	plain, _ := jsontext.AppendUnquote(nil, `"`+escaped+`"`) // Half a surrogate pair is replaced.
	return string(plain)
}
