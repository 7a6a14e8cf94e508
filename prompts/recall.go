package prompts

import (
	"context"

	"mcp-memory/internal/agent/wording"
	"mcp-memory/internal/service"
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
	shown := wording.Offer(offer, o.Paths)
	r.service.Added(offer.Task, shown)
	return shown, err
}
