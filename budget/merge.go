package budget

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/text"
)

// Merged says what [Notes.Merge] did with an entry. The zero value means that it was added.
type Merged struct {
	// Present means that the notes had it already.
	Present bool
	// Err says why it was left out.
	Err error
}

// Merge adds the entries of another notes file, as far as the budget allows. Whatever
// loads from a file comes along, unless it holds a credential.
func (n *Notes) Merge(entries []string) []Merged {
	present := map[string]bool{}
	for _, entry := range n.Entries {
		present[norm.NFC.String(entry)] = true
	}
	*n = n.draft()
	merged, used := make([]Merged, len(entries)), n.Used()
	for i, entry := range entries {
		entry = strings.TrimSpace(unixLines(entry))
		need := used + text.Len(entry) + min(len(n.Entries), 1)*text.Len(Separator)
		switch secret := guard.NoSecret("it", entry); {
		case entry == "" || present[norm.NFC.String(entry)]:
			merged[i].Present = true
		case secret != nil:
			merged[i].Err = secret
		case slices.ContainsFunc(strings.Split(entry, "\n"), isMark):
			merged[i].Err = errHoldsMark
		case need > n.Limit:
			merged[i].Err = &OverBudgetError{Notes: *n, Need: need}
		default:
			n.edit(Edit{Index: len(n.Entries), After: entry})
			present[norm.NFC.String(entry)], used = true, need
		}
	}
	return merged
}

// Receive makes the changes of another machine, whatever the budget. It removes the entries that pass a test, and
// adds some that [Parse] has given.
func (n *Notes) Receive(added []string, isRemoved func(entry string) bool) {
	*n = n.draft()
	for at, entry := range slices.Backward(n.Entries) {
		if isRemoved(entry) {
			n.edit(Edit{Index: at, Before: entry})
		}
	}
	for _, entry := range added {
		n.edit(Edit{Index: len(n.Entries), After: entry})
	}
}
