package guard

import (
	"regexp"
	"strings"
)

const blackFlag = "\U0001F3F4"

// regionFlag matches the one honest use of tag characters: a flag such as
// Scotland's, which spells a short region code.
var regionFlag = regexp.MustCompile(blackFlag + `[\x{E0061}-\x{E007A}]{2}[\x{E0030}-\x{E0039}\x{E0061}-\x{E007A}]{1,4}\x{E007F}`)

// invisible finds a character that makes a model read something other than
// what a person sees. Joiners and direction marks pass: emoji, Persian and
// Hebrew need them.
func invisible(s string) (rune, bool) {
	if strings.Contains(s, blackFlag) {
		s = regionFlag.ReplaceAllString(s, "")
	}
	for _, r := range s {
		switch {
		case r == 0,
			0x202A <= r && r <= 0x202E,   // bidirectional embeddings and overrides
			0x2066 <= r && r <= 0x2069,   // bidirectional isolates
			0xE0000 <= r && r <= 0xE007F: // tags
			return r, true
		}
	}
	return 0, false
}
