package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/service"
	"mcp-memory/internal/service/history"
)

type historyCommand struct {
	Change string `arg:"" optional:"" name:"id" help:"Show this change in full."`
	Limit  int    `default:"20" help:"How many changes to list; 0 for all."`
	output
}

func (c *historyCommand) Run(e *env) error {
	records, err := e.memory.History(e.ctx, e.caller)
	if err != nil {
		return err
	}
	if c.Change != "" {
		at := slices.IndexFunc(records, func(r history.Record) bool { return r.ID == c.Change })
		if at < 0 {
			return fmt.Errorf("there is no change %q in this project or the notes", c.Change)
		}
		return c.show(fields{"changes": history.Views(records[at : at+1])}, historyTable(records[at:at+1]),
			differences(records[at]))
	}
	shown := records
	if c.Limit > 0 {
		shown = records[:min(len(records), c.Limit)]
	}
	lines := []string{historyTable(shown)}
	switch older := len(records) - len(shown); {
	case len(records) == 0:
		lines[0] = "No change to this project or the notes is on record."
	case older > 0:
		lines = append(lines, fmt.Sprintf("%s older changes are left out; pass --limit 0 for all.", text.Number(older)))
	}
	return c.show(fields{"changes": history.Views(shown)}, lines...)
}

func historyTable(records []history.Record) string {
	rows := [][]string{{"ID", "WHEN", "WHERE", "BY", "ACTION", "CHANGE"}}
	for _, r := range records {
		action := strings.TrimSpace(r.Action + " " + r.Undoes)
		if r.Undone {
			action += " (undone)"
		}
		by := strings.Join([]string{r.Client, r.Token, text.Cut(r.Session, 12)}, " ")
		rows = append(rows, []string{r.ID, localTime(r.Time), r.Where(), by, action, r.Summary()})
	}
	return table(rows)
}

func differences(r history.Record) string {
	var lines []string
	for _, d := range r.Differences() {
		lines = append(lines, "", cmp.Or(d.Key, r.Where()))
		if d.Before != "" {
			lines = append(lines, indented("- ", d.Before))
		}
		if d.After != "" {
			lines = append(lines, indented("+ ", d.After))
		}
	}
	return strings.Join(lines, "\n")
}

type undoCommand struct {
	Change *string `arg:"" optional:"" name:"id" help:"An ID from history. Default: the latest change that stands."`
	output
}

func (c *undoCommand) Run(e *env) error {
	if c.Change != nil && *c.Change == "" {
		return unchanged(
			errors.New("the ID is empty; give one from `mcp-memory history`, or none for the latest change"))
	}
	r, err := e.memory.Undo(e.ctx, e.caller, *cmp.Or(c.Change, new("")))
	if expected, found, ok := service.AsConflict(err); ok {
		err = fmt.Errorf("cannot undo %s: %w.\nThe change left:\n%s\nNow there is:\n%s", r.ID, err,
			indented("  ", cmp.Or(expected, "(no entry)")), indented("  ", cmp.Or(found, "(no entry)")))
	}
	if err != nil {
		return unchanged(err)
	}
	r.Undone = true
	data := fields{"undone": history.Views([]history.Record{r.Record})[0]}
	lines := []string{fmt.Sprintf("Undid %s (%s in %s), which was: %s", r.ID, r.Action, r.Where(), r.Summary())}
	if len(r.Kept) > 0 {
		data["kept"] = r.Kept
		lines = append(lines, fmt.Sprintf("Changed since, and so left as it is now: %s.", text.Quoted(r.Kept, ", ")))
	}
	if r.Excess > 0 {
		data["excess"] = r.Excess
		lines = append(lines, fmt.Sprintf("The notes are now %s characters over their budget.", text.Number(r.Excess)))
	}
	return c.show(data, lines...)
}

type purgeCommand struct {
	Text string `arg:"" help:"At least 6 characters. With -, stdin, which keeps it out of the shell's history."`
	Yes  bool   `help:"Erase it. Without this, only show where it is."`
	output
}

func (purgeCommand) Help() string {
	return examples("mcp-memory purge hunter2-prod", "mcp-memory purge - --yes < leaked.txt")
}

const outOfReach = "Out of reach: hosts' own logs and transcripts, exports, backups (a database's too), git history, " +
	"other machines' history and, until they sync, their entries, and what a model or an embeddings endpoint " +
	"was sent. If this was a secret, replace it."

func (c *purgeCommand) Run(e *env) error {
	secret, err := orStdin("the text", &c.Text)
	if err != nil {
		return err
	}
	ctx, stop := untilStopped(e.ctx)
	defer stop()
	here, _ := e.memory.Resolve(ctx, e.caller) // It needs no task.
	copies, err := e.memory.Sync.Purge(ctx, here, secret, c.Yes)
	if err != nil && len(copies) == 0 {
		return err
	}
	if !c.Yes {
		e.memory.Sync.Soon() // The search may have ended a sync.
	}

	rows, left := [][]string{{"WHERE", "WHAT", "STATE"}}, 0
	for _, found := range copies {
		state := "found"
		switch {
		case found.Problem != "":
			state = "NOT ERASED: " + found.Problem
			left++
		case c.Yes:
			state = "erased"
		}
		rows = append(rows, []string{found.Where, found.What, state})
	}
	lines := []string{table(rows), outOfReach}
	switch {
	case len(copies) == 0:
		lines[0] = "The text is nowhere in memory. Upper and lower case count."
	case !c.Yes:
		lines = append(lines, "Nothing was changed. Pass --yes to erase these for good: each entry goes whole.")
	case left > 0:
		err = errors.Join(err, fmt.Errorf("%d of the copies remain", left))
	}
	return errors.Join(c.show(fields{"erased": c.Yes, "copies": copies, "outOfReach": outOfReach}, lines...), err)
}
