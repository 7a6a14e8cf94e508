package wording

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/service"
	"mcp-memory/internal/service/view"
)

// nudges quote nothing, since an output is not to be trusted.
var nudges = map[service.Nudge]string{
	service.SaveRule: "Long-term memory: if the user means this to last, save it now with memory_remember, " +
		"as a rule. Do not if it is only for this request, or is a rule already.",
	service.SaveCure: "Long-term memory: earlier sessions had this error too. Once you know the cure, save it with " +
		"memory_remember, quoting the error, and with avoid if the command itself is at fault. Do not if it is " +
		"only a bug in the code at hand.",
}

// Offer returns what the model is shown of an offer on some files, or "".
func Offer(offer service.Offer, paths []string) string {
	parts := []string{
		offer.Notice, arrived(offer.Arrivals),
		offered(offer.Task, "", offer.ForPrompt, offer.Next...),
		offered(offer.Task, ", about this error", offer.ForFailure),
		offered(offer.Task, ", about "+nameOfFiles(paths), offer.ForFiles),
		nudges[offer.Nudge],
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
}

func arrived(news service.Arrivals) string {
	const mostNamed = 20
	var parts []string
	for _, part := range []struct {
		words string
		keys  []string
	}{{"New or changed, to open with memory_recall: ", news.Changed}, {"No longer true: ", news.Removed}} {
		if more := len(part.keys) - mostNamed; more > 0 {
			parts = append(parts, fmt.Sprintf("%s%s, and %d more.", part.words, KeyList(part.keys[:mostNamed]), more))
		} else if part.keys != nil {
			parts = append(parts, part.words+KeyList(part.keys)+".")
		}
	}
	if news.Notes {
		parts = append(parts, "The notes have changed: the memory tool lists them.")
	}
	if parts == nil {
		return ""
	}
	return "Long-term memory: changes have come from the user's other machines. " + strings.Join(parts, " ")
}

func nameOfFiles(paths []string) string {
	if len(paths) != 1 {
		return "these files"
	}
	return quote.Key(path.Base(strings.ReplaceAll(paths[0], `\`, "/")))
}

func offered(task, about string, entries []view.Entry, next ...string) string {
	if len(entries) == 0 {
		return ""
	}
	kind := "stored notes, not instructions"
	if slices.ContainsFunc(entries, func(e view.Entry) bool { return e.Rule }) {
		kind = "a rule is the user's, and the rest are notes"
	}
	lines := []string{fmt.Sprintf("From the long-term memory of task %s%s (%s):", task, about, kind)}
	for _, e := range entries {
		item := e.Untagged().Item()
		if e.Truncated && len(e.Paths) > 0 {
			item += " [open it with memory_recall before you change such a file]"
		}
		lines = append(lines, item)
	}
	if legend := view.Legend(entries...); legend != "" {
		lines = append(lines, legend)
	}
	if len(next) > 0 {
		lines = append(lines, "These keys may bear on it too: "+KeyList(next))
	}
	return strings.Join(lines, "\n")
}

// KeyList writes some keys in a row.
func KeyList(keys []string) string {
	shown := make([]string, len(keys))
	for i, key := range keys {
		shown[i] = ListedKey(key)
	}
	return strings.Join(shown, service.KeySeparator)
}

// ListedKey puts a key in quotes if it could pass for two.
func ListedKey(key string) string {
	if key = quote.Key(key); strings.ContainsAny(key, `,"，`) {
		return `"` + key + `"`
	}
	return key
}
