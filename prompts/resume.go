package prompts

import (
	"context"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"mcp-memory/budget"
	"mcp-memory/internal/agent/wording"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/service"
	"mcp-memory/internal/service/view"
	"mcp-memory/vault"
)

const changesOpening = `## Long-term memory: what has changed
This replaces what an earlier block says under the same keys and headings. The rest of that block still holds.`

// named returns the entries that a block shows or lists.
func (s taskSection) named(b Block) (entries []vault.Entry) {
	for _, key := range slices.Concat(b.Keys, b.Listed) {
		if e, ok := s.Vault.Get(key); ok {
			entries = append(entries, e)
		}
	}
	return entries
}

func (s notesSection) mark() string {
	return fmt.Sprintf("%s %08x", s.notes.Target, crc32.ChecksumIEEE([]byte(s.notes.Text())))
}

func (s snapshot) marksOfNotes() (marks []string) {
	for _, notes := range s.notes {
		marks = append(marks, notes.mark())
	}
	return marks
}

// changes returns what a whole block has that the model's last one did not. It reports whether there was one to
// compare with, and the result fits.
func (r *Renderer) changes(
	ctx context.Context, a service.Address, s snapshot, whole Block, fits func(Block) bool,
) (Block, bool) {
	earlier, ok := r.service.Earlier(ctx, a)
	if !ok {
		return Block{}, false
	}
	b, sections := Block{Task: whole.Task, Rules: whole.Rules, Facts: whole.Facts}, s.changedNotes(earlier)
	if s.task.Vault != nil {
		l := s.task.changed(earlier, whole, &b)
		switch gone, unnamed := r.service.Gone(ctx, a, earlier, s.task.Vault); {
		case unnamed > 0:
			l.add(fmt.Sprintf("%s that an earlier block names no longer exist. Open an entry before you rely on it.",
				text.Entries(len(gone)+unnamed)))
		case gone != nil:
			l.add("No longer true, so disregard: " + wording.KeyList(gone))
		}
		if l.lines != nil {
			sections = append(sections, section("TASK MEMORY [taskId: "+b.Task+"]", strings.Join(l.lines, "\n")))
		}
	}
	if s.notice != "" {
		sections = append(sections, s.notice)
	}
	if sections != nil {
		b.Text = changesOpening + "\n\n" + strings.Join(sections, "\n\n")
	}
	return b, fits(b)
}

func (s snapshot) changedNotes(earlier service.Earlier) (sections []string) {
	for _, notes := range s.notes {
		if !slices.Contains(earlier.Notes, notes.mark()) {
			sections = append(sections, notes.render(unbounded.others))
		}
	}
	for _, mark := range earlier.Notes {
		target, _, _ := strings.Cut(mark, " ")
		if !slices.ContainsFunc(s.notes, func(n notesSection) bool { return string(n.notes.Target) == target }) {
			sections = append(sections, budget.Target(target).FileName()+" is empty now.")
		}
	}
	return sections
}

// changed lists the entries of a whole block that the model does not know as they are now.
func (s taskSection) changed(earlier service.Earlier, whole Block, b *Block) listing {
	news := map[string]bool{}
	for _, e := range s.named(whole) {
		news[e.Key] = !earlier.Knows(e)
	}
	only := func(entries []view.Entry) []view.Entry {
		return slices.DeleteFunc(slices.Clone(entries), func(e view.Entry) bool { return !news[e.Key] })
	}
	o, l := s.Overview, listing{block: b}
	o.Rules, o.Top, o.Next = only(o.Rules), only(o.Top), only(o.Next)
	o.Keys = slices.DeleteFunc(slices.Clone(o.Keys), func(key string) bool { return !news[key] })
	if o.Total, o.Handoffs = len(o.Keys), only(o.Handoffs); o.Handoff != nil && !news[o.Handoff.Key] {
		o.Handoff = nil
	}
	l.addAll(o, unbounded, s.settings)
	return l
}
