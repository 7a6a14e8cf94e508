package quote

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	"mcp-memory/internal/base/guard"
)

// Terminal spells out control and invisible characters, in a form that leaves JSON's
// meaning intact.
func Terminal(s string) string {
	var b strings.Builder
	for _, r := range guard.ReplaceInvisible(strings.ReplaceAll(s, "\r\n", "\n"), spelled) {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			b.WriteString(spelled(r))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

func spelled(r rune) (escape string) {
	for _, unit := range utf16.AppendRune(nil, r) {
		escape += fmt.Sprintf(`\u%04x`, unit)
	}
	return escape
}
