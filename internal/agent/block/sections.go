package block

import (
	"fmt"
	"slices"
	"strings"

	"mcp-memory/budget"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/base/textfile"
)

var rule = strings.Repeat("═", 46)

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
