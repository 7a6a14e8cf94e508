package text

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/unicode/norm"
)

// A Needle is a text to look for, in each of the forms in which it may be stored.
type Needle []string

// NewNeedle returns the needle for s.
func NewNeedle(s string) Needle {
	var forms Needle
	for _, form := range []string{s, norm.NFC.String(s), norm.NFD.String(s), strings.ReplaceAll(s, "\r\n", "\n")} {
		quoted, _ := jsontext.AppendQuote(nil, form) // Invalid UTF-8 is replaced, as it is in a file.
		forms = append(forms, form, string(quoted[1:len(quoted)-1]))
	}
	return forms
}

// In reports whether any of the texts holds the needle.
func (n Needle) In(texts ...string) bool {
	for _, s := range texts {
		for _, form := range n {
			if strings.Contains(s, form) {
				return true
			}
		}
	}
	return false
}
