package service

import (
	"context"
	"fmt"
	"slices"
	"time"

	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service/history"
	"mcp-memory/vault"
)

// A Binding is the outcome of [Service.Bind].
type Binding struct {
	Vault *vault.Vault
	// Similar has the existing tasks that may have been meant, if this one is empty.
	Similar []string
}

// Bind makes the task that the caller names its session's, if it has one. Only a title creates the vault.
func (s *Service) Bind(ctx context.Context, here scope.Scope, title string) (b Binding, err error) {
	c := here.Caller
	if b.Vault = here.Own; title != "" {
		setTitle := func(v *vault.Vault, now time.Time) error { return v.SetTitle(title, now) }
		if b.Vault, err = s.UpdateVault(ctx, here, history.Record{Action: "title"}, setTitle); err != nil {
			return b, err
		}
	}
	err = s.scope.Sessions.Change(ctx, c.Session, func(state *session.State) {
		state.Task, state.Lost = here.Task.ID, false
		state.Binds++
	})
	switch {
	case err != nil && title != "":
		return b, fmt.Errorf("%w: the title was set, but the task was not bound: %w", ErrPartial, err)
	case err != nil:
		return b, err
	}
	if b.Vault.Len() == 0 {
		ids, _ := s.TaskIDs(ctx, c) // The binding stands, with or without suggestions.
		b.Similar = text.Similar(b.Vault.ID(), slices.Values(ids))
	}
	return b, nil
}

// Tasks describes the vaults that the caller may use, newest first.
func (s *Service) Tasks(ctx context.Context, c scope.Caller) ([]vault.Summary, error) {
	tasks, err := s.vaults.List(ctx)
	knownAs := s.knownTo(ctx, c)
	for i, t := range tasks {
		tasks[i].ID = knownAs(t.ID)
	}
	return slices.DeleteFunc(tasks, func(t vault.Summary) bool { return t.ID == "" }), err
}

// TaskIDs returns the IDs of the vaults that the caller may use.
func (s *Service) TaskIDs(ctx context.Context, c scope.Caller) ([]string, error) {
	names, err := s.vaults.Names(ctx)
	return slices.DeleteFunc(text.Each(names, s.knownTo(ctx, c)), func(id string) bool { return id == "" }), err
}

// knownTo returns what leads from a vault's name to its task, or to "" if a caller may not know of it. A model learns
// nothing of a task that is off, and nobody of another user's task *.
func (s *Service) knownTo(ctx context.Context, c scope.Caller) func(name string) string {
	records, err := s.projects.Load(ctx)
	_, noUser := s.notesOf(c)
	return func(name string) string {
		task, user := vault.SplitName(name)
		isOthers := task == vault.Everywhere && (noUser != nil || user != s.user(c))
		if isOthers || !c.Grant.AllowsTask(task) || !c.ByHand && (err != nil || records.IsOff(task)) {
			return ""
		}
		return task
	}
}

// Namesakes returns the tasks of the folders that have the name which a task's ID
// has, apart from any hash.
func (s *Service) Namesakes(ctx context.Context, c scope.Caller, task string) []string {
	ids, _ := s.TaskIDs(ctx, c) // They serve only a hint.
	name, _ := vault.CutHash(task)
	return slices.DeleteFunc(ids, func(id string) bool {
		theirs, isFolders := vault.CutHash(id)
		return !isFolders || theirs != name || id == task
	})
}

// NameHint is for a caller who has reached a new task. It is empty unless the task's ID
// is the plain name of some project.
func (s *Service) NameHint(ctx context.Context, c scope.Caller, task string) string {
	if vault.IsFolderID(task) {
		return ""
	}
	ids := s.Namesakes(ctx, c, task)
	if len(ids) == 0 {
		return ""
	}
	return fmt.Sprintf("Task %s is new. If you meant the project of that name, its task is %s.", task,
		text.Quoted(ids[:min(len(ids), 3)], " or "))
}

// Clear removes all entries of a vault and, if asked, the vault itself. It counts the entries.
func (s *Service) Clear(ctx context.Context, here scope.Scope, deleteVault bool) (count int, err error) {
	if !here.Own.Exists() {
		return 0, here.MayWrite()
	}
	_, err = s.UpdateVault(ctx, here, history.Record{Action: "clear"}, func(v *vault.Vault, now time.Time) error {
		count = v.RemoveIf(func(vault.Entry) bool { return true }, now)
		if v.ForgetImports(); deleteVault {
			v.Delete()
		}
		return nil
	})
	return count, err
}

// TaskID returns the ID for a label that was given under some name.
func TaskID(name, label string) (string, error) {
	if err := guard.Check(name, label, guard.MaxQuery); err != nil {
		return "", err
	}
	return vault.TaskID(label)
}
