package prompts

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"mcp-memory/internal/quote"
	"mcp-memory/internal/service"
	"mcp-memory/internal/view"
)

// An Occasion is a moment at which entries may be offered. Its parts may be empty.
type Occasion struct {
	// Prompt is all that the user sent.
	Prompt string
	// Paths are those of the files that the agent has read or written.
	Paths []string
	// Output is that of a Command that has failed.
	Output, Command string
}

// Recall is [Renderer.Offer] for a user's prompt.
func (r *Renderer) Recall(ctx context.Context, c service.Caller, prompt string) (string, error) {
	return r.Offer(ctx, c, Occasion{Prompt: prompt})
}

// Offer returns the entries that clearly bear on an occasion and that the session has not
// been shown. Most often there are none, and the text is empty.
func (r *Renderer) Offer(ctx context.Context, c service.Caller, o Occasion) (string, error) {
	offer, err := r.service.Offer(ctx, c, service.Occasion(o))
	parts := []string{
		offer.Notice,
		renderOffer(offer.Task, "", offer.ForPrompt, offer.Next...),
		renderOffer(offer.Task, ", about this error", offer.ForFailure),
		renderOffer(offer.Task, ", about "+nameOfFiles(o.Paths), offer.ForFiles),
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n"), err
}

func nameOfFiles(paths []string) string {
	if len(paths) != 1 {
		return "these files"
	}
	return quote.Key(path.Base(strings.ReplaceAll(paths[0], `\`, "/")))
}

func renderOffer(task, about string, entries []view.Entry, next ...string) string {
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
		lines = append(lines, "These keys may bear on it too: "+keyList(next))
	}
	return strings.Join(lines, "\n")
}
