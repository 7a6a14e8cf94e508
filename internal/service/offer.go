package service

import (
	"cmp"
	"context"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mcp-memory/internal/checkout"
	"mcp-memory/internal/guard"
	"mcp-memory/internal/host"
	"mcp-memory/internal/likeness"
	"mcp-memory/internal/scope"
	"mcp-memory/internal/text"
	"mcp-memory/internal/view"
	"mcp-memory/vault"
)

const (
	maxForFile = 3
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
	if !s.settings.RecallOnPrompt || !likeness.HasSubject(prompt) {
		return Offer{}, nil
	}
	var next []string
	offer, err := s.offer(ctx, c, func(v *vault.Vault, shown scope.State) []vault.Hit {
		hits, others := v.ForPrompt(prompt, s.now())
		if len(hits) > 0 && (shown.KeysLeftOut || s.keysOverflow(v)) {
			next = s.notShown(v, others, shown)
		}
		return without(hits, v.ID(), shown.InBlock)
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

// OfferForFile returns what names a file of the project, or a small folder that holds it.
func (s *Service) OfferForFile(ctx context.Context, c Caller, file string) (Offer, error) {
	if err := guard.Length("path", file, guard.MaxQuery); err != nil || !s.settings.RecallOnTools {
		return Offer{}, err
	}
	name := strings.ReplaceAll(file, `\`, "/")
	var files *checkout.Checkout
	if tree, ok := s.scope.Worktree(ctx, c.Request); ok {
		if name, ok = tree.Inside(filepath.FromSlash(name)); !ok {
			return Offer{}, nil
		}
		// Without it, folders are judged by their depth.
		if files, _ = checkout.Open(tree.Top, tree.Folder); files != nil {
			defer files.Close()
		}
	}
	return s.offer(ctx, c, func(v *vault.Vault, shown scope.State) []vault.Hit {
		hits := s.naming(v, checkout.NewTarget(name, files))
		hits = without(hits[:min(len(hits), maxForFile+len(shown.InBlock))], v.ID(), shown.InBlock)
		hits = hits[:min(len(hits), maxForFile)]
		for i, hit := range hits {
			hits[i] = hit.Entry.HitFor(path.Base(name), hit.Score)
		}
		return hits
	})
}

// naming returns the entries that name a file: the most exactly, and then the newest, first.
func (s *Service) naming(v *vault.Vault, file *checkout.Target) (hits []vault.Hit) {
	now := s.now()
	for e := range v.All() {
		if strength := file.NamedBy(e); strength > 0 && e.Offerable(now) {
			hits = append(hits, vault.Hit{Entry: e, Score: float64(strength)})
		}
	}
	slices.SortStableFunc(hits, func(a, b vault.Hit) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.Entry.UpdatedAt, a.Entry.UpdatedAt))
	})
	return hits
}

// offer lets find pick entries, and marks as shown and as used those that are new to the model.
func (s *Service) offer(
	ctx context.Context, c Caller, find func(*vault.Vault, scope.State) []vault.Hit,
) (Offer, error) {
	v, err := s.Vault(ctx, c)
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
	hits := s.claim(ctx, c, v.ID(), without(find(v, shown), v.ID(), shown.Recalled))
	for _, hit := range hits {
		s.usage.Count(v.ID(), s.now(), hit.Entry.ID)
	}
	offer := Offer{Task: v.ID(), Entries: s.Views(ctx, c, v, entriesOf(hits)...)}
	for i, hit := range hits {
		offer.Entries[i] = offer.Entries[i].ExcerptForModel(hit.Excerpt)
	}
	return offer, nil
}
