package service

import (
	"context"

	"mcp-memory/internal/advice"
	"mcp-memory/internal/scope"
	"mcp-memory/internal/text"
	"mcp-memory/vault"
)

// notePlace lets a project find its task again after a move.
func (s *Service) notePlace(ctx context.Context, c Caller, task string) {
	if tree, ok := s.scope.Worktree(ctx, c.Request); ok {
		s.scope.Note(ctx, tree, task)
	}
}

// Places returns where each task's project was last seen. It is for the owner alone.
func (s *Service) Places(ctx context.Context, c Caller) map[string]scope.Place {
	if c.mustOwn() != nil {
		return nil
	}
	return s.scope.Places.All(ctx)
}

// FormerTasks names, if the vault of the caller's project is empty, the tasks that may be its
// own from another place. Each comes with the command that links it.
func (s *Service) FormerTasks(ctx context.Context, c Caller, v *vault.Vault) (found []*advice.Error) {
	const mostNamed = 3
	if v.Len() > 0 {
		return nil
	}
	tree, ok := s.scope.Worktree(ctx, c.Request)
	if !ok || !s.scope.Belongs(ctx, tree, v.ID()) {
		return nil
	}
	for _, former := range s.scope.Places.Formers(ctx, tree) {
		if other, err := s.vaults.Load(ctx, former.Task); err == nil && other.Len() > 0 && len(found) < mostNamed {
			cause := advice.Errorf("task %s has %s from %s", other.ID(), text.Entries(other.Len()), former.Why)
			found = append(found, cause.Fix("if that is this project's, run `mcp-memory link %s` here", other.ID()))
		}
	}
	return found
}
