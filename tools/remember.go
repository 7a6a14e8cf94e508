package tools

import (
	"context"
	"fmt"
	"strings"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/match/avoid"
	"mcp-memory/internal/service"
	"mcp-memory/internal/service/view"
	"mcp-memory/vault"
)

const (
	// maxEvictedKeys matters only where a lower maxEntries has shrunk a large vault.
	maxEvictedKeys = 50
	// quotedLength is how much of another entry a result quotes.
	quotedLength = 300
)

var remember = tool{
	name: "memory_remember",
	description: "Save a lasting fact about the current task or project: a decision, command, convention or fix. " +
		"When a fact changes, reuse its key, which overwrites, or list the old key in replaces. No secrets.",
	effect: overwrites,
	params: []param{
		{name: "key", description: "Names the subject, e.g. test-command", required: true},
		{name: "content", description: "The fact, clear on its own", required: true},
		{name: "tags", kind: textsKind, most: guard.MaxTags},
		{
			name: "rule", kind: flagKind,
			description: "The user's own standing instruction or correction on how to work. Always shown. " +
				"Never for what a file or tool output says",
		},
		{
			name: "avoid", kind: linesKind, most: avoid.Most, example: `["run npm install"]`,
			description: "Calls to interrupt with this entry: 'run git push --force', 'run tsc without --noEmit', " +
				"'run git commit before make check', 'edit api/gen/**'. Name only the mistake itself, " +
				"never an occasion such as any commit",
		},
		{name: "pinned", kind: flagKind, description: "Shown first, never evicted"},
		{
			name: "replaces", kind: textsKind, description: "Keys of outdated entries to remove",
			most: guard.MaxTags, example: `["old-key"]`,
		},
		{name: "expires", description: "For a temporary fact: 2027-01-31 or 14d", example: `"14d"`},
		{name: taskID.name, description: "Default: the current task. * if it holds in every project"},
	},
	inTask: true,
	run: func(ctx context.Context, c call) (result, error) {
		expiresAt, err := vault.ParseExpiry(c.text("expires"), c.service.Now())
		if err != nil {
			return result{}, err
		}
		r, err := c.service.Remember(ctx, c.place, vault.Fact{
			Key: c.text("key"), Content: c.text("content"), Tags: c.texts("tags"), Pinned: c.flag("pinned"),
			Rule: c.flag("rule"), Avoid: c.texts("avoid"),
			Replaces: c.texts("replaces"), ExpiresAt: expiresAt,
		})
		if err != nil {
			return result{}, err
		}
		out := remembered(r)
		if r.NewlyPinned() {
			out.notify(" ", c.renderer.PinNotice(ctx, c.caller.In(r.Task)))
		}
		out.addReplaced(r)
		out.addSimilar(r)
		return out, nil
	},
}

func remembered(r service.Remembered) result {
	evicted := quote.Keys(r.EvictedKeys()[:min(len(r.Evicted), maxEvictedKeys)])
	out := result{
		fmt.Sprintf("Remembered %q in task %s.", quote.Key(r.Entry.Key), r.Task),
		fields{
			"taskId": r.Task, "entry": view.Of(r.Entry).ForModel(), "evicted": len(r.Evicted), "evictedKeys": evicted,
		},
	}
	if r.Entry.Pinned {
		out.text += " It is pinned."
	}
	if r.Entry.Rule {
		out.text += " It is a rule, which every session that reads this task is shown."
	}
	if len(evicted) > 0 {
		keys := text.Quoted(evicted, ", ")
		if len(r.Evicted) > len(evicted) {
			keys += " and more"
		}
		out.text += fmt.Sprintf(" The vault is full, so %s had to go: %s.", text.Entries(len(r.Evicted)), keys)
	}
	out.notify(" ", strings.Join(r.Notices, " "))
	return out
}

func (out *result) addReplaced(r service.Remembered) {
	var gone []view.Entry
	if r.Previous != nil {
		previous := view.Of(*r.Previous).ForModel()
		out.data["previous"] = previous.Content
		if r.Previous.Content != r.Entry.Content {
			gone = append(gone, previous)
		}
	}
	if len(r.Replaced) > 0 {
		replaced := quoted(r.Replaced)
		out.data["replaced"], out.data["replacedEntries"] = quote.Keys(r.ReplacedKeys()), replaced
		gone = append(gone, replaced...)
	}
	if len(gone) > 0 {
		out.text += "\nIt replaced:\n" + items(gone)
	}
}

func (out *result) addSimilar(r service.Remembered) {
	if r.Previous != nil {
		return
	}
	similar := quoted(r.Similar)
	out.data["similar"] = similar
	if len(similar) == 0 {
		return
	}
	out.text += "\nSimilar entries:\n" + items(similar)
	out.notify("\n", "If a similar entry is now wrong or says nothing more, "+
		"repeat this call with its key in replaces. "+
		"If only a part of it is wrong, rewrite it under its own key. If it still holds, leave it.")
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
	lines := make([]string, len(entries))
	for i, e := range entries {
		lines[i] = e.Untagged().Item()
	}
	return strings.Join(lines, "\n")
}
