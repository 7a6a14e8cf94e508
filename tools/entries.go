package tools

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/service"
	"mcp-memory/internal/service/view"
)

const (
	defaultHits = 10
	maxHits     = 50
)

var key = param{name: "key", required: true}

var search = tool{
	name: "memory_search",
	description: "Search the task's memory with keywords or a question, best first. With no query, " +
		"list pinned and recent entries.",
	params: []param{{name: "query"}, {name: "limit", kind: countKind, description: "Default 10, at most 50"}, taskID},
	inTask: true,
	run: func(ctx context.Context, c call) (result, error) {
		found, err := c.memory.Search(ctx, c.here, c.text("query"),
			min(cmp.Or(c.count("limit"), defaultHits), maxHits))
		if err != nil {
			return result{}, err
		}
		return searched(found), nil
	},
}

func searched(found service.Found) result {
	hits := make([]view.Entry, len(found.Hits))
	for i, h := range found.Hits {
		hits[i] = found.Views[i].Scored(h.Score).ExcerptForModel(h.Excerpt)
	}
	hits = text.Fitting(hits, guard.MaxResult)

	v := found.Vault
	out := result{Data: fields{"taskId": v.ID(), "hits": hits}}
	lines := []string{fmt.Sprintf("Found %d of %s in task %s:", len(hits), text.Entries(v.Len()), v.ID())}
	if len(found.Hits) == 0 {
		lines[0] = fmt.Sprintf("No match among the %s of task %s.", text.Entries(v.Len()), v.ID())
	}
	for _, h := range hits {
		item := h.Item()
		if h.Truncated {
			item += " [cut: memory_recall has all of it]"
		}
		lines = append(lines, item)
	}
	if omitted := len(found.Hits) - len(hits); omitted > 0 {
		out.Data["omitted"] = omitted
		lines = append(lines, fmt.Sprintf("%d more are left out for length.", omitted))
	}
	out.Text = strings.Join(lines, "\n")
	out.Notify("\n", view.Legend(hits...))
	out.Notify("\n", found.Notice)
	return out
}

var forget = tool{
	name:        "memory_forget",
	description: "Delete one entry by its exact key.",
	effect:      overwrites,
	params:      []param{key, taskID},
	inTask:      true,
	run: func(ctx context.Context, c call) (result, error) {
		l, err := c.memory.Forget(ctx, c.here, c.text("key"))
		if l.ReplacedBy != nil {
			successor := quote.Key(l.ReplacedBy.Key)
			data := fields{"taskId": l.Task, "deleted": false, "nearKeys": []string{}, "replacedBy": successor}
			return result{
				Text: fmt.Sprintf("It is gone already: %q has replaced it. Nothing was deleted.", successor),
				Data: data,
			}, err
		}
		if !l.Found {
			data := fields{"taskId": l.Task, "deleted": false, "nearKeys": quote.Keys(l.Near)}
			out := result{Text: noSuchKey(l.Task, l.Near) + " Nothing was deleted.", Data: data}
			out.Notify(" ", l.Notices...)
			return out, err
		}
		message := fmt.Sprintf("Deleted %q from task %s.", quote.Key(l.Entry.Key), l.Task)
		return result{Text: message, Data: fields{"taskId": l.Task, "deleted": true}}, err
	},
}

func noSuchKey(task string, near []string) string {
	return fmt.Sprintf("Task %s has no entry with that key.%s", task,
		cmp.Or(didYouMean(quote.Keys(near)), " Try memory_search."))
}
