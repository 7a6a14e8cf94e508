package tools

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"mcp-memory/internal/guard"
	"mcp-memory/internal/quote"
	"mcp-memory/internal/text"
	"mcp-memory/internal/view"
	"mcp-memory/vault"
)

const (
	defaultHits = 10
	maxHits     = 50
	// maxEvictedKeys matters only where a lower maxEntries has shrunk a large vault.
	maxEvictedKeys = 50
)

var key = param{name: "key", required: true}

var remember = tool{
	name: "memory_remember",
	description: "Save a lasting fact about the current task or project: a decision, command, convention or fix. " +
		"An existing key is overwritten. No secrets.",
	effect: overwrites,
	params: []param{
		{name: "key", description: "Short name, e.g. test-command", required: true},
		{name: "content", description: "The fact, clear on its own", required: true},
		{name: "tags", kind: textsKind},
		{name: "pinned", kind: flagKind, description: "Shown first, never evicted"},
		taskID,
	},
	run: func(ctx context.Context, c call) (result, error) {
		r, err := c.service.Remember(ctx, c.caller, vault.Fact{
			Key: c.text("key"), Content: c.text("content"), Tags: c.texts("tags"), Pinned: c.flag("pinned"),
		})
		if err != nil {
			return result{}, err
		}
		evicted := quote.Keys(r.EvictedKeys()[:min(len(r.Evicted), maxEvictedKeys)])
		data := fields{
			"taskId": r.Task, "entry": view.Of(r.Entry).ForModel(), "evicted": len(r.Evicted), "evictedKeys": evicted,
		}
		message := fmt.Sprintf("Remembered %q in task %s.", quote.Key(r.Entry.Key), r.Task)
		if r.Entry.Pinned {
			message += " It is pinned."
		}
		if len(evicted) > 0 {
			message += fmt.Sprintf(" The vault is full, so %s had to go: %s", text.Entries(len(r.Evicted)),
				text.Quoted(evicted, ", "))
			if len(r.Evicted) > len(evicted) {
				message += " and more"
			}
			message += "."
		}
		if r.Notice != "" {
			message, data["notice"] = message+" "+r.Notice, r.Notice
		}
		if r.Previous != nil {
			previous := view.Of(*r.Previous).ForModel()
			data["previous"] = previous.Content
			if r.Previous.Content != r.Entry.Content {
				message += "\nIt replaced:\n" + quote.Item(previous.Key, false, nil, previous.Content)
			}
		}
		return result{message, data}, nil
	},
}

var recall = tool{
	name:        "memory_recall",
	description: "Get one whole entry by its exact key.",
	params:      []param{key, taskID},
	run: func(ctx context.Context, c call) (result, error) {
		l, err := c.service.Recall(ctx, c.caller, c.text("key"))
		if err != nil || !l.Found {
			return result{
				noSuchKey(l.Task, l.Near), fields{"taskId": l.Task, "found": false, "nearKeys": quote.Keys(l.Near)},
			}, err
		}
		// The entry ends the text, so nothing follows that it could pass for, and it comes as stored.
		e := view.Of(l.Entry).ForModel()
		message := fmt.Sprintf("From task %s, updated %s:\n%s", l.Task, date(e.UpdatedAt),
			quote.Label(e.Key, e.Pinned, e.Tags)+e.Content)
		return result{message, fields{"taskId": l.Task, "found": true, "entry": e}}, nil
	},
}

var search = tool{
	name: "memory_search",
	description: "Search the task's memory with keywords or a question, best first. With no query, " +
		"list pinned and recent entries.",
	params: []param{{name: "query"}, {name: "limit", kind: countKind, description: "Default 10, at most 50"}, taskID},
	run: func(ctx context.Context, c call) (result, error) {
		found, err := c.service.Search(ctx, c.caller, c.text("query"),
			min(cmp.Or(c.count("limit"), defaultHits), maxHits))
		if err != nil {
			return result{}, err
		}
		hits := make([]view.Entry, len(found.Hits))
		for i, h := range found.Hits {
			hits[i] = view.Of(h.Entry).Scored(h.Score).ExcerptForModel(h.Excerpt)
		}
		hits = text.Fitting(hits, guard.MaxResult)

		v, data := found.Vault, fields{"taskId": found.Vault.ID(), "hits": hits}
		lines := []string{fmt.Sprintf("Found %d of %s in task %s:", len(hits), text.Entries(v.Len()), v.ID())}
		if len(found.Hits) == 0 {
			lines[0] = fmt.Sprintf("No match among the %s of task %s.", text.Entries(v.Len()), v.ID())
		}
		for _, h := range hits {
			item := quote.Item(h.Key, h.Pinned, h.Tags, h.Content)
			if h.Truncated {
				item += " [cut: memory_recall has all of it]"
			}
			lines = append(lines, item)
		}
		if omitted := len(found.Hits) - len(hits); omitted > 0 {
			lines, data["omitted"] = append(lines, fmt.Sprintf("%d more are left out for length.", omitted)), omitted
		}
		if found.Notice != "" {
			lines, data["notice"] = append(lines, found.Notice), found.Notice
		}
		return result{strings.Join(lines, "\n"), data}, nil
	},
}

var forget = tool{
	name:        "memory_forget",
	description: "Delete one entry by its exact key.",
	effect:      overwrites,
	params:      []param{key, taskID},
	run: func(ctx context.Context, c call) (result, error) {
		l, err := c.service.Forget(ctx, c.caller, c.text("key"))
		if !l.Found {
			return result{noSuchKey(l.Task, l.Near) + " Nothing was deleted.", fields{
				"taskId": l.Task, "deleted": false, "nearKeys": quote.Keys(l.Near),
			}}, err
		}
		return result{
			fmt.Sprintf("Deleted %q from task %s.", quote.Key(l.Entry.Key), l.Task),
			fields{"taskId": l.Task, "deleted": true},
		}, err
	},
}

func noSuchKey(task string, near []string) string {
	return fmt.Sprintf("Task %s has no entry with that key.%s", task,
		cmp.Or(didYouMean(quote.Keys(near)), " Try memory_search."))
}
