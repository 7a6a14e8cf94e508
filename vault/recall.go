package vault

import "slices"

const (
	// maxClear is how many entries are worth adding to a prompt unasked.
	maxClear = 3
	// minCoverage is the share of a prompt that a clear match has.
	minCoverage = 0.4
	// minShare keeps out entries that are far behind the best one.
	minShare = 0.7
)

// ClearMatches returns the few entries, often none, that match a prompt so well that
// they are worth showing unasked.
func (v *Vault) ClearMatches(prompt string) []Hit {
	hits := v.Search(Query{Text: prompt, Limit: maxClear})
	if len(hits) == 0 {
		return nil
	}
	best := hits[0].Score
	return slices.DeleteFunc(hits, func(h Hit) bool { return h.Coverage < minCoverage || h.Score < minShare*best })
}
