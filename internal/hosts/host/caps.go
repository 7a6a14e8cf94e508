package host

import (
	"unicode/utf16"
	"unicode/utf8"
)

// characters counts as JavaScript does.
func characters(limit int) func(string) bool {
	return func(s string) bool { return len(utf16.Encode([]rune(s))) <= limit }
}

// tokens takes four ASCII characters for a token, and any other for one.
func tokens(limit int) func(string) bool {
	return func(s string) bool {
		quarters := 0
		for _, r := range s {
			quarters++
			if r >= utf8.RuneSelf {
				quarters += 3
			}
		}
		return quarters/4 <= limit
	}
}
