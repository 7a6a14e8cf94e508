package wording

import (
	"fmt"
	"slices"
	"strings"

	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/service"
	"mcp-memory/internal/service/view"
	"mcp-memory/vault"
)

// line starts with our name, since a host may show it among other programs' lines.
func line(format string, args ...any) string {
	return quote.Terminal("mcp-memory: " + fmt.Sprintf(format, args...))
}

func keysOf(entries []view.Entry) string {
	var keys []string
	for _, e := range entries {
		keys = append(keys, e.Key)
	}
	return KeyList(keys)
}

// BlockLine tells the user what a block has.
func BlockLine(task string, rules, facts int) string {
	if task == "" {
		return ""
	}
	return line("loaded %s and %s of task %s", count(rules, "rule"), count(facts, "fact"), task)
}

func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return text.Number(n) + " " + thing + "s"
}

// OfferLine tells the user of an offer, if it has any entry.
func OfferLine(offer service.Offer) string {
	entries := slices.Concat(offer.ForPrompt, offer.ForFailure, offer.ForFiles)
	if len(entries) == 0 {
		return ""
	}
	return line("reminded the agent of %s", keysOf(entries))
}

// HoldLine tells the user which entries have held a call.
func HoldLine(h service.Hold) string {
	if len(h.Entries) == 0 {
		return ""
	}
	return line("held this call once, to remind the agent of %s", keysOf(h.Entries))
}

// RuleLines tell the user of each change to a rule, with its text: a rule is obeyed, so none may arrive unseen.
// In the task * that goes for every entry.
func RuleLines(edits []vault.Edit, everywhere bool) string {
	const length, most = 300, 5
	var lines []string
	for _, edit := range edits[:min(len(edits), most)] {
		verb, e := "changed the rule", edit.After
		switch {
		case everywhere && e == nil:
			verb, e = "removed, for all projects,", edit.Before
		case everywhere && e.Rule:
			verb = "saved, for all projects, the rule"
		case everywhere:
			verb = "saved, for all projects,"
		case e == nil || !e.Rule:
			verb, e = "removed the rule", edit.Before
		case edit.Before == nil || !edit.Before.Rule:
			verb = "new rule"
		}
		lines = append(lines, line("%s %s: %s", verb, ListedKey(e.Key), quote.Inline(e.Content, length)))
	}
	if len(edits) > most {
		lines = append(lines, line("%s more are in `mcp-memory history`", text.Number(len(edits)-most)))
	}
	return strings.Join(lines, "\n")
}

// Lines returns one for each of some sentences.
func Lines(sentences []string) string {
	var lines []string
	for _, sentence := range sentences {
		lines = append(lines, line("%s", sentence))
	}
	return strings.Join(lines, "\n")
}
