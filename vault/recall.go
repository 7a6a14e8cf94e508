package vault

import (
	"strings"
	"time"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/match/likeness"
	"mcp-memory/internal/match/search"
)

// So many entries are worth adding to a model's context unasked.
const (
	maxForPrompt  = 3
	maxForFailure = 2
)

// ForPrompt returns the few entries, often none, that match a prompt so well that they are worth showing unasked. It
// also returns the keys of the next best matches.
func (v *Vault) ForPrompt(prompt string, now time.Time) (sure []Hit, next []string) {
	x, unlock := v.lockAlike()
	defer unlock()
	matches, n := x.texts.ForPrompt(prompt, x.offerable(now))
	n = min(n, maxForPrompt)
	for _, m := range matches[n:] {
		next = append(next, x.record(m.Doc).Key)
	}
	return x.hits(matches[:n], prompt), next
}

// ForFailure returns the few entries, often none, that know the error in a command's output.
func (v *Vault) ForFailure(command, output string, now time.Time) []Hit {
	x, unlock := v.lockAlike()
	defer unlock()
	matches := x.texts.ForFailure(command, output, x.offerable(now))
	return x.hits(matches[:min(len(matches), maxForFailure)], output)
}

// Offerable reports whether an entry may be shown for a prompt, a file or a failure.
func (e Entry) Offerable(now time.Time) bool { return !e.Expired(now) && !e.IsHandoff() }

func (x *alikeIndex) offerable(now time.Time) func(doc int) bool {
	return func(doc int) bool { return x.record(doc).Offerable(now) }
}

func (x *alikeIndex) hits(matches []likeness.Match, about string) (hits []Hit) {
	for _, m := range matches {
		hits = append(hits, x.record(m.Doc).HitFor(about, m.Score))
	}
	return hits
}

// HitFor returns the entry as a hit, with the part of a long content that has most of a text.
func (e Entry) HitFor(about string, score float64) Hit {
	hit := Hit{Entry: e, Score: score, Excerpt: e.Content}
	if text.Len(e.Content) > excerptLength {
		var alone search.Index
		alone.Add(search.Document{Body: e.Content})
		hit.Excerpt = alone.Search(text.Head(likeness.Gist(about), 4*guard.MaxQuery)).Excerpt(e.Content, excerptLength)
	}
	return hit
}

// HandoffKey is the key, or the start of it before a slash, of an entry that holds unfinished
// work. Such an entry is never offered, nor anyone's look-alike.
const HandoffKey = "handoff"

// IsHandoff reports whether the entry holds unfinished work.
func (e Entry) IsHandoff() bool {
	return e.Key == HandoffKey || strings.HasPrefix(e.Key, HandoffKey+"/")
}
