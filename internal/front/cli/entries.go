package cli

import (
	"fmt"
	"strings"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/service"
	"mcp-memory/prompts"
)

// keyed is embedded in the commands about one entry.
type keyed struct {
	Key string `arg:"" help:"The entry's exact key."`
	output
}

// found turns a miss into an error.
func (c keyed) found(l service.Lookup, err error) error {
	switch {
	case err != nil || l.Found:
		return err
	case l.ReplacedBy != nil:
		return fmt.Errorf("task %s has no entry %q; it was replaced by %q:\n%s",
			l.Task, c.Key, l.ReplacedBy.Key, indented("  ", l.ReplacedBy.Content))
	case len(l.Notices) > 0:
		return fmt.Errorf("task %s has no entry %q here. %s", l.Task, c.Key, strings.Join(l.Notices, " "))
	case len(l.Near) > 0:
		return fmt.Errorf("task %s has no entry %q; did you mean %s?", l.Task, c.Key, text.Quoted(l.Near, " or "))
	}
	return fmt.Errorf("task %s has no entry %q; try `mcp-memory search`", l.Task, c.Key)
}

type recallCommand struct{ keyed }

func (c *recallCommand) Run(e *env) error {
	p, err := e.locate()
	if err != nil {
		return err
	}
	l, err := e.memory.Recall(e.ctx, p, c.Key)
	if err := c.found(l, err); err != nil {
		return err
	}
	// Stdout has the content alone, for a script to use.
	if doubts := doubts(l.Entry); doubts != "" && !c.JSON {
		warn("This may be out of date: " + doubts)
	}
	if where := l.Entry.Whereabouts(); where != nil && !c.JSON {
		warn("This was written elsewhere: " + strings.Join(where, ", "))
	}
	if l.Entry.Summary != "" && !c.JSON {
		warn("Summary: " + l.Entry.Summary)
	}
	return c.show(fields{"taskId": l.Task, "found": true, "entry": l.Entry}, l.Entry.Content)
}

type forgetCommand struct{ keyed }

func (c *forgetCommand) Run(e *env) error {
	p, err := e.locate()
	if err != nil {
		return unchanged(err)
	}
	l, err := e.memory.Forget(e.ctx, p, c.Key)
	if err := c.found(l, err); err != nil {
		return unchanged(err)
	}
	return c.show(fields{"taskId": l.Task, "deleted": true},
		fmt.Sprintf("Deleted %q from task %s.", l.Entry.Key, l.Task))
}

type (
	pinCommand   struct{ keyed }
	unpinCommand struct{ keyed }
)

func (c *pinCommand) Run(e *env) error   { return c.pin(e, true, "Pinned") }
func (c *unpinCommand) Run(e *env) error { return c.pin(e, false, "Unpinned") }

func (c keyed) pin(e *env, pinned bool, verb string) error {
	p, err := e.locate()
	if err != nil {
		return unchanged(err)
	}
	l, err := e.memory.Pin(e.ctx, p, c.Key, pinned)
	if err := c.found(l, err); err != nil {
		return unchanged(err)
	}
	data := fields{"taskId": l.Task, "entry": l.Entry}
	lines := []string{fmt.Sprintf("%s %q in task %s.", verb, l.Entry.Key, l.Task)}
	if notices := e.pinNotices(l.Task); pinned && notices != nil {
		data["notice"], lines = notices[0], append(lines, notices...)
	}
	return c.show(data, lines...)
}

// pinNotices has one sentence if the block has no room for every pin, and else none.
func (e *env) pinNotices(task string) []string {
	if notice := prompts.NewRenderer(e.memory).PinNotice(e.ctx, e.caller.In(task)); notice != "" {
		return []string{notice}
	}
	return nil
}
