package block

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"mcp-memory/budget"
	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/scope"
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

// noTask stands in a session's state for the task of a block that had none.
const noTask = "-"

// Mark stands for one state of an entry in a session's state.
func Mark(task string, e vault.Entry) string {
	return fmt.Sprintf("%016x", text.Sum(task+"\x00"+e.Key+"\x00"+e.Content))
}

// knownAs is a hash of an entry's key, followed by one of what it says.
func knownAs(e vault.Entry) string {
	return session.Hash(e.Key) + session.Hash(e.Content, e.Summary, strconv.FormatBool(e.Rule))
}

// NamesEntries reports whether the block has anything of its task.
func (b Block) NamesEntries() bool { return len(b.named) > 0 }

// Record notes that a model has been shown the block, so that neither offers nor a resumed session repeat it.
func (b Block) Record(shown *session.Shown) {
	if shown.Known = text.Each(b.named, knownAs); !b.OnlyChanges {
		shown.InBlock = nil
	}
	for _, e := range b.whole {
		shown.InBlock = append(shown.InBlock, Mark(b.Task, e))
	}
	shown.BlockTask, shown.Notes, shown.KeysLeftOut = cmp.Or(b.Task, noTask), b.notes, b.keysLeftOut
}

// changes returns what a whole block has that the model's last one did not.
func (l *Loader) changes(ctx context.Context, here scope.Scope, s snapshot, whole Block, earlier session.Shown) Block {
	b, sections := Block{Task: whole.Task, Rules: whole.Rules, Facts: whole.Facts}, s.changedNotes(earlier)
	if s.task.Vault != nil {
		list := s.task.changed(earlier, whole, &b)
		switch gone, unnamed := l.gone(ctx, here, earlier, s.task.Vault); {
		case unnamed > 0:
			list.add(fmt.Sprintf("%s that an earlier block names no longer exist. Open an entry before you rely on it.",
				text.Entries(len(gone)+unnamed)))
		case gone != nil:
			list.add("No longer true, so disregard: " + quote.KeyList(gone))
		}
		if list.lines != nil {
			sections = append(sections, section("TASK MEMORY [taskId: "+b.Task+"]", strings.Join(list.lines, "\n")))
		}
	}
	if s.notice != "" {
		sections = append(sections, s.notice)
	}
	if sections != nil {
		b.Text = changesOpening + "\n\n" + strings.Join(sections, "\n\n")
	}
	b.OnlyChanges, b.named, b.notes, b.keysLeftOut = true, whole.named, whole.notes, whole.keysLeftOut
	return b
}

// gone returns the keys of the entries that the model was told of and that no longer hold. Only hashes of the keys
// are kept, so history gives them back. The count is of those that it cannot.
func (l *Loader) gone(
	ctx context.Context, here scope.Scope, earlier session.Shown, v *vault.Vault,
) (keys []string, unnamed int) {
	missing := map[string]bool{}
	for _, known := range earlier.Known {
		missing[known[:len(known)/2]] = true
	}
	found := func(key string, isGone bool) {
		if isGone && missing[session.Hash(key)] {
			keys = append(keys, key)
		}
		delete(missing, session.Hash(key))
	}
	for e := range v.All() {
		found(e.Key, e.Expired(l.memory.Now()))
	}
	if len(missing) == 0 {
		return keys, 0
	}
	for _, r := range l.memory.SeenHistory(ctx, here) {
		for _, edit := range r.Vault.Edits {
			found(cmp.Or(edit.Before, edit.After).Key, true)
		}
	}
	return keys, len(missing)
}

func (s snapshot) changedNotes(earlier session.Shown) (sections []string) {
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
func (s taskSection) changed(earlier session.Shown, whole Block, b *Block) listing {
	news := map[string]bool{}
	for _, e := range s.named(whole) {
		news[e.Key] = !slices.Contains(earlier.Known, knownAs(e))
	}
	only := func(entries []view.Entry) []view.Entry {
		return slices.DeleteFunc(slices.Clone(entries), func(e view.Entry) bool { return !news[e.Key] })
	}
	o, l := s.overview, listing{block: b}
	o.Rules, o.Top, o.Next = only(o.Rules), only(o.Top), only(o.Next)
	o.Keys = slices.DeleteFunc(slices.Clone(o.Keys), func(key string) bool { return !news[key] })
	if o.Total, o.Handoffs = len(o.Keys), only(o.Handoffs); o.Handoff != nil && !news[o.Handoff.Key] {
		o.Handoff = nil
	}
	l.addAll(o, unbounded, s.settings)
	return l
}
