package prompts

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"mcp-memory/budget"
	"mcp-memory/internal/guard"
	"mcp-memory/internal/quote"
	"mcp-memory/internal/scope"
	"mcp-memory/internal/service"
	"mcp-memory/internal/text"
	"mcp-memory/internal/textfile"
	"mcp-memory/internal/view"
	"mcp-memory/vault"
)

var rule = strings.Repeat("═", 46)

// noTaskHint stands in for the task part where there is no task.
const noTaskHint = "No task is selected. Pass `taskId` to the memory_* tools: take one from memory_list_tasks, " +
	"get your folder's from memory_context with `cwd`, or name a new one."

func section(header, body string) string { return header + "\n" + rule + "\n" + body }

func unreadable(err error) string {
	return "Not shown: " + quote.Inline(err.Error(), 500) + ". Tell the user."
}

type notesSection struct {
	notes budget.Notes
	err   error
}

func (s notesSection) failed() bool { return s.err != nil }

func (s notesSection) render(room int) string {
	header := "MEMORY (your personal notes)"
	if s.notes.Target == budget.User {
		header = "USER PROFILE (who the user is)"
	}
	if s.err != nil {
		return section(header, unreadable(s.err))
	}
	all := guard.Redact(s.notes.Text())
	shown := text.Head(all, room)
	body := quote.Lines(shown)
	if rest := text.Len(all) - text.Len(shown); rest > 0 {
		body += fmt.Sprintf("%s\n[%s more characters. Get them from the memory tool: action list, target %s.]",
			text.Ellipsis, text.Number(rest), s.notes.Target)
	}
	if slices.ContainsFunc(strings.Split(all, "\n"), textfile.IsMergeMarker) {
		body += "\n[This file holds an unresolved merge conflict, so either side may be wrong. Tell the user.]"
	}
	return section(header+" ["+s.notes.Usage()+"]", body)
}

type taskSection struct {
	id, title string
	// entries are the first of total, pinned and then newest.
	entries            []view.Entry
	total              int
	maxChars, maxEntry int
	err                error
}

func (r *Renderer) newTaskSection(ctx context.Context, c service.Caller, v *vault.Vault) taskSection {
	settings, now := r.service.Settings(), r.service.Now()
	holds := func(e vault.Entry) bool { return !e.Expired(now) }
	return taskSection{
		id: v.ID(), title: v.Title(), total: v.Len(),
		entries:  r.service.Views(ctx, c, v, v.TopOf(settings.InjectLimit, holds)...),
		maxChars: settings.InjectMaxChars, maxEntry: settings.InjectMaxEntryChars,
	}
}

// render lists the entries that fit, and notes them in b.
func (s taskSection) render(room int, b *Block) string {
	header := "TASK MEMORY"
	if s.title != s.id {
		header += ": " + quote.Inline(s.title, guard.MaxTitle)
	}
	if s.id != "" {
		header += " [taskId: " + s.id + "]"
	}
	switch {
	case errors.Is(s.err, scope.ErrNoTask):
		return noTaskHint
	case s.err != nil:
		b.Unreadable = errors.Join(b.Unreadable, s.err)
		return section(header, unreadable(s.err))
	case s.total == 0:
		return section(header, "Nothing is stored for this task yet.")
	}

	var lines []string
	var shown []view.Entry
	room = min(room, s.maxChars)
	share := room
	if len(s.entries) > 1 {
		share = room / 2 // One long entry never starves the others.
	}
	for _, e := range s.entries {
		line, whole := s.fit(e, min(room, share))
		if line == "" {
			continue
		}
		lines, b.Keys, room = append(lines, line), append(b.Keys, e.Key), room-text.Len(line)-1
		shown = append(shown, e)
		if whole {
			b.whole = append(b.whole, e.Entry)
		}
	}
	if more := s.total - len(lines); more > 0 {
		lines = append(lines, fmt.Sprintf("%s more can be found with memory_search.", text.Number(more)))
	}
	if legend := view.Legend(shown...); legend != "" {
		lines = append(lines, legend)
	}
	return section(header, strings.Join(lines, "\n"))
}

// fit returns an entry as an item of at most room characters, or "" if too little of
// it would remain to be of use. Its warnings are never cut.
func (s taskSection) fit(e view.Entry, room int) (item string, whole bool) {
	const least = 20
	e = e.Untagged().ExcerptForModel(text.Cut(e.Content, s.maxEntry))
	body, warnings := e.Body(), e.Warnings()
	switch room -= text.Len(warnings); {
	case text.Len(body) <= room:
		return body + warnings, !e.Truncated
	case room < text.Len(e.Label())+least:
		return "", false
	}
	return text.Cut(body, room-1) + warnings, false
}
