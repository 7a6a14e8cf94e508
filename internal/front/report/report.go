// Package report makes a write and words its outcome, for the tools, the command line and the page alike.
package report

import (
	"context"
	"fmt"
	"strings"

	"mcp-memory/budget"
	"mcp-memory/internal/agent/block"
	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service"
	"mcp-memory/internal/service/view"
	"mcp-memory/vault"
)

const (
	// maxEvictedKeys matters only where a lower maxEntries has shrunk a large vault.
	maxEvictedKeys = 50
	// quotedLength is how much of another entry a report quotes.
	quotedLength = 300
)

// A Report has the same as text and as data. Each is complete alone, since some hosts show only one.
type Report struct {
	Text string
	Data map[string]any
}

// Notify adds sentences to the text, after a separator, and to the data's notice.
func (r *Report) Notify(separator string, sentences ...string) {
	if added := strings.Join(sentences, " "); added != "" {
		earlier, _ := r.Data["notice"].(string)
		r.Text, r.Data["notice"] = r.Text+separator+added, strings.TrimSpace(earlier+" "+added)
	}
}

// Remember stores a fact. The report masks what no tool could have stored.
func Remember(
	ctx context.Context, memory *service.Service, here scope.Scope, fact vault.Fact,
) (Report, vault.Entry, error) {
	stored, err := memory.Remember(ctx, here, fact)
	if err != nil {
		return Report{}, vault.Entry{}, err
	}
	e, evicted := stored.Entry, quote.Keys(vault.KeysOf(stored.Evicted[:min(len(stored.Evicted), maxEvictedKeys)]))
	r := Report{fmt.Sprintf("Remembered %q in %s.", quote.Key(e.Key), taskName(here)), map[string]any{
		"taskId": stored.Task, "entry": view.Of(e).ForModel(), "evicted": len(stored.Evicted), "evictedKeys": evicted,
	}}
	if e.Pinned {
		r.Text += " It is pinned."
	}
	if e.Rule {
		r.Text += " It is a rule, which every session there is shown."
	}
	if keys := text.Quoted(evicted, ", "); keys != "" {
		if len(stored.Evicted) > len(evicted) {
			keys += " and more"
		}
		r.Text += fmt.Sprintf(" The vault is full, so %s had to go: %s.", text.Entries(len(stored.Evicted)), keys)
	}
	r.Notify(" ", noticesOf(ctx, memory, stored)...)
	r.addReplaced(stored.Stored)
	if stored.Previous == nil {
		r.addSimilar(stored.Similar, here.Caller.ByHand)
	}
	return r, e, nil
}

// Amend changes the fields in which a fact differs from the entry that a person has seen.
func Amend(
	ctx context.Context, memory *service.Service, here scope.Scope, seen vault.Entry, fact vault.Fact,
) (Report, vault.Entry, error) {
	stored, err := memory.Amend(ctx, here, seen, fact)
	if err != nil {
		return Report{}, vault.Entry{}, err
	}
	e := stored.Entry
	r := Report{fmt.Sprintf("Changed %q in %s.", quote.Key(e.Key), taskName(here)), map[string]any{
		"taskId": stored.Task, "entry": view.Of(e).ForModel(),
	}}
	r.Notify(" ", noticesOf(ctx, memory, stored)...)
	return r, e, nil
}

// taskName says "task" to a model, since that is the word of its tools.
func taskName(here scope.Scope) string {
	if here.Caller.ByHand {
		return here.TaskName()
	}
	return "task " + here.Task.ID
}

func noticesOf(ctx context.Context, memory *service.Service, stored service.Remembered) []string {
	isNewPin := stored.Entry.Pinned && (stored.Previous == nil || !stored.Previous.Pinned)
	return append(stored.Notices, block.RoomNotices(ctx, memory, stored.Scope, stored.Entry, isNewPin)...)
}

func (r *Report) addReplaced(stored vault.Stored) {
	var gone []view.Entry
	if stored.Previous != nil {
		previous := view.Of(*stored.Previous).ForModel()
		if r.Data["previous"] = previous.Content; stored.Previous.Content != stored.Entry.Content {
			gone = append(gone, previous)
		}
	}
	if len(stored.Replaced) > 0 {
		replaced := quoted(stored.Replaced)
		r.Data["replaced"], r.Data["replacedEntries"] = quote.Keys(vault.KeysOf(stored.Replaced)), replaced
		gone = append(gone, replaced...)
	}
	if len(gone) > 0 {
		r.Text += "\nIt replaced:\n" + items(gone)
	}
}

func (r *Report) addSimilar(entries []vault.Entry, byHand bool) {
	advice := "If a similar entry is now wrong or says nothing more, repeat this call with its key in replaces. " +
		"If only a part of it is wrong, rewrite it under its own key. If it still holds, leave it."
	if byHand {
		advice = "If a similar entry is now wrong, rewrite or forget it."
	}
	similar := quoted(entries)
	if r.Data["similar"] = similar; len(similar) > 0 {
		r.Text += "\nSimilar entries:\n" + items(similar)
		r.Notify("\n", advice)
	}
}

// quoted returns the starts of some entries.
func quoted(entries []vault.Entry) []view.Entry {
	views := make([]view.Entry, len(entries))
	for i, e := range entries {
		views[i] = view.Of(e).ExcerptForModel(text.Cut(e.Content, quotedLength))
	}
	return views
}

func items(entries []view.Entry) string {
	return strings.Join(text.Each(entries, func(e view.Entry) string { return e.Untagged().Item() }), "\n")
}

// Noted says what an edit of the notes has done.
func Noted(noted service.Noted, c scope.Caller) string {
	lines := []string{"Saved."}
	if !c.ByHand {
		lines[0] += " This update is complete, so do not repeat it."
	}
	if !noted.Written {
		lines[0] = "The notes already say this, so nothing was written."
	}
	for _, o := range noted.Outcomes {
		switch o.Action {
		case budget.Replace:
			lines = append(lines, "Replaced the whole entry: "+quote.Lines(o.Displaced))
		case budget.Remove:
			lines = append(lines, "Removed the entry: "+quote.Lines(o.Displaced))
		}
		if o.OtherMatches > 0 {
			lines = append(lines,
				fmt.Sprintf("Other entries matched too (%d), and were left as they are.", o.OtherMatches))
		}
	}
	for _, note := range noted.Similar {
		lines = append(lines, "This entry says nearly the same, so merge the two or remove one: "+quote.Lines(note))
	}
	return strings.Join(lines, "\n")
}

// Usage says how full a notes file is.
func Usage(n budget.Notes) string {
	return fmt.Sprintf("%s has %s: %s.", n.Target.FileName(), text.Entries(len(n.Entries)), n.Usage())
}
