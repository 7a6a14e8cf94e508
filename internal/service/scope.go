package service

import (
	"cmp"
	"context"
	"slices"

	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/project/scope"
	"mcp-memory/vault"
)

// Resolve returns a caller's scope without its vaults, if the caller may use that task. After a failure the scope has
// no task, and the rest of it still holds.
func (s *Service) Resolve(ctx context.Context, c scope.Caller) (scope.Scope, error) {
	here, err := s.scope.Resolve(ctx, c)
	here.User, err = s.user(c), cmp.Or(s.checkTaskNames(ctx, c), err)
	if err == nil && !c.Grant.AllowsTask(here.Task.ID) {
		err = advice.Errorf("this token is limited to the tasks %q", c.Grant.Tasks).Fix("pass one of those as taskId")
	}
	if err == nil && here.Task.ID == vault.Everywhere {
		_, err = s.notesOf(c)
	}
	if err = cmp.Or(here.Admit(), err); err != nil {
		here.Task = scope.Task{}
	}
	if !c.Grant.AllowsTask(here.DefaultTask) {
		here.DefaultTask = ""
	}
	return here, err
}

// checkTaskNames refuses a name that must not become a file's, such as a credential.
func (s *Service) checkTaskNames(ctx context.Context, c scope.Caller) error {
	if err := guard.Check("taskId", cmp.Or(c.Task, c.ConnectionTask), guard.MaxQuery); err != nil {
		return err
	}
	if err := guard.NoSecret("the task setting", s.settings.Task); err != nil {
		// A vault that has such a name already must stay in reach.
		if has, _ := s.vaults.Has(ctx, s.settings.Task); !has {
			return err
		}
	}
	return nil
}

// Locate is Resolve and then Load.
func (s *Service) Locate(ctx context.Context, c scope.Caller) (scope.Scope, error) {
	here, err := s.Resolve(ctx, c)
	if err != nil {
		return here, err
	}
	return s.Load(ctx, here)
}

// Load returns a scope with the vaults that it sees. Another task's vault that is damaged hides no other.
func (s *Service) Load(ctx context.Context, here scope.Scope) (scope.Scope, error) {
	here.Vaults = scope.Vaults{}
	for _, task := range s.tasksRead(here) {
		if v, err := s.Vault(ctx, here.In(task)); err != nil {
			here.Unread = append(here.Unread, err)
		} else {
			here.Read = append(here.Read, vault.Layer{Vault: v, From: task})
		}
	}
	return s.loadHome(ctx, here)
}

// loadHome is Load without the other tasks.
func (s *Service) loadHome(ctx context.Context, here scope.Scope) (scope.Scope, error) {
	// The vault comes first: an entry that is being shared reaches its file before it leaves the vault.
	own, err := s.Vault(ctx, here)
	if err != nil {
		return here, err
	}
	if here.Shared = s.sharedAt(ctx, here); here.Checkout != nil {
		here.Branch = here.Checkout.Branch()
	}
	return here.With(own), nil
}

// Vault returns the vault of a scope's task alone.
func (s *Service) Vault(ctx context.Context, here scope.Scope) (*vault.Vault, error) {
	return s.vaults.Load(ctx, here.Name())
}

// tasksRead returns the other tasks that a scope sees. That goes one level deep.
func (s *Service) tasksRead(here scope.Scope) []string {
	tasks := slices.Clone(here.Reads)
	if _, err := s.notesOf(here.Caller); err == nil {
		tasks = append(tasks, vault.Everywhere)
	}
	return slices.DeleteFunc(tasks, func(task string) bool { return task == here.Task.ID || !here.MayRead(task) })
}

// Owners returns the other tasks to which a file belongs, as far as the caller may read them.
func (s *Service) Owners(ctx context.Context, here scope.Scope, file string) []scope.Owner {
	if here.Caller.Remote {
		return nil
	}
	return slices.DeleteFunc(s.scope.Owners(ctx, here, file), func(o scope.Owner) bool { return !here.MayRead(o.Task) })
}

// LoadOwner returns a scope that sees only the entries of a file's owner, from that file's checkout.
func (s *Service) LoadOwner(ctx context.Context, here scope.Scope, owner scope.Owner) (scope.Scope, error) {
	v, err := s.Vault(ctx, here.In(owner.Task))
	if err != nil {
		return here, err
	}
	if here.Branch = owner.Checkout.Branch(); here.Checkout == nil || here.Checkout.Top != owner.Checkout.Top {
		here.Checkout = &owner.Checkout
	}
	here.Vaults = scope.Vaults{Read: []vault.Layer{{Vault: v, From: owner.Task}}}
	return here.With(vault.Of(nil)), nil
}

// OwnsPast returns the test for the past sessions of a scope's task.
func (s *Service) OwnsPast(ctx context.Context, here scope.Scope) func(scope.PastSession) (top string) {
	return s.scope.Owns(ctx, here)
}

// TakeLossNotice returns a sentence for the model if its session has had to start afresh, and "" otherwise.
// It does so once.
func (s *Service) TakeLossNotice(ctx context.Context, here scope.Scope) string {
	if !here.SessionState.Lost {
		return ""
	}
	// If this fails, the model is only told once more.
	_ = s.scope.Sessions.Change(ctx, here.Caller.Session, func(state *session.State) { state.Lost = false })
	return "What was stored about this session was damaged, so it has started afresh in its default task. " +
		"If you had bound another task, call memory_bind_task again."
}
