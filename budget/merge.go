package budget

import (
	"errors"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/text"
)

// ErrPresent means that the notes have an entry already.
var ErrPresent = errors.New("it is there already")

// Merge adds the entries of another notes file, as far as the budget allows. Whatever
// loads from a file comes along, unless it holds a credential. For each, it returns why that was left out, or nil.
func (n *Notes) Merge(entries []string) []error {
	present := map[string]bool{}
	for _, entry := range n.Entries {
		present[norm.NFC.String(entry)] = true
	}
	*n = n.draft()
	failures, used := make([]error, len(entries)), n.Used()
	for i, entry := range entries {
		entry = strings.TrimSpace(unixLines(entry))
		need := used + text.Len(entry) + min(len(n.Entries), 1)*text.Len(Separator)
		switch secret := guard.NoSecret("it", entry); {
		case entry == "" || present[norm.NFC.String(entry)]:
			failures[i] = ErrPresent
		case secret != nil:
			failures[i] = secret
		case slices.ContainsFunc(strings.Split(entry, "\n"), isMark):
			failures[i] = errHoldsMark
		case need > n.Limit:
			failures[i] = &OverBudgetError{Notes: *n, Need: need}
		default:
			n.edit(Edit{Index: len(n.Entries), After: entry})
			present[norm.NFC.String(entry)], used = true, need
		}
	}
	return failures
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
