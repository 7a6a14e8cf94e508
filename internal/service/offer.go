package service

import (
	"context"
	"errors"
	"slices"

	"mcp-memory/internal/guard"
	"mcp-memory/internal/host"
	"mcp-memory/internal/likeness"
	"mcp-memory/internal/scope"
	"mcp-memory/internal/text"
	"mcp-memory/internal/view"
	"mcp-memory/vault"
)

const (
	maxOffered = 3
	// maxNextKeys is how many further matches are named while the block lacks keys.
	maxNextKeys = 5
)

// An Offer is the few entries, often none, that bear on a moment and that the caller's model
// has not been shown. It is found by words alone, so prompts and outputs go nowhere.
type Offer struct {
	Task    string
	Entries []view.Entry
	// Next has the keys of the next best matches, if the block had no room for all keys.
	Next []string
}

// OfferForPrompt returns what clearly matches a user's prompt.
func (s *Service) OfferForPrompt(ctx context.Context, c Caller, prompt string) (Offer, error) {
	prompt = host.UsersWords(prompt)
	attached := host.AttachedFiles(likeness.Gist(prompt))
	if !s.settings.RecallOnPrompt || len(attached) == 0 && !likeness.HasSubject(prompt) {
		return Offer{}, nil
	}
	var next []string
	offer, err := s.offer(ctx, c, func(v *vault.Vault, shown scope.State) []vault.Hit {
		hits, others := v.ForPrompt(prompt, s.now())
		if len(hits) > 0 && (shown.KeysLeftOut || s.keysOverflow(v)) {
			next = s.notShown(v, others, shown)
		}
		hits = without(hits, v.ID(), shown.InBlock)
		// A file that comes with the prompt is read by no tool.
		return firstOffered(slices.Concat(hits, s.naming(v, s.targets(ctx, c, attached), shown)))
	})
	if len(offer.Entries) > 0 {
		offer.Next = next
	}
	return offer, err
}

func (s *Service) notShown(v *vault.Vault, keys []string, shown scope.State) (rest []string) {
	marks := slices.Concat(shown.InBlock, shown.Recalled)
	for _, key := range keys {
		if e, _ := v.Get(key); len(rest) < maxNextKeys && !slices.Contains(marks, mark(v.ID(), e)) {
			rest = append(rest, key)
		}
	}
	return rest
}

// OfferForFailure returns what knows the error in a command's output. The command may be empty.
func (s *Service) OfferForFailure(ctx context.Context, c Caller, command, output string) (Offer, error) {
	output = likeness.Gist(output)
	if !s.settings.RecallOnTools || !likeness.HasError(output) {
		return Offer{}, nil
	}
	return s.offer(ctx, c, func(v *vault.Vault, shown scope.State) []vault.Hit {
		return without(v.ForFailure(text.Head(command, guard.MaxQuery), output, s.now()), v.ID(), shown.InBlock)
	})
}

// firstOffered returns as many hits as one offer has, each key once.
func firstOffered(hits []vault.Hit) (first []vault.Hit) {
	for _, hit := range hits {
		isNew := !slices.ContainsFunc(first, func(h vault.Hit) bool { return h.Entry.Key == hit.Entry.Key })
		if isNew && len(first) < maxOffered {
			first = append(first, hit)
		}
	}
	return first
}

// offer lets find pick entries, and marks as shown and as used those that are new to the model.
func (s *Service) offer(
	ctx context.Context, c Caller, find func(*vault.Vault, scope.State) []vault.Hit,
) (Offer, error) {
	v, err := s.Visible(ctx, c)
	if errors.Is(err, scope.ErrNoTask) {
		return Offer{}, nil
	}
	if err != nil {
		return Offer{}, err
	}
	shown, err := s.scope.Sessions.Get(ctx, c.reader())
	if err != nil {
		return Offer{}, err
	}
	hits := slices.DeleteFunc(find(v, shown), func(hit vault.Hit) bool {
		current, _ := v.Get(hit.Entry.Key) // A file that was edited by hand may have a key twice.
		return current.Content != hit.Entry.Content
	})
	hits = s.claim(ctx, c, v.ID(), without(hits, v.ID(), shown.Recalled))
	for _, hit := range hits {
		s.usage.Count(v.ID(), s.now(), hit.Entry.ID)
	}
	offer := Offer{Task: v.ID(), Entries: s.Views(ctx, c, v, entriesOf(hits)...)}
	for i, hit := range hits {
		offer.Entries[i] = offer.Entries[i].ExcerptForModel(hit.Excerpt)
	}
	return offer, nil
}
