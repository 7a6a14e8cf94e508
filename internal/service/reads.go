package service

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/rescue"
	"mcp-memory/internal/project/git"
	"mcp-memory/internal/project/scope"
	"mcp-memory/vault"
)

// mayRead reports whether an address's caller could read another task by naming it. A link never opens more.
func (a Address) mayRead(task string) bool {
	return a.Caller.Grant.AllowsTask(task) && (a.Caller.ByHand || !a.Project.Records.IsOff(task))
}

// tasksRead returns the other tasks that are seen from an address. That goes one level deep.
func (s *Service) tasksRead(a Address) []string {
	tasks := slices.Clone(a.Reads)
	if _, err := s.notesOf(a.Caller); err == nil {
		tasks = append(tasks, vault.Everywhere)
	}
	return slices.DeleteFunc(tasks, func(task string) bool { return task == a.Task.ID || !a.mayRead(task) })
}

// loadRead starts to read the vaults of those tasks, side by side, and returns the function that waits for them.
// One that is damaged does not keep the others from view.
func (s *Service) loadRead(ctx context.Context, a Address) (wait func() ([]vault.Layer, []error)) {
	tasks := s.tasksRead(a)
	layers, errs := make([]vault.Layer, len(tasks)), make([]error, len(tasks))
	var loading sync.WaitGroup
	for i, task := range tasks {
		load := func() {
			errs[i] = rescue.Run("reading a vault", func() error {
				v, err := s.vaults.Load(ctx, a.in(task).name())
				layers[i] = vault.Layer{Origin: task, Vault: v, Foreign: true}
				return err
			})
		}
		// Most calls read only the task *, which is small and not worth a goroutine.
		if task == vault.Everywhere && len(tasks) == 1 {
			load()
		} else {
			loading.Go(load)
		}
	}
	return func() ([]vault.Layer, []error) {
		loading.Wait()
		return slices.DeleteFunc(layers, func(l vault.Layer) bool { return l.Vault == nil }),
			slices.DeleteFunc(errs, func(err error) bool { return err == nil })
	}
}

// TasksRead names the other tasks that a place reads. It leaves out * while that is empty.
func (p Place) TasksRead() (tasks []string) {
	for _, layer := range p.Read {
		if layer.Origin != vault.Everywhere || layer.Vault.Len() > 0 {
			tasks = append(tasks, layer.Origin)
		}
	}
	return tasks
}

// isHome reports whether a visible entry is the task's own or shared, as opposed to another task's.
func (p Place) isHome(e vault.Entry) bool { return p.Visible.From(e.Key) == "" }

// speaksOfOurFiles reports whether the paths in a visible entry are meant for the place's checkout. Those of
// another project's task are not.
func (p Place) speaksOfOurFiles(e vault.Entry) bool {
	from := p.Visible.From(e.Key)
	return from == "" || from == vault.Everywhere
}

// foreignNotice explains why a write has missed a key that is in view, or returns "".
func (p Place) foreignNotice(key string) string {
	from := p.Visible.From(key)
	if from == "" {
		return ""
	}
	return fmt.Sprintf("%q is from task %s, which this one only reads. To change it, name that task.", quote.Key(key),
		from)
}

// ownersOf returns the other tasks to which a file belongs, as far as an address's caller may read them.
func (s *Service) ownersOf(ctx context.Context, a Address, file string) []scope.Owner {
	if a.Caller.Remote {
		return nil
	}
	return slices.DeleteFunc(s.scope.Owners(ctx, a.Position, file),
		func(o scope.Owner) bool { return !a.mayRead(o.Task) })
}

// placeOf returns an address as it sees a file's owner: with that task's entries alone, and in that file's checkout.
func (s *Service) placeOf(ctx context.Context, a Address, owner scope.Owner) (Place, error) {
	v, err := s.vaults.Load(ctx, owner.Task)
	if err != nil {
		return Place{}, err
	}
	if a.Checkout == nil || a.Checkout.Top != owner.Checkout.Top {
		a.Checkout, a.Branch = &owner.Checkout, owner.Checkout.Branch()
	}
	p := Place{Address: a, Read: []vault.Layer{{Origin: owner.Task, Vault: v, Foreign: true}}}
	return p.with(vault.Of(nil)), nil
}

// SetReads lets the caller's task read another, or ends that. It returns both tasks' IDs. It is for the owner alone.
func (s *Service) SetReads(ctx context.Context, c Caller, label string, reads bool) (task, other string, _ error) {
	a, err := s.Resolve(ctx, c)
	other, labelErr := taskID("the task to read", label)
	switch err := errors.Join(c.mustOwn(), err, labelErr); {
	case err != nil:
		return "", "", err
	case other == vault.Everywhere || a.Task.ID == vault.Everywhere:
		return "", "", errors.New("every task reads *, and * reads no other")
	case other == a.Task.ID:
		return "", "", fmt.Errorf("%s is this very task", other)
	}
	return a.Task.ID, other, s.projects.SetReads(ctx, a.Task.ID, other, reads)
}

// ReadProject lets the task of a subfolder read that of its project. It returns the project's task, or "" if the
// two are the same.
func (s *Service) ReadProject(ctx context.Context, c Caller, folder, task string) (string, error) {
	a, _ := s.Resolve(ctx, c) // Only its links matter.
	project := s.scope.TaskAt(ctx, a.Position, git.Locate(git.Locate(folder).Top))
	if err := c.mustOwn(); err != nil || project == "" || project == task {
		return "", err
	}
	return project, s.projects.SetReads(ctx, task, project, true)
}
