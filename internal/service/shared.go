package service

import (
	"context"
	"errors"

	"mcp-memory/internal/advice"
	"mcp-memory/internal/guard"
	"mcp-memory/internal/quote"
	"mcp-memory/internal/scope"
	"mcp-memory/internal/team"
	"mcp-memory/vault"
)

// Shared is what the caller's checkout adds to a task.
type Shared struct {
	team.Facts
	// Waiting counts the files of a project that the user has not trusted. Nothing else is known of them.
	Waiting int
}

// Shared returns the facts in the caller's checkout, if that belongs to a task.
func (s *Service) Shared(ctx context.Context, c Caller, task string) Shared {
	tree, ok := s.scope.Worktree(ctx, c.Request)
	if !ok {
		return Shared{}
	}
	listing := team.List(tree.Top)
	if listing.Len() == 0 || !s.scope.Belongs(ctx, tree, task) {
		return Shared{}
	}
	switch trusted, err := s.scope.Trusts(ctx, tree); {
	case err != nil:
		return Shared{Facts: team.Facts{Problems: []error{err}}}
	case !trusted:
		return Shared{Waiting: listing.Len()}
	}
	return Shared{Facts: s.shared.Read(listing)}
}

// Visible returns the caller's vault, joined by the facts that its checkout shares.
func (s *Service) Visible(ctx context.Context, c Caller) (*vault.Vault, error) {
	v, err := s.Vault(ctx, c)
	if err != nil {
		return nil, err
	}
	return v.Join(s.Shared(ctx, c, v.ID()).Entries), nil
}

// ErrShared refuses a write to a shared key.
var ErrShared = errors.New("is shared with the team through git")

// refuseShared keeps a change of a team's fact to the host's own approval, and to a diff.
func refuseShared(visible *vault.Vault, keys ...string) error {
	for _, key := range keys {
		if e, _ := entryFor(visible, key); e.SharedIn != "" {
			return advice.Errorf("%q %w", quote.Key(e.Key), ErrShared).
				Fix("to change or remove it, edit or delete the project's file %s",
					quote.Inline(e.SharedIn, guard.MaxTitle))
		}
	}
	return nil
}

// ownCheckout returns the checkout from which the owner calls.
func (s *Service) ownCheckout(ctx context.Context, c Caller) (scope.Worktree, error) {
	if err := c.mustOwn(); err != nil {
		return scope.Worktree{}, err
	}
	tree, ok := s.scope.Worktree(ctx, c.Request)
	if !ok {
		return tree, advice.New("this folder is no project", "run this in the project's folder")
	}
	return tree, nil
}

// Trust sets whether the facts in the caller's project are read. It returns the project's
// folder, and the facts that it has now.
func (s *Service) Trust(ctx context.Context, c Caller, trust bool) (root string, _ team.Facts, _ error) {
	tree, err := s.ownCheckout(ctx, c)
	if err == nil {
		err = s.scope.SetTrust(ctx, tree, trust)
	}
	if err != nil || !trust {
		return tree.Root, team.Facts{}, err
	}
	return tree.Root, team.List(tree.Top).Read(), nil
}
