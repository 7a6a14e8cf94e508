package budget

import (
	"slices"
)

// An Edit adds, replaces or removes the entry at one place. Empty text stands for
// no entry.
type Edit struct {
	Index  int    `json:"index"`
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
}

// Revert takes back the edits of one update, but for the entries that have
// changed since, which it returns. If that is all of them, it fails with a [*ConflictError].
func (n *Notes) Revert(edits []Edit) (kept []*ConflictError, err error) {
	draft := n.draft()
	for _, e := range slices.Backward(edits) {
		if n.index(e.Before) >= 0 && draft.index(e.Before) >= 0 && n.index(e.Before) != n.index(e.After) {
			e.Before = "" // Someone has put it back already.
		}
		if e.Before == "" && e.After == "" {
			continue
		}
		at := min(max(e.Index, 0), len(draft.Entries))
		if e.After != "" && (at == len(draft.Entries) || draft.Entries[at] != e.After) {
			at = draft.index(e.After)
		}
		if at < 0 {
			kept = append(kept, draft.conflict(e.After))
			continue
		}
		draft.edit(Edit{Index: at, Before: e.After, After: e.Before})
	}
	if len(kept) > 0 && len(kept) == len(edits) {
		return nil, kept[0]
	}
	*n = draft
	return kept, nil
}

// Expect fails with a [*ConflictError] unless an entry equals s.
func (n *Notes) Expect(s string) error {
	if n.index(s) < 0 {
		return n.conflict(s)
	}
	return nil
}

func (n *Notes) conflict(expected string) *ConflictError {
	conflict := &ConflictError{Expected: expected}
	if closest := n.closest(expected); len(closest) > 0 {
		conflict.Found = closest[0]
	}
	return conflict
}

func (n *Notes) edit(e Edit) {
	n.edits = append(n.edits, e)
	switch {
	case e.Before == "":
		n.Entries = slices.Insert(n.Entries, e.Index, e.After)
	case e.After == "":
		n.Entries = slices.Delete(n.Entries, e.Index, e.Index+1)
	default:
		n.Entries[e.Index] = e.After
	}
}

// draft returns a copy that can be edited and thrown away.
func (n *Notes) draft() Notes {
	draft := *n
	draft.Entries, draft.edits = slices.Clone(n.Entries), slices.Clone(n.edits)
	return draft
}
