package service

import (
	"context"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/scope"
)

// LastSeen returns a function that says where a task's project is. It tells only the owner.
func (s *Service) LastSeen(ctx context.Context, a Address) func(task string) scope.LastSeen {
	if a.Caller.mustOwn() != nil {
		return func(string) scope.LastSeen { return scope.LastSeen{} }
	}
	return s.scope.LastSeen(ctx, a.Position)
}

// FormerTasks is for a project whose vault is empty. It names the tasks that may have been that project's
// before its folder lost the mark, each with the command that links it.
func (s *Service) FormerTasks(ctx context.Context, p Place) (found []*advice.Error) {
	const mostNamed = 3
	if p.Own.Len() > 0 || !p.InOwnProject() {
		return nil
	}
	for _, former := range s.scope.Formers(ctx, p.Position) {
		if !p.mayRead(former.Task) {
			continue
		}
		if other, err := s.vaults.Load(ctx, former.Task); err == nil && other.Len() > 0 && len(found) < mostNamed {
			cause := advice.Errorf("task %s has %s from %s", other.ID(), text.Entries(other.Len()), former.From)
			found = append(found, cause.Fix("if that is this project's, run `mcp-memory link %s` here", other.ID()))
		}
	}
	return found
}
