package tools

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/service"
	"mcp-memory/internal/service/view"
)

const maxRecalledKeys = 20

var recall = tool{
	name:        "memory_recall",
	description: "Get whole entries by exact key: one key, or up to 20 keys.",
	params:      []param{{name: "key"}, {name: "keys", kind: textsKind, most: maxRecalledKeys}, taskID},
	inTask:      true,
	run: func(ctx context.Context, c call) (result, error) {
		key, keys := c.text("key"), distinct(c.texts("keys"))
		switch {
		case len(keys) == 0 && key == "":
			return result{}, advice.New("key is required", "call memory_recall again with it, or with keys")
		case len(keys) == 0:
			l, err := c.memory.Recall(ctx, c.here, key)
			return recalled(l), err
		}
		if keys = distinct(append([]string{key}, keys...)); len(keys) > maxRecalledKeys {
			return result{}, advice.Errorf("keys is over the limit of %d items", maxRecalledKeys).Fix("send fewer")
		}
		lookups, err := c.memory.RecallAll(ctx, c.here, keys...)
		if err != nil {
			return result{}, err
		}
		return recalledAll(keys, lookups), nil
	},
}

func distinct(keys []string) (each []string) {
	for _, key := range keys {
		if key = strings.TrimSpace(key); key != "" && !slices.Contains(each, key) {
			each = append(each, key)
		}
	}
	return each
}

func recalled(l service.Lookup) result {
	out := result{Data: fields{"taskId": l.Task, "found": l.Found}}
	switch {
	case l.Found:
		out.Text = fmt.Sprintf("From task %s:", l.Task)
	case l.ReplacedBy != nil:
		out.Text = fmt.Sprintf("In task %s, that entry has been replaced by:", l.Task)
		out.Data["replacedBy"], out.Data["nearKeys"] = quote.Key(l.ReplacedBy.Key), quote.Keys(l.Near)
	default:
		out.Text, out.Data["nearKeys"] = noSuchKey(l.Task, l.Near), quote.Keys(l.Near)
		out.Notify(" ", l.Notices...)
		return out
	}
	// Whoever opens an entry may run it or copy it, so it comes without escapes.
	entry := l.Opened().ForModel()
	out.Data["entry"] = entry
	out.Text += "\n" + entry.Label() + entry.Text() + entry.Warnings()
	if len(entry.Avoid) > 0 {
		out.Text += "\navoid: " + text.Quoted(entry.Avoid, ", ")
	}
	out.Notify("\n", view.Legend(entry))
	return out
}

func recalledAll(keys []string, lookups []service.Lookup) result {
	entries, missing := []view.Entry{}, []string{}
	var misses []string
	for i, l := range lookups {
		opened := l.Opened()
		if opened != nil && !slices.ContainsFunc(entries, func(e view.Entry) bool { return e.Key == opened.Key }) {
			entries = append(entries, opened.ForModel())
		}
		if !l.Found {
			missing, misses = append(missing, quote.Key(keys[i])), append(misses, miss(keys[i], l))
		}
	}
	// The sentences on what is missing need room too.
	shown := text.Fitting(entries, guard.MaxResult-len(strings.Join(misses, "")))
	out := result{
		Text: fmt.Sprintf("From task %s, %s:", lookups[0].Task, text.Entries(len(shown))),
		Data: fields{"taskId": lookups[0].Task, "entries": shown, "missing": missing},
	}
	for _, e := range shown {
		out.Text += "\n" + e.Item()
	}
	out.Notify("\n", misses...)
	if omitted := entries[len(shown):]; len(omitted) > 0 {
		out.Data["omitted"] = len(omitted)
		out.Notify("\n", "Left out for length, so ask again: "+text.Quoted(quote.Keys(view.Keys(omitted)), ", ")+".")
	}
	out.Notify("\n", view.Legend(shown...))
	return out
}

func miss(key string, l service.Lookup) string {
	if l.ReplacedBy != nil {
		return fmt.Sprintf("%q has been replaced by %q.", quote.Key(key), quote.Key(l.ReplacedBy.Key))
	}
	missing := fmt.Sprintf("There is no %q.%s", quote.Key(key), didYouMean(quote.Keys(l.Near)))
	return strings.Join(append([]string{missing}, l.Notices...), " ")
}
