package cli

import (
	"fmt"
	"strings"

	"mcp-memory/internal/text"
	"mcp-memory/internal/view"
	"mcp-memory/prompts"
)

type renameCommand struct {
	keyed
	To string `arg:"" name:"new" help:"The key that it shall have."`
}

func (c *renameCommand) Run(e *env) error {
	p, err := e.locate()
	if err != nil {
		return unchanged(err)
	}
	l, err := e.memory.Rename(e.ctx, p, c.Key, c.To)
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
	p, err := e.locate()
	if err != nil {
		return unchanged(err)
	}
	lookups, err := e.memory.Confirm(e.ctx, p, c.Keys...)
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
	data := fields{"taskId": task, "entries": entries}
	for _, l := range lookups {
		lines = append(lines, l.Notices...)
	}
	if len(lines) > 1 {
		data["notice"] = strings.Join(lines[1:], " ")
	}
	return c.show(data, lines...)
}

type reviewCommand struct {
	ForModel bool `help:"Print the entries too, with the steps in which a model checks them."`
	output
}

const remedies = "Nothing was changed. If an entry still holds, `confirm KEY`. If not, " +
	"`remember` it anew or `forget KEY`."

func (c *reviewCommand) Run(e *env) error {
	p, err := e.locate()
	if err != nil {
		return err
	}
	if c.ForModel {
		steps := prompts.NewRenderer(e.memory).Review(e.ctx, p)
		return c.show(fields{"taskId": p.Task.ID, "text": steps}, steps)
	}
	warnOfUnloaded(p.Shared)
	findings := e.memory.Review(e.ctx, p)
	data := fields{"taskId": p.Task.ID, "findings": findings}
	if len(findings) == 0 {
		return c.show(data, fmt.Sprintf("Nothing in task %s needs a decision.", p.Task.ID))
	}
	rows := [][]string{{"KIND", "KEY", "DETAIL"}}
	for _, f := range findings {
		rows = append(rows, []string{f.Kind, f.Keys[0], f.Detail})
	}
	return c.show(data, table(rows), remedies)
}
