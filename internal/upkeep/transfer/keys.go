package transfer

import (
	"fmt"
	"strings"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/text"
)

// suffixRoom is how much of a key is left for what follows a long title.
const suffixRoom = 10

func baseOf(title string) string {
	if title = text.OneLine(title); text.Len(title) > guard.MaxKey {
		return text.Cut(title, guard.MaxKey-suffixRoom)
	}
	return title
}

func withSuffix(title, suffix string) string {
	suffix = text.Cut(suffix, guard.MaxKey/3)
	return fmt.Sprintf("%s (%s)", text.Cut(title, guard.MaxKey-max(suffixRoom, text.Len(suffix)+4)), suffix)
}

// family returns what a title has in common with all the keys that are made from it.
func family(key string) string {
	key, _, _ = strings.Cut(baseOf(key), " (")
	return text.Head(key, guard.MaxKey/2)
}

// takenKeys has, for each key that is taken, the last number that was put after it.
type takenKeys map[string]int

// next returns a key for a section: its title, else that with where it is, else that with a number.
func (taken takenKeys) next(s section, isStored func(key string) bool) string {
	isTaken := func(key string) bool { return taken[key] > 0 || s.hasIdentity && isStored(key) }
	base := baseOf(s.Key)
	key := base
	if isTaken(key) && s.within != "" && s.within != base {
		key = withSuffix(base, s.within)
	}
	for isTaken(key) {
		taken[base] = max(taken[base], 1) + 1
		key = withSuffix(base, fmt.Sprint(taken[base]))
	}
	taken[key] = max(taken[key], 1)
	return key
}
