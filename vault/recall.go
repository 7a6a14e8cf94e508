package vault

import (
	"slices"
	"strings"

	"mcp-memory/internal/search"
)

// docs/search.md has the measurements behind these.
const (
	// maxClear is how many entries are worth adding to a prompt unasked.
	maxClear   = 3
	minClarity = 0.6
	// minShare keeps out entries that are far behind the best one.
	minShare = 0.7
)

// clarity is 1 for a prompt of one word that no other entry has. A longer prompt needs
// more words to match, but two rare ones are enough in any.
func clarity(h search.Hit) float64 {
	return max(float64(h.Evidence+h.InLabel)*h.Coverage, float64(h.Evidence)/3)
}

// ClearMatches returns the few entries, often none, that match a prompt so well that
// they are worth showing unasked.
func (v *Vault) ClearMatches(prompt string) []Hit {
	subject := search.Subject(prompt)
	if strings.TrimSpace(subject) == "" {
		return nil
	}
	hits := v.Search(Query{Text: subject, Limit: maxClear})
	if len(hits) == 0 {
		return nil
	}
	best := hits[0].Score
	return slices.DeleteFunc(hits, func(h Hit) bool {
		return h.Score < minShare*best || h.clarity < minClarity && !search.Names(subject, h.Entry.Key)
	})
}
