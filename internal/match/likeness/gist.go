package likeness

import "strings"

// Of a long text, this many bytes count from each end, and from the errors between them.
const gistPart = 6 << 10

// errorSigns are in most lines that report an error. Each costs a pass over the text, and one
// that starts with a common letter costs the most.
var errorSigns = []string{"Error", "error", "ERR", "FAIL", "FATAL", "xception", "错误"}

// Gist bounds a prompt or a command's output, at little more cost than that of reading it.
// What matters in a long one is at its ends, or in a line that reports an error.
func Gist(s string) string {
	if len(s) <= 4*gistPart {
		return s
	}
	middle, room := s[gistPart:len(s)-gistPart], gistPart
	parts := []string{s[:gistPart]}
	for _, sign := range errorSigns {
		// A few of each, since a log may repeat one without end.
		rest := middle
		for range 4 {
			var line string
			line, rest = lineWith(rest, sign)
			if room -= len(line) + 1; line != "" && room > 0 {
				parts = append(parts, line)
			}
		}
	}
	return strings.Join(append(parts, s[len(s)-gistPart:]), "\n")
}

// lineWith returns the first line that has a sign, or the part of it around that, and what follows.
func lineWith(s, sign string) (line, rest string) {
	const reach = 200
	at := strings.Index(s, sign)
	if at < 0 {
		return "", ""
	}
	before, after := s[max(at-reach, 0):at], s[at:min(at+reach, len(s))]
	after, _, _ = strings.Cut(after, "\n")
	return before[strings.LastIndexByte(before, '\n')+1:] + after, s[at+len(after):]
}
