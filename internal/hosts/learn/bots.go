package learn

import (
	"slices"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/hosts/transcript"
)

// bots has the keys of the prompts that opened headless sessions, by their first words. People type those too, but a
// program sends one template again and again.
type bots map[string][]string

func (b bots) add(f file, steps []step) {
	const start = 16
	if at := slices.IndexFunc(steps, func(s step) bool { return s.kind == transcript.Said }); f.Headless && at >= 0 {
		key := keyOf(steps[at].words)
		b[text.Head(key, start)] = append(b[text.Head(key, start)], key)
	}
}

// take removes the programs' prompts from some sayings, and counts them.
func (b bots) take(said *sayings) (count int) {
	const often = 3
	for _, keys := range b {
		if len(keys) >= often {
			count += len(keys)
			for _, key := range keys {
				delete(said.byWords, key)
			}
		}
	}
	return count
}
