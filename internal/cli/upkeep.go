package cli

import (
	"fmt"

	"mcp-memory/internal/text"
	"mcp-memory/internal/view"
)

type renameCommand struct {
	keyed
	To string `arg:"" name:"new" help:"The key that it shall have."`
}

func (c *renameCommand) Run(e *env) error {
	l, err := e.memory.Rename(e.ctx, e.caller, c.Key, c.To)
	if err := c.found(l, err); err != nil {
		return unchanged(err)
	}
	message := fmt.Sprintf("Renamed %q to %q in task %s.", c.Key, l.Entry.Key, l.Task)
	return c.show(fields{"taskId": l.Task, "entry": l.Entry}, message)
}

type confirmCommand struct {
	Keys []string `arg:"" name:"key" sep:"none" help:"The entries that still hold."`
	output
}

func (c *confirmCommand) Run(e *env) error {
	lookups, err := e.memory.Confirm(e.ctx, e.caller, c.Keys...)
	if err != nil {
		return unchanged(err)
	}
	var entries []view.Entry
	for i, l := range lookups {
		if err := (keyed{Key: c.Keys[i]}).found(l, nil); err != nil {
			return unchanged(err)
		}
		entries = append(entries, l.Entry)
	}
	task := lookups[0].Task
	lines := []string{fmt.Sprintf("Confirmed %s in task %s.", text.Quoted(c.Keys, ", "), task)}
	for _, l := range lookups {
		if l.LostExpiry {
			lines = append(lines, fmt.Sprintf("%q had expired, and no longer expires.", l.Entry.Key))
		}
	}
	return c.show(fields{"taskId": task, "entries": entries}, lines...)
}

type reviewCommand struct{ output }

const remedies = "Nothing was changed. If an entry still holds, `confirm KEY`. If not, " +
	"`remember` it anew or `forget KEY`."

func (c *reviewCommand) Run(e *env) error {
	review, err := e.memory.Review(e.ctx, e.caller)
	if err != nil {
		return err
	}
	e.warnOfUnloaded(review.Vault.ID())
	data := fields{"taskId": review.Vault.ID(), "findings": review.Findings}
	if len(review.Findings) == 0 {
		return c.show(data, fmt.Sprintf("Nothing in task %s needs a decision.", review.Vault.ID()))
	}
	rows := [][]string{{"KIND", "KEY", "DETAIL"}}
	for _, f := range review.Findings {
		rows = append(rows, []string{f.Kind, f.Keys[0], f.Detail})
	}
	return c.show(data, table(rows), remedies)
}
