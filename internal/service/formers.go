package service

import (
	"context"

	"mcp-memory/internal/advice"
	"mcp-memory/internal/scope"
	"mcp-memory/internal/text"
)

// LastSeen returns where each task was last written from. It is for the owner alone.
func (s *Service) LastSeen(ctx context.Context, c Caller) map[string]scope.LastSeen {
	if c.mustOwn() != nil {
		return nil
	}
	return s.scope.LastSeen(ctx)
}

// FormerTasks is for a project whose vault is empty. It names the tasks that may have been that project's
// before it moved or got another origin, each with the command that links it.
func (s *Service) FormerTasks(ctx context.Context, p Place) (found []*advice.Error) {
	const mostNamed = 3
	if p.Own.Len() > 0 || !p.InOwnProject() {
		return nil
	}
	for _, former := range s.scope.Formers(ctx, *p.Checkout) {
		if other, err := s.vaults.Load(ctx, former.Task); err == nil && other.Len() > 0 && len(found) < mostNamed {
			cause := advice.Errorf("task %s has %s from %s", other.ID(), text.Entries(other.Len()), former.From)
			found = append(found, cause.Fix("if that is this project's, run `mcp-memory link %s` here", other.ID()))
		}
	}
	return found
}
