package block

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"mcp-memory/internal/base/config"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service/view"
)

// noTaskHint stands in for the task part where there is no task.
const noTaskHint = "No task is selected. Pass `taskId` to the memory_* tools: take one from memory_list_tasks, " +
	"get your folder's from memory_context with `cwd`, or name a new one."

type taskSection struct {
	id, title string
	overview
	settings *config.Settings
	err      error
}

// render lists what fits of a task, and notes it in b.
func (s taskSection) render(room sizes, b *Block) string {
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
	}
	l := listing{block: b}
	if len(s.TasksRead) > 0 {
		l.add("It also reads: " + strings.Join(s.TasksRead, ", ") + ". Their entries are marked \"from\", and have " +
			"their own project's paths. What you save stays in this task.")
	}
	l.addAll(s.overview, room, s.settings)
	b.keysLeftOut = b.keysLeftOut && s.settings.InjectKeyChars > 0
	if s.Vault.Len() == 0 {
		l.add("Nothing is stored for this task yet.")
	}
	l.addForUser(s.overview)
	if s.HandoffKey != "" && s.Handoff == nil {
		l.add(fmt.Sprintf("If you stop with work unfinished, save its state and next steps under the key %s. "+
			"Forget that key when the work is done.", quote.KeyList([]string{s.HandoffKey})))
	}
	return section(header, strings.Join(l.lines, "\n"))
}

// A listing is the lines of a task's part, as they are gathered.
type listing struct {
	block *Block
	lines []string
	shown []view.Entry
	// entries counts those that addEntries has shown.
	entries int
}

func (l *listing) addAll(o overview, room sizes, settings *config.Settings) {
	l.addRules(o.Rules, min(room.rules, settings.RuleCharLimit))
	if len(o.Rules) > 0 && (o.Total > 0 || o.Handoff != nil) {
		l.add(factsHeading)
	}
	l.addHandoff(o, min(room.others, maxHandoff))
	l.addEntries(o.Top, min(room.entries, settings.InjectMaxChars), settings.InjectMaxEntryChars)
	// Other hand-offs get their room first, but stand last, so that no fact comes under their heading.
	handoffs := l.otherHandoffs(o.Handoffs, min(room.others, room.entries))
	l.addKeys(o, min(room.keys, settings.InjectKeyChars))
	if handoffs != nil {
		l.lines = slices.Concat(l.lines, []string{"Unfinished work elsewhere, which is not yours to continue unasked:"},
			handoffs)
	}
}

func (l *listing) add(line string) {
	if line != "" {
		l.lines = append(l.lines, line)
	}
}

func (l *listing) show(e view.Entry, item string, whole bool) {
	l.add(item)
	l.shown, l.block.Keys = append(l.shown, e), append(l.block.Keys, e.Key)
	if whole {
		l.block.whole = append(l.block.whole, e.Entry)
	} else {
		l.block.Cut = append(l.block.Cut, e.Key)
	}
}

func (l *listing) addHandoff(o overview, length int) {
	if o.Handoff == nil {
		return
	}
	// Its writer is told to put the next steps first, so its start says more than a summary would.
	start := o.Handoff.Untagged().ExcerptForModel(text.Cut(o.Handoff.Content, length))
	l.show(*o.Handoff, start.Item(), !start.Truncated)
	l.add("That is the hand-off of unfinished work. Keep it current under its key, " +
		"and forget it when the work is done.")
}

func (l *listing) otherHandoffs(handoffs []view.Entry, room int) (items []string) {
	const length = 120
	for _, e := range handoffs {
		first, _, goesOn := strings.Cut(strings.TrimSpace(e.Content), "\n")
		if first = text.Cut(first, length); goesOn && !strings.HasSuffix(first, text.Ellipsis) {
			first += " " + text.Ellipsis
		}
		item := e.Untagged().ExcerptForModel(first).Item()
		if room -= text.Len(item); room < 0 {
			break
		}
		l.show(e, "", false)
		items, l.entries = append(items, item), l.entries+1
	}
	return items
}

func (l *listing) addEntries(entries []view.Entry, room, length int) {
	share := room
	if len(entries) > 1 {
		share = room / 2 // One long entry never starves the others.
	}
	for _, e := range entries {
		if item, whole := fit(e, length, min(room, share)); item != "" {
			l.show(e, item, whole)
			l.entries++
			room -= text.Len(item) + 1
		}
	}
}

// addKeys names the entries that are not shown, and spends the room that their keys leave on summaries.
func (l *listing) addKeys(o overview, room int) {
	var keys []string
	for _, key := range o.Keys {
		if slices.Contains(l.block.Keys, key) {
			continue
		}
		if room -= text.Len(quote.ListedKey(key)); room < 0 {
			break
		}
		keys, room = append(keys, key), room-len(quote.KeySeparator)
	}
	more := o.Total - l.entries - len(keys)
	slices.Sort(keys)
	l.block.Listed = append(l.block.Listed, keys...)

	for _, e := range slices.Concat(o.Top, o.Next) {
		at, line := slices.Index(keys, e.Key), summaryLine(e)
		if cost := text.Len(line) - text.Len(quote.ListedKey(e.Key)); at >= 0 && line != "" && cost <= room {
			l.add(line)
			l.shown, keys, room = append(l.shown, e), slices.Delete(keys, at, at+1), room-cost
		}
	}
	l.add(view.Legend(l.shown...))
	for _, from := range append([]string{""}, o.TasksRead...) {
		theirs := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return o.Vault.From(key) != from })
		if len(theirs) > 0 {
			l.add(strings.TrimSuffix("Other keys from "+from, " from ") + ": " +
				quote.KeyList(slices.Compact(theirs)))
		}
	}
	if more > 0 {
		l.block.keysLeftOut = true
		l.add(fmt.Sprintf("%s more can be found with memory_search.", text.Number(more)))
	}
}

// summaryLine returns an entry in short and without its date, or "" if it has no prose.
func summaryLine(e view.Entry) string {
	short, ok := e.Untagged().ForModel().Shortened()
	if short.UpdatedAt = 0; !ok {
		return ""
	}
	return short.Item()
}

// addForUser says what only the user may mend.
func (l *listing) addForUser(o overview) {
	const mostProblems = 3
	if n := o.Shared.Waiting; n > 0 {
		l.add(fmt.Sprintf("Shared facts in this project that are not loaded, because the user has not trusted it: %s. "+
			"Tell the user that `mcp-memory trust` loads them. That command is theirs to run, not yours.",
			text.Number(n)))
	}
	for _, problem := range slices.Concat(o.Unread, o.Shared.Problems[:min(len(o.Shared.Problems), mostProblems)]) {
		l.add("Not loaded, so tell the user: " + quote.Inline(problem.Error(), 2*guard.MaxTitle) + ".")
	}
	if more := len(o.Shared.Problems) - mostProblems; more > 0 {
		l.add(fmt.Sprintf("`mcp-memory doctor` names %s more.", text.Number(more)))
	}
	for _, former := range o.Formers {
		l.add("Tell the user: " + former.Error() + ". That command is theirs to run, not yours.")
	}
}

// fit returns an entry as an item of at most room: whole if its text has at most length characters, and else
// in short. It is "" if neither fits.
func fit(e view.Entry, length, room int) (item string, whole bool) {
	e = e.Untagged().ForModel()
	if item = e.Item(); text.Len(e.Text()) <= length && text.Len(item) <= room {
		return item, !e.Truncated
	}
	short, ok := e.Shortened()
	short.Content = text.Cut(short.Content, length)
	if item = short.Item(); !ok || text.Len(item) > room {
		return "", false
	}
	return item, false
}
