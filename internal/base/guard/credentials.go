package guard

import (
	"cmp"
	"slices"
)

// A credential is the part of a text from start to end.
type credential struct {
	kind       string
	start, end int
}

// credentials finds the credentials in s, in the order of their starts. They may overlap.
func credentials(s string) []credential {
	found := append(passwords(s), generatedPasswords(s)...)
	if hasLongWord(s) {
		found = slices.Concat(found, issuedTokens(s), labelledValues(s))
	}
	slices.SortStableFunc(found, func(a, b credential) int { return cmp.Compare(a.start, b.start) })
	return found
}

// hasLongWord spares most text the patterns: every token has a run of this kind.
func hasLongWord(s string) bool {
	const shortest = 16
	length := 0
	for _, c := range []byte(s) {
		length++
		if !isAlphanumeric(c) && c != '_' && c != '-' && c != '+' && c != '/' {
			length = 0
		}
		if length == shortest {
			return true
		}
	}
	return false
}

func isAlphanumeric(c byte) bool { return isDigit(c) || isLower(c) || isUpper(c) }
func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isLower(c byte) bool        { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool        { return 'A' <= c && c <= 'Z' }
