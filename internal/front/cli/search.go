package cli

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service/view"
)

type searchCommand struct {
	Query []string `arg:"" optional:"" help:"Keywords or a question. With none, pinned and recent entries are listed."`
	All   bool     `xor:"where" help:"Look in every project."`
	Limit int      `default:"10" help:"How many entries to show."`

	Sessions bool `xor:"where" help:"Look in the hosts' past sessions of this project instead."`
	pastFlags
	output
}

func (searchCommand) Help() string {
	return examples("mcp-memory search how do we deploy", "mcp-memory search 测试库 --task shop --json",
		"mcp-memory search --sessions why did we drop redis")
}

func (c *searchCommand) Run(e *env) error {
	if c.Limit < 1 {
		return errors.New("--limit must be at least 1")
	}
	switch {
	case c.Sessions:
		return c.inSessions(e)
	case c.pastFlags != pastFlags{}:
		return errors.New("--since and --host are only for --sessions")
	case c.All:
		return c.everywhere(e)
	}
	here, err := e.memory.Locate(e.ctx, e.caller)
	if err != nil {
		return err
	}
	found, err := e.memory.Search(e.ctx, here, strings.Join(c.Query, " "), c.Limit)
	if err != nil {
		return err
	}
	warnOfUnloaded(here.Shared)

	v, hits := found.Vault, []view.Entry{}
	lines := []string{fmt.Sprintf("Found %d of %s in %s.", len(found.Hits), text.Entries(v.Len()), here.TaskName())}
	if len(found.Hits) == 0 {
		lines[0] = fmt.Sprintf("No match among the %s of %s.", text.Entries(v.Len()), here.TaskName())
	}
	for i, h := range found.Hits {
		entry := found.Views[i]
		hits = append(hits, entry.Scored(h.Score))
		lines = append(lines, "", heading(entry), indented("  ", h.Excerpt))
	}
	data := fields{"taskId": v.ID(), "hits": hits}
	if found.Notice != "" {
		data["notice"] = found.Notice
		warn(found.Notice)
	}
	return c.show(data, lines...)
}

func heading(e view.Entry) string {
	return strings.TrimSpace(text.OneLine(e.Key) + "  " + day(e) + marks(e))
}

func (c *searchCommand) everywhere(e *env) error {
	found, err := e.memory.SearchAll(e.ctx, e.caller, strings.Join(c.Query, " "), c.Limit)
	if err != nil {
		return err
	}
	lines := []string{fmt.Sprintf("Found %d of %s in all projects.", len(found.Views), text.Entries(found.Searched))}
	for i, hit := range found.Views {
		lines = append(lines, "", hit.Task+": "+heading(hit), indented("  ", found.Excerpts[i]))
	}
	if found.Unreadable != nil {
		warn("Not searched: " + found.Unreadable.Error())
	}
	return c.show(fields{"hits": found.Views}, lines...)
}

type listCommand struct{ output }

func (c *listCommand) Run(e *env, here scope.Scope) error {
	found, err := e.memory.List(e.ctx, here)
	if err != nil {
		return err
	}
	warnOfUnloaded(here.Shared)
	rows := [][]string{{"KEY", "UPDATED", "TAGS", "CONTENT"}}
	for _, entry := range found.Views {
		updated, start := localTime(time.UnixMilli(entry.UpdatedAt)), text.Cut(text.OneLine(entry.Content), 80)
		if entry.Shared {
			updated = day(entry) // Its file has no time.
		}
		rows = append(rows, []string{entry.Key, updated, marks(entry), start})
	}
	lines := []string{fmt.Sprintf("The %s has %s.", here.TaskName(), text.Entries(len(found.Views)))}
	if len(found.Views) > 0 {
		lines = append(lines, table(rows))
	} else if found.Notice != "" {
		lines = append(lines, found.Notice)
	}
	return c.show(fields{"taskId": found.Vault.ID(), "title": found.Vault.Title(), "entries": found.Views}, lines...)
}

// marks writes an entry's state, tags and warnings.
func marks(e view.Entry) (s string) {
	state := e.State()
	if len(e.Avoid) > 0 {
		state = append(state, "patterns")
	}
	if state != nil {
		s = "(" + strings.Join(state, ", ") + ")"
	}
	for _, tag := range e.Tags {
		s += " #" + tag
	}
	return text.OneLine(s + e.Warnings())
}

func day(e view.Entry) string {
	if e.UpdatedAt <= 0 {
		return ""
	}
	return text.Day(e.UpdatedAt) + " "
}
