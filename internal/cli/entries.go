package cli

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"mcp-memory/internal/service"
	"mcp-memory/internal/text"
	"mcp-memory/internal/view"
	"mcp-memory/vault"
)

type rememberCommand struct {
	Key     string   `arg:"" help:"A short name. An entry that has it is replaced."`
	Content *string  `arg:"" optional:"" help:"The fact. Without it, or with -, it is read from stdin."`
	Tags    []string `aliases:"tag" placeholder:"TAG" help:"Its tags. Without this flag, an entry keeps its own."`
	Pinned  *bool    `aliases:"pin" help:"Show it first, and never evict it."`
	output
}

func (rememberCommand) Help() string {
	return examples(`mcp-memory remember stack "Go 1.26 and PostgreSQL" --tags go,db --pinned`,
		`git log -1 --format=%B | mcp-memory remember last-release`)
}

func (c *rememberCommand) Run(e *env) error {
	content, err := orStdin("the content", c.Content)
	if err != nil {
		return unchanged(err)
	}
	r, err := e.memory.Remember(e.ctx, e.caller, vault.Fact{
		Key: c.Key, Content: content, Tags: c.Tags, Pinned: c.Pinned,
	})
	if err != nil {
		return unchanged(err)
	}
	evicted := r.EvictedKeys()
	data := fields{"taskId": r.Task, "entry": view.Of(r.Entry), "evicted": len(evicted), "evictedKeys": evicted}
	lines := []string{fmt.Sprintf("Remembered %q in task %s.", r.Entry.Key, r.Task)}
	if r.Notice != "" {
		lines, data["notice"] = append(lines, r.Notice), r.Notice
	}
	if r.Previous != nil {
		data["previous"] = r.Previous.Content
		if r.Previous.Content != r.Entry.Content {
			lines = append(lines, "It replaced:", indented("  ", r.Previous.Content))
		}
	}
	if len(evicted) > 0 {
		lines = append(lines, fmt.Sprintf("The vault is full, so %s had to go: %s.", text.Entries(len(evicted)),
			text.Quoted(evicted, ", ")))
	}
	return c.show(data, lines...)
}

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
	return c.show(fields{"taskId": l.Task, "found": true, "entry": view.Of(l.Entry)}, l.Entry.Content)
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
	return c.show(fields{"taskId": l.Task, "entry": view.Of(l.Entry)},
		fmt.Sprintf("%s %q in task %s.", verb, l.Entry.Key, l.Task))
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
	for _, h := range found.Hits {
		entry := h.Entry
		hits = append(hits, view.Of(entry).Scored(h.Score))
		lines = append(lines, "", strings.TrimSpace(text.OneLine(entry.Key)+"  "+marks(entry)),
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
	found, err := e.memory.Search(e.ctx, e.caller, "", math.MaxInt)
	if err != nil {
		return err
	}
	entries, rows := []view.Entry{}, [][]string{{"KEY", "UPDATED", "TAGS", "CONTENT"}}
	for _, h := range found.Hits {
		entries = append(entries, view.Of(h.Entry))
		rows = append(rows, []string{
			h.Entry.Key, localTime(time.UnixMilli(h.Entry.UpdatedAt)), marks(h.Entry),
			text.Cut(text.OneLine(h.Excerpt), 80),
		})
	}
	lines := []string{fmt.Sprintf("Task %s has %s.", found.Vault.ID(), text.Entries(len(entries)))}
	if len(entries) > 0 {
		lines = append(lines, table(rows))
	} else if found.Notice != "" {
		lines = append(lines, found.Notice)
	}
	return c.show(fields{"taskId": found.Vault.ID(), "title": found.Vault.Title(), "entries": entries}, lines...)
}

// marks writes an entry's pin and tags.
func marks(e vault.Entry) (s string) {
	if e.Pinned {
		s = "(pinned)"
	}
	for _, tag := range e.Tags {
		s += " #" + tag
	}
	return text.OneLine(s)
}
