package budget

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
)

// An Action is a kind of change to the notes.
type Action string

const (
	// Add appends Content, unless an entry equals it.
	Add Action = "add"
	// Replace swaps a whole entry for Content.
	Replace Action = "replace"
	// Remove deletes an entry.
	Remove Action = "remove"
)

// An Op is one change to the notes.
type Op struct {
	// Action may be empty: it is then Add or, if OldText is given, Replace.
	Action  Action
	Content string
	// OldText picks the entry that equals it, or else the first that contains it.
	OldText string
}

// An Outcome says what an Op did.
type Outcome struct {
	Action Action
	// Displaced is the entry that was replaced or removed.
	Displaced string
	// OtherMatches counts the further entries that contain OldText.
	OtherMatches int
	// Duplicate means that Content was an entry already.
	Duplicate bool
}

// Apply carries out all the ops, or none. Only the final size counts against the
// budget, and notes that are over it already may change as long as they do not grow.
//
// Its errors include [*OverBudgetError] and [*NoMatchError].
func (n *Notes) Apply(ops ...Op) ([]Outcome, error) {
	if len(ops) > guard.MaxBatch {
		return nil, guard.Refuse("operations", guard.TooLong,
			advice.Errorf("there are %s operations and the limit is %d", text.Number(len(ops)), guard.MaxBatch).
				Fix("send fewer"))
	}
	draft := n.draft()
	outcomes := make([]Outcome, len(ops))
	for i, op := range ops {
		var err error
		if outcomes[i], err = draft.apply(op); err != nil {
			if len(ops) > 1 {
				err = fmt.Errorf("operation %d: %w", i+1, err)
			}
			return nil, err
		}
	}
	if need := draft.Used(); need > n.Limit && need > n.Used() {
		return nil, &OverBudgetError{Notes: *n, Need: need}
	}
	*n = draft
	return outcomes, nil
}

func (n *Notes) apply(op Op) (Outcome, error) {
	op, err := op.clean()
	if err != nil {
		return Outcome{}, err
	}
	// The text to find is not screened: what got in by hand, a secret too, must be removable.
	if err := guard.Length("old_text", op.OldText, guard.MaxContent); err != nil && n.index(op.OldText) < 0 {
		return Outcome{}, err
	}
	twin := n.index(op.Content)
	outcome := Outcome{Action: op.Action, Duplicate: twin >= 0}
	if op.Action == Add {
		if !outcome.Duplicate {
			n.edit(Edit{Index: len(n.Entries), After: op.Content})
		}
		return outcome, nil
	}
	at, others := n.match(op.OldText)
	if at < 0 {
		return Outcome{}, &NoMatchError{Target: n.Target, Closest: n.closest(op.OldText)}
	}
	outcome.Displaced, outcome.OtherMatches = n.Entries[at], others
	switch {
	case !outcome.Duplicate:
		n.edit(Edit{Index: at, Before: outcome.Displaced, After: op.Content})
	case twin != at:
		n.edit(Edit{Index: at, Before: outcome.Displaced})
	}
	return outcome, nil
}

var errHoldsMark = guard.Refuse("content", guard.Malformed,
	advice.New("content has a line that is only §, which separates entries", "add the parts one by one"))

// clean returns the op as it would be carried out, or says why it cannot be.
func (op Op) clean() (Op, error) {
	op.Content, op.OldText = strings.TrimSpace(unixLines(op.Content)), strings.TrimSpace(unixLines(op.OldText))
	if op.Action == "" {
		op.Action = Add
		if op.OldText != "" {
			op.Action = Replace
		}
	}
	switch {
	case op.Action != Add && op.Action != Replace && op.Action != Remove:
		return op, guard.Refuse("action", guard.Malformed, errors.New("action must be add, replace or remove"))
	case op.Action == Add && op.OldText != "":
		return op, guard.Refuse("old_text", guard.Malformed,
			advice.New("add takes no old_text", "use replace to change an entry"))
	case op.Action != Add && op.OldText == "":
		return op, guard.Refuse("old_text", guard.Empty, advice.Errorf("%s needs old_text", op.Action).
			Fix("give a part of the entry"))
	case op.Action == Remove:
		op.Content = ""
	case op.Content == "":
		return op, guard.Refuse("content", guard.Empty, advice.Errorf("%s needs content", op.Action).
			Fix("give the whole entry, or use remove to delete one"))
	case slices.ContainsFunc(strings.Split(op.Content, "\n"), isMark):
		return op, errHoldsMark
	}
	return op, guard.Check("content", op.Content, guard.MaxContent)
}

// index returns the place of the entry that equals s, or -1.
func (n *Notes) index(s string) int {
	if s == "" {
		return -1
	}
	s = norm.NFC.String(s)
	return slices.IndexFunc(n.Entries, func(entry string) bool { return norm.NFC.String(entry) == s })
}

// match returns the place of the entry that part picks, or -1, and counts the
// other entries that contain it. A part may be copied from the entry as it is stored,
// or as it was shown: with escapes and blanks, or cut short.
func (n *Notes) match(part string) (at, others int) {
	asStored := func(entry string) string { return entry }
	for _, part := range []string{part, strings.TrimSuffix(part, text.Ellipsis)} {
		for _, form := range []func(string) string{asStored, quote.Lines, guard.Redact, quote.Terminal} {
			if at, others = n.matchIn(form, norm.NFC.String(part)); at >= 0 && part != "" {
				return at, others
			}
		}
	}
	return -1, 0
}

func (n *Notes) matchIn(form func(string) string, part string) (at, others int) {
	var containing []int
	equal := -1
	for i, entry := range n.Entries {
		entry = norm.NFC.String(form(entry))
		if strings.Contains(entry, part) {
			containing = append(containing, i)
		}
		if entry == part && equal < 0 {
			equal = i
		}
	}
	switch {
	case containing == nil:
		return -1, 0
	case equal >= 0:
		return equal, len(containing) - 1
	}
	return containing[0], len(containing) - 1
}
