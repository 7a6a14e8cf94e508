package service

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"mcp-memory/budget"
	"mcp-memory/internal/service/token"
	"mcp-memory/internal/upkeep/transfer"
	"mcp-memory/vault"
)

// Exported is the outcome of [Service.Export].
type Exported struct {
	transfer.Export
	// Strays describes the files that lie among ours, such as conflict copies.
	Strays []error
	// Unreadable has the failures of the vaults and notes that are left out.
	Unreadable error
}

// Export returns the caller's task or, for the owner, every task and everyone's notes.
// One bad file does not keep the others from a backup.
func (s *Service) Export(ctx context.Context, c Caller, all bool) (e Exported, err error) {
	if !all {
		v, err := s.Vault(ctx, c)
		e.Tasks = []*vault.Vault{v}
		return e, err
	}
	if err := c.mustOwn(); err != nil {
		return e, err
	}
	e.All, e.Strays = true, s.NotesStrays(ctx, c)
	if err := s.exportTasks(ctx, c, &e); err != nil {
		return e, err
	}
	return e, s.exportNotes(ctx, c, &e)
}

func (s *Service) exportTasks(ctx context.Context, c Caller, e *Exported) error {
	tasks, err := s.Tasks(ctx, c)
	slices.SortFunc(tasks, func(a, b vault.Summary) int { return cmp.Compare(a.ID, b.ID) })
	for _, task := range tasks {
		if task.ID == vault.Everywhere {
			continue
		}
		if _, stray := errors.AsType[*vault.StrayError](task.Err); stray {
			e.Strays = append(e.Strays, task.Err)
		} else if v, err := s.vaults.Load(ctx, task.ID); err != nil {
			e.Unreadable = errors.Join(e.Unreadable, err)
		} else {
			e.Tasks = append(e.Tasks, v)
		}
	}
	return errors.Join(err, s.exportEverywhere(ctx, e))
}

// exportEverywhere adds each user's task *. The owner's goes among the tasks.
func (s *Service) exportEverywhere(ctx context.Context, e *Exported) error {
	names, err := s.vaults.NamesOfEverywhere(ctx)
	for _, name := range names {
		v, err := s.vaults.Load(ctx, name)
		switch _, user := vault.SplitName(name); {
		case err != nil:
			e.Unreadable = errors.Join(e.Unreadable, err)
		case user == "":
			e.Tasks = append(e.Tasks, v)
		default:
			e.UserTasks = append(e.UserTasks, transfer.UserTask[*vault.Vault]{User: user, Task: v})
		}
	}
	return err
}

func (s *Service) exportNotes(ctx context.Context, c Caller, e *Exported) error {
	users, err := s.stores.Users(ctx)
	for _, user := range users {
		for _, target := range budget.Targets() {
			notes, err := s.Notes(ctx, c.as(user), target)
			e.Unreadable = errors.Join(e.Unreadable, err)
			if len(notes.Entries) > 0 {
				e.Notes = append(e.Notes, transfer.Notes{User: user, Target: target, Entries: notes.Entries})
			}
		}
	}
	return err
}

// as returns the owner, acting for a user.
func (c Caller) as(user string) Caller {
	c.Grant = &token.Grant{User: user}
	return c
}
