package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/git"
	"mcp-memory/internal/project/scope"
	"mcp-memory/vault"
)

// SetMode sets the mode of a scope's project. It is for the owner alone.
func (s *Service) SetMode(ctx context.Context, here scope.Scope, mode config.Mode) error {
	if err := cmp.Or(here.Caller.MustOwn(), here.MayWrite()); err != nil {
		return err
	}
	ids, _ := s.vaults.Names(ctx) // A vault that is not listed is placed at the first sight of its folder.
	return s.projects.SetMode(ctx, here.Target(), mode, ids)
}

// Exclude keeps a scope's project or task out of sync, or ends that. It is for the owner alone.
func (s *Service) Exclude(ctx context.Context, here scope.Scope, exclude bool) error {
	ids, err := s.vaults.Names(ctx)
	if err := cmp.Or(here.Caller.MustOwn(), err); err != nil {
		return err
	}
	return s.projects.Exclude(ctx, here.Target(), exclude, ids)
}

// Link ties the project around a folder, or only that subfolder, to a task. An
// empty label removes the link. It returns the folder that is affected, and the task.
func (s *Service) Link(
	ctx context.Context, c scope.Caller, folder string, subfolder bool, label string,
) (linked, task string, err error) {
	if err := c.MustOwn(); err != nil {
		return "", "", err
	}
	if label != "" {
		if task, err = TaskID("the task", label); err != nil {
			return "", "", err
		}
	}
	if task == vault.Everywhere {
		return "", "", errors.New("every task reads *, so no project can have it as its own")
	}
	linked, err = s.projects.Link(ctx, git.Locate(folder), subfolder, task)
	return linked, task, err
}

// SetReads lets the caller's task read another, or ends that. It returns both tasks' IDs. It is for the owner alone.
func (s *Service) SetReads(
	ctx context.Context, c scope.Caller, label string, reads bool,
) (task, other string, _ error) {
	here, err := s.Resolve(ctx, c)
	other, labelErr := TaskID("the task to read", label)
	switch err := errors.Join(c.MustOwn(), err, labelErr); {
	case err != nil:
		return "", "", err
	case other == vault.Everywhere || here.Task.ID == vault.Everywhere:
		return "", "", errors.New("every task reads *, and * reads no other")
	case other == here.Task.ID:
		return "", "", fmt.Errorf("%s is this very task", other)
	}
	return here.Task.ID, other, s.projects.SetReads(ctx, here.Task.ID, other, reads)
}

// ReadProject lets the task of a subfolder read that of its project. It returns the project's task, or "" if the
// two are the same.
func (s *Service) ReadProject(ctx context.Context, c scope.Caller, folder, task string) (string, error) {
	here, _ := s.Resolve(ctx, c) // Only its links matter.
	project := s.scope.TaskAt(ctx, here, git.Locate(git.Locate(folder).Top))
	if err := c.MustOwn(); err != nil || project == "" || project == task {
		return "", err
	}
	return project, s.projects.SetReads(ctx, task, project, true)
}

// LastSeen returns a function that says where a task's project is. It tells only the owner.
func (s *Service) LastSeen(ctx context.Context, here scope.Scope) func(task string) scope.LastSeen {
	if here.Caller.MustOwn() != nil {
		return func(string) scope.LastSeen { return scope.LastSeen{} }
	}
	return s.scope.LastSeen(ctx, here)
}

// FormerTasks is for a project whose vault is empty. It names the tasks that may have been that project's
// before its folder lost the mark, each with the command that links it.
func (s *Service) FormerTasks(ctx context.Context, here scope.Scope) (found []*advice.Error) {
	const mostNamed = 3
	if here.Own.Len() > 0 || !here.InOwnProject() {
		return nil
	}
	for _, former := range s.scope.Formers(ctx, here) {
		if !here.MayRead(former.Task) {
			continue
		}
		if other, err := s.vaults.Load(ctx, former.Task); err == nil && other.Len() > 0 && len(found) < mostNamed {
			cause := advice.Errorf("task %s has %s from %s", other.ID(), text.Entries(other.Len()), former.From)
			found = append(found, cause.Fix("if that is this project's, run `mcp-memory link %s` here", other.ID()))
		}
	}
	return found
}
