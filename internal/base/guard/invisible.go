package guard

import (
	"iter"
	"strings"

	"mcp-memory/internal/base/lazy"
)

const blackFlag = '\U0001F3F4'

// regionFlag matches the one honest use of tag characters: a flag such as
// Scotland's, which spells a short region code.
var regionFlag = lazy.Regexp(`^\x{1F3F4}[\x{E0061}-\x{E007A}]{2}[\x{E0030}-\x{E0039}\x{E0061}-\x{E007A}]{1,4}\x{E007F}`)

// invisible yields the offset of each character that makes a model read something
// other than what a person sees. Joiners and direction marks pass: emoji, Persian
// and Hebrew need them.
func invisible(s string) iter.Seq2[int, rune] {
	return func(yield func(int, rune) bool) {
		flagEnd := 0
		for i, r := range s {
			switch {
			case r == blackFlag:
				flagEnd = i + len(regionFlag().FindString(s[i:]))
			case i < flagEnd:
			case r == 0,
				0x202A <= r && r <= 0x202E,   // bidirectional embeddings and overrides
				0x2066 <= r && r <= 0x2069,   // bidirectional isolates
				0xE0000 <= r && r <= 0xE007F: // tags
				if !yield(i, r) {
					return
				}
			}
		}
	}
}

// ReplaceInvisible puts what with returns in the place of each invisible character.
func ReplaceInvisible(s string, with func(rune) string) string {
	var b strings.Builder
	done := 0
	for at, r := range invisible(s) {
		b.WriteString(s[done:at])
		b.WriteString(with(r))
		done = at + len(string(r))
	}
	if done == 0 {
		return s
	}
	return b.String() + s[done:]
}
