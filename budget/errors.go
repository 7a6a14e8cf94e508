package budget

import (
	"cmp"
	"slices"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/match/search"
)

// OverBudgetError means that a write would take the notes past their limit.
type OverBudgetError struct {
	// Notes are as they were, and still are.
	Notes Notes
	// Need is the size that they would have reached.
	Need int
}

func (e *OverBudgetError) Error() string { return e.Unwrap().Error() }

func (e *OverBudgetError) Unwrap() error {
	name, need, limit := e.Notes.Target.FileName(), text.Number(e.Need), text.Number(e.Notes.Limit)
	return advice.Errorf("%s would reach %s characters and its budget is %s", name, need, limit).
		Fix("replace or remove entries to free %s", text.Number(e.Excess()))
}

// Excess is how many characters must go for the write to fit.
func (e *OverBudgetError) Excess() int { return e.Need - e.Notes.Limit }

// NoMatchError means that no entry contains an op's OldText.
type NoMatchError struct {
	Target Target
	// Closest has up to three entries that may have been meant.
	Closest []string
}

func (e *NoMatchError) Error() string { return e.Unwrap().Error() }

func (e *NoMatchError) Unwrap() error {
	return advice.Errorf("no entry contains old_text in %s", e.Target.FileName()).
		Fix("check the target, and copy a part of the entry exactly")
}

// ConflictError means that an entry is not as its writer last saw it.
type ConflictError struct {
	Expected string
	// Found is the entry most like it, if there is one.
	Found string
}

func (e *ConflictError) Error() string { return "the note has changed in the meantime" }

// closest returns the entries most like s or, if none is, the first few.
func (n *Notes) closest(s string) []string {
	const most = 3
	var index search.Index
	for _, entry := range n.Entries {
		index.Add(search.Document{Body: entry})
	}
	hits := index.Search(text.Head(s, 500)).Hits
	slices.SortFunc(hits, func(a, b search.Hit) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Doc, b.Doc))
	})
	var entries []string
	for _, hit := range hits {
		entries = append(entries, n.Entries[hit.Doc])
	}
	if entries == nil {
		entries = n.Entries
	}
	return entries[:min(most, len(entries))]
}
