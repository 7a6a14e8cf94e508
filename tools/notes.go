package tools

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"mcp-memory/budget"
	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/front/report"
)

const listAction = "list"

var notes = tool{
	name: "memory",
	description: "Edit the two short notes files that show in EVERY task. " +
		"One project's facts go to memory_remember instead. " +
		"Each file has a character budget: when it is full, merge or remove entries in one operations batch.",
	effect: overwritesAgain,
	params: []param{
		{name: "action", choices: []string{"add", "replace", "remove", listAction}},
		{
			name: "target", choices: []string{"memory", "user"},
			description: "memory (default): environment, conventions. user: preferences",
		},
		{name: "content", description: "The whole new entry"},
		{name: "old_text", description: "Part of the entry to replace or remove"},
		{name: "operations", kind: objectsKind, most: guard.MaxBatch,
			description: "Several changes, applied atomically", fields: []param{
				{name: "action", choices: []string{"add", "replace", "remove"}}, {name: "content"}, {name: "old_text"},
			}},
	},
	run: func(ctx context.Context, c call) (result, error) {
		target := budget.Target(cmp.Or(c.text("target"), string(budget.Memory)))
		steps, listing := c.objects("operations"), c.text("action") == listAction
		switch hasText := c.text("content") != "" || c.text("old_text") != ""; {
		case len(steps) > 0 && (hasText || listing):
			return result{}, advice.New("operations goes alone, with only target",
				"move the other change into the list")
		case listing:
			n, err := c.memory.Notes(ctx, c.caller, target)
			return listed(n), err
		case len(steps) == 0:
			steps = []args{c.args}
		}
		ops := make([]budget.Op, len(steps))
		for i, step := range steps {
			ops[i] = budget.Op{
				Action: budget.Action(step.text("action")), Content: step.text("content"),
				OldText: step.text("old_text"),
			}
		}
		noted, err := c.memory.EditNotes(ctx, c.caller, target, ops...)
		if err != nil {
			return result{}, wordNotesError(err, ops, len(c.objects("operations")) > 0)
		}
		return notesResult(noted.Notes, report.Noted(noted, c.caller)), nil
	},
}

func notesResult(n budget.Notes, message string) result {
	message = bounded(message)
	return result{
		Text: report.Usage(n) + "\n" + message,
		Data: fields{
			"success": true, "done": true, "target": n.Target, "message": message, "usage": n.Usage(),
			"entry_count": len(n.Entries),
		},
	}
}

func listed(n budget.Notes) result {
	shown, rest := fitEntries(n.Entries)
	r := notesResult(n, "These notes show in every task."+rest)
	r.Data["entries"] = shown
	if len(shown) > 0 {
		r.Text += "\n\n" + joined(shown)
	}
	if omitted := len(n.Entries) - len(shown); omitted > 0 {
		r.Data["omitted"] = omitted
	}
	return r
}

// fitEntries returns the entries that fit a result, masked, and a sentence on the rest.
func fitEntries(stored []string) (shown []string, rest string) {
	entries := text.Each(stored, guard.Redact)
	// As text, each entry's separator takes two bytes more than it does in JSON.
	const extraBytes, mostThatFit = 2, 5000
	room := guard.MaxResult - extraBytes*min(len(entries), mostThatFit)
	shown = text.Fitting(entries, room)
	switch omitted := len(entries) - len(shown); {
	case omitted == 0:
		return shown, ""
	case len(shown) == 0:
		start := text.HeadBytes(entries[0], guard.MaxResult) + text.Ellipsis
		return []string{start}, " Only the start of the file fits here; the user can open it."
	default:
		return shown, fmt.Sprintf(" The last %s are left out for length; the user can open the file.",
			text.Number(omitted))
	}
}

func joined(entries []string) string { return quote.Lines(strings.Join(entries, budget.Separator)) }

func wordNotesError(err error, ops []budget.Op, batch bool) error {
	if over, ok := errors.AsType[*budget.OverBudgetError](err); ok {
		return wordOverBudget(over, ops, batch)
	}
	if miss, ok := errors.AsType[*budget.NoMatchError](err); ok {
		closest := "The file has no entries."
		if len(miss.Closest) > 0 {
			closest = "The closest entries:\n" + joined(miss.Closest)
		}
		return wordedError(sentence(err) + " " + unchanged + " " + closest)
	}
	return err
}

func wordOverBudget(over *budget.OverBudgetError, ops []budget.Op, batch bool) error {
	size := text.Number(text.Len(strings.TrimSpace(ops[0].Content)))
	change := fmt.Sprintf("Adding this entry (%s chars)", size)
	switch {
	case batch:
		change = "These operations"
	case ops[0].OldText != "":
		change = fmt.Sprintf("This replacement (%s chars)", size)
	}
	n := over.Notes
	shown, rest := fitEntries(n.Entries)
	return wordedError(fmt.Sprintf("Memory at %s/%s chars. %s would reach %s and exceed the limit. "+
		"Consolidate now: use replace to merge or shorten entries and remove to drop stale ones, "+
		"best in one operations batch, then retry. "+
		"Free at least %s chars. %s\nCurrent entries of %s:%s\n%s\n\nIf a retry fails too, go on without saving.",
		text.Number(n.Used()), text.Number(n.Limit), change, text.Number(over.Need),
		text.Number(over.Excess()), unchanged, n.Target.FileName(), rest, joined(shown)))
}
