package cli

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"mcp-memory/internal/service"
	"mcp-memory/internal/text"
	"mcp-memory/internal/view"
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
	case len(l.Near) > 0:
		return fmt.Errorf("task %s has no entry %q; did you mean %s?", l.Task, c.Key, text.Quoted(l.Near, " or "))
	}
	return fmt.Errorf("task %s has no entry %q; try `mcp-memory search`", l.Task, c.Key)
}

type recallCommand struct{ keyed }

func (c *recallCommand) Run(e *env) error {
	l, err := e.memory.Recall(e.ctx, e.caller, c.Key)
	if err := c.found(l, err); err != nil {
		return err
	}
	// Stdout has the content alone, for a script to use.
	if doubts := doubts(l.Entry); doubts != "" && !c.JSON {
		warn("This may be out of date: " + doubts)
	}
	return c.show(fields{"taskId": l.Task, "found": true, "entry": l.Entry}, l.Entry.Content)
}

type forgetCommand struct{ keyed }

func (c *forgetCommand) Run(e *env) error {
	l, err := e.memory.Forget(e.ctx, e.caller, c.Key)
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
	l, err := e.memory.Pin(e.ctx, e.caller, c.Key, pinned)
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

type searchCommand struct {
	Query []string `arg:"" optional:"" help:"Keywords or a question. With none, pinned and recent entries are listed."`
	Limit int      `default:"10" help:"How many entries to show."`
	output
}

func (searchCommand) Help() string {
	return examples("mcp-memory search how do we deploy", "mcp-memory search 测试库 --task shop --json")
}

func (c *searchCommand) Run(e *env) error {
	if c.Limit < 1 {
		return errors.New("--limit must be at least 1")
	}
	found, err := e.memory.Search(e.ctx, e.caller, strings.Join(c.Query, " "), c.Limit)
	if err != nil {
		return err
	}
	v, hits := found.Vault, []view.Entry{}
	lines := []string{fmt.Sprintf("Found %d of %s in task %s.", len(found.Hits), text.Entries(v.Len()), v.ID())}
	if len(found.Hits) == 0 {
		lines[0] = fmt.Sprintf("No match among the %s of task %s.", text.Entries(v.Len()), v.ID())
	}
	for i, h := range found.Hits {
		entry := found.Views[i]
		hits = append(hits, entry.Scored(h.Score))
		lines = append(lines, "", strings.TrimSpace(text.OneLine(entry.Key)+"  "+day(entry)+marks(entry)),
			indented("  ", h.Excerpt))
	}
	data := fields{"taskId": v.ID(), "hits": hits}
	if found.Notice != "" {
		data["notice"] = found.Notice
		warn(found.Notice)
	}
	return c.show(data, lines...)
}

type listCommand struct{ output }

func (c *listCommand) Run(e *env) error {
	found, err := e.memory.List(e.ctx, e.caller)
	if err != nil {
		return err
	}
	rows := [][]string{{"KEY", "UPDATED", "TAGS", "CONTENT"}}
	for _, entry := range found.Views {
		updated, start := localTime(time.UnixMilli(entry.UpdatedAt)), text.Cut(text.OneLine(entry.Content), 80)
		rows = append(rows, []string{entry.Key, updated, marks(entry), start})
	}
	lines := []string{fmt.Sprintf("Task %s has %s.", found.Vault.ID(), text.Entries(len(found.Views)))}
	if len(found.Views) > 0 {
		lines = append(lines, table(rows))
	} else if found.Notice != "" {
		lines = append(lines, found.Notice)
	}
	return c.show(fields{"taskId": found.Vault.ID(), "title": found.Vault.Title(), "entries": found.Views}, lines...)
}

// marks writes an entry's pin, tags and warnings.
func marks(e view.Entry) (s string) {
	if e.Pinned {
		s = "(pinned)"
	}
	for _, tag := range e.Tags {
		s += " #" + tag
	}
	return text.OneLine(s + " " + doubts(e))
}

func doubts(e view.Entry) string {
	if e.IsExpired {
		return "(expired)" + e.Warnings()
	}
	return strings.TrimSpace(e.Warnings())
}

func day(e view.Entry) string {
	if e.UpdatedAt <= 0 {
		return ""
	}
	return text.Day(e.UpdatedAt) + " "
}
