package prompts

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"mcp-memory/internal/config"
	"mcp-memory/internal/guard"
	"mcp-memory/internal/quote"
	"mcp-memory/internal/scope"
	"mcp-memory/internal/service"
	"mcp-memory/internal/text"
	"mcp-memory/internal/view"
	"mcp-memory/vault"
)

// noTaskHint stands in for the task part where there is no task.
const noTaskHint = "No task is selected. Pass `taskId` to the memory_* tools: take one from memory_list_tasks, " +
	"get your folder's from memory_context with `cwd`, or name a new one."

type taskSection struct {
	id, title string
	service.Overview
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
	l.addHandoff(s.Overview, min(room.others, service.MaxHandoff))
	l.addEntries(s.Top, min(room.entries, s.settings.InjectMaxChars), s.settings.InjectMaxEntryChars)
	l.add(view.Legend(l.shown...))
	l.addKeys(s.Overview, min(room.keys, s.settings.InjectKeyChars))
	b.keysLeftOut = b.keysLeftOut && s.settings.InjectKeyChars > 0
	if s.Vault.Len() == 0 {
		l.add("Nothing is stored for this task yet.")
	}
	l.addForUser(s.Overview)
	if s.HandoffKey != "" && s.Handoff == nil {
		l.add(fmt.Sprintf("If you stop with work unfinished, save its state and next steps under the key %s. "+
			"Forget that key when the work is done.", keyList([]string{s.HandoffKey})))
	}
	return section(header, strings.Join(l.lines, "\n"))
}

// A listing is the lines of a task's part, as they are gathered.
type listing struct {
	block *Block
	lines []string
	shown []view.Entry
	// entries counts those of shown that are not the hand-off.
	entries int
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

func (l *listing) addHandoff(o service.Overview, length int) {
	if o.Handoff == nil {
		return
	}
	item, whole := fit(*o.Handoff, length, math.MaxInt)
	l.show(*o.Handoff, item, whole)
	l.add("That is the hand-off of unfinished work. Keep it current under its key, " +
		"and forget it when the work is done.")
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

func (l *listing) addKeys(o service.Overview, room int) {
	var keys []string
	for _, key := range o.Keys {
		if slices.Contains(l.block.Keys, key) {
			continue
		}
		if room -= text.Len(listedKey(key)); room < 0 {
			break
		}
		keys, room = append(keys, key), room-len(service.KeySeparator)
	}
	if len(keys) > 0 {
		slices.Sort(keys)
		l.block.Listed = keys
		l.add("Other keys: " + keyList(slices.Compact(slices.Clone(keys))))
	}
	if more := o.Total - l.entries - len(keys); more > 0 {
		l.block.keysLeftOut = true
		l.add(fmt.Sprintf("%s more can be found with memory_search.", text.Number(more)))
	}
}

// addForUser says what only the user may mend.
func (l *listing) addForUser(o service.Overview) {
	const mostProblems = 3
	if n := o.Shared.Waiting; n > 0 {
		l.add(fmt.Sprintf("Shared facts in this project that are not loaded, because the user has not trusted it: %s. "+
			"Tell the user that `mcp-memory trust` loads them. That command is theirs to run, not yours.",
			text.Number(n)))
	}
	for _, problem := range o.Shared.Problems[:min(len(o.Shared.Problems), mostProblems)] {
		l.add("Not loaded, so tell the user: " + quote.Inline(problem.Error(), 2*guard.MaxTitle) + ".")
	}
	if more := len(o.Shared.Problems) - mostProblems; more > 0 {
		l.add(fmt.Sprintf("`mcp-memory doctor` names %s more.", text.Number(more)))
	}
	for _, former := range o.Formers {
		l.add("Tell the user: " + former.Error() + ". That command is theirs to run, not yours.")
	}
}

func keyList(keys []string) string {
	shown := make([]string, len(keys))
	for i, key := range keys {
		shown[i] = listedKey(key)
	}
	return strings.Join(shown, service.KeySeparator)
}

// listedKey puts a key in quotes if it could pass for two.
func listedKey(key string) string {
	if key = quote.Key(key); strings.ContainsAny(key, `,"，`) {
		return `"` + key + `"`
	}
	return key
}

// fit returns an entry, with up to length characters of content, as an item of at most room.
// It is "" if too little would remain to be of use. Its warnings are never cut.
func fit(e view.Entry, length, room int) (item string, whole bool) {
	const least = 20
	e = e.Untagged().ExcerptForModel(text.Cut(e.Content, length))
	body, warnings := e.Body(), e.Warnings()
	switch room -= text.Len(warnings); {
	case text.Len(body) <= room:
		return body + warnings, !e.Truncated
	case room < text.Len(e.Label())+least:
		return "", false
	}
	return text.Cut(body, room-1) + warnings, false
}

// PinNotice is for a caller who has just pinned an entry. It names the pins that the block
// has no room for among its entries, and is empty if all fit.
func (r *Renderer) PinNotice(ctx context.Context, c service.Caller) string {
	a, err := r.service.Resolve(ctx, c)
	if err != nil {
		return ""
	}
	task := r.loadTask(ctx, a)
	if task.err != nil || !task.settings.InjectPrompt {
		return ""
	}
	var b Block
	task.render(unbounded, &b)
	now := r.service.Now()
	left := task.Vault.TopOf(task.Vault.Len(), func(e vault.Entry) bool {
		return e.Pinned && e.Offerable(now) && !slices.Contains(b.Keys, e.Key)
	})
	if len(left) == 0 {
		return ""
	}
	return fmt.Sprintf("Not every pin fits among the memory block's entries: %s, such as %q, will show only by key. "+
		"Unpin some, or have injectLimit or injectMaxChars raised.", text.Number(len(left)), quote.Key(left[0].Key))
}
