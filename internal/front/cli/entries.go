package cli

import (
	"fmt"
	"strings"

	"mcp-memory/internal/agent/block"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/front/report"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service"
)

// keyed is embedded in the commands about one entry.
type keyed struct {
	Key string `arg:"" help:"The entry's exact key."`
	output
}

// found turns a miss into an error.
func (c keyed) found(here scope.Scope, l service.Lookup, err error) error {
	switch {
	case err != nil || l.Found:
		return err
	case l.ReplacedBy != nil:
		return fmt.Errorf("%s has no entry %q; it was replaced by %q:\n%s",
			here.TaskName(), c.Key, l.ReplacedBy.Key, indented("  ", l.ReplacedBy.Content))
	case len(l.Notices) > 0:
		return fmt.Errorf("%s has no entry %q here. %s", here.TaskName(), c.Key, strings.Join(l.Notices, " "))
	case len(l.Near) > 0:
		return fmt.Errorf("%s has no entry %q; did you mean %s?", here.TaskName(), c.Key, text.Quoted(l.Near, " or "))
	}
	return fmt.Errorf("%s has no entry %q; try `mcp-memory search`", here.TaskName(), c.Key)
}

type recallCommand struct{ keyed }

func (c *recallCommand) Run(e *env, here scope.Scope) error {
	l, err := e.memory.Recall(e.ctx, here, c.Key)
	if err := c.found(here, l, err); err != nil {
		return err
	}
	// Stdout has the content alone, for a script to use.
	doubts := l.Entry.Warnings()
	if l.Entry.IsExpired {
		doubts = " (expired)" + doubts
	}
	if doubts != "" && !c.JSON {
		warn("This may be out of date:" + doubts)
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

func (c *forgetCommand) Run(e *env, here target) error {
	l, err := e.memory.Forget(e.ctx, here.Scope, c.Key)
	if err := c.found(here.Scope, l, err); err != nil {
		return unchanged(err)
	}
	return c.show(fields{"taskId": l.Task, "deleted": true},
		fmt.Sprintf("Deleted %q from %s.", l.Entry.Key, here.TaskName()))
}

type (
	pinCommand   struct{ keyed }
	unpinCommand struct{ keyed }
)

func (c *pinCommand) Run(e *env, here target) error   { return c.pin(e, here, true, "Pinned") }
func (c *unpinCommand) Run(e *env, here target) error { return c.pin(e, here, false, "Unpinned") }

func (c keyed) pin(e *env, here target, pinned bool, verb string) error {
	l, err := e.memory.Pin(e.ctx, here.Scope, c.Key, pinned)
	if err := c.found(here.Scope, l, err); err != nil {
		return unchanged(err)
	}
	r := report.Report{
		Text: fmt.Sprintf("%s %q in %s.", verb, l.Entry.Key, here.TaskName()),
		Data: fields{"taskId": l.Task, "entry": l.Entry},
	}
	if after, err := e.memory.Load(e.ctx, here.Scope); pinned && err == nil {
		r.Notify("\n", block.RoomNotices(e.ctx, e.memory.Service, after, l.Entry.Entry, true)...)
	}
	return c.show(r.Data, r.Text)
}
