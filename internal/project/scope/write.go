package scope

import (
	"context"
	"errors"
	"slices"

	"mcp-memory/internal/project"
	"mcp-memory/vault"
)

// NoteWrite records whose a task is that is about to be written. IsFirst means that the write creates its vault.
// This comes before the write, so that no vault of an excluded project is ever unaccounted for.
func (r *Resolver) NoteWrite(ctx context.Context, here Scope, isFirst bool) error {
	v, task := here.Project, here.Task.ID
	if here.Unreadable != nil || v.Records == nil || task == vault.Everywhere {
		return here.Unreadable
	}
	if here.InOwnProject() {
		if _, linked := v.Link(); linked == "" {
			v.Take(task, !here.folderTask.ofSubfolder)
		}
		if !slices.Contains(v.Branches, here.Branch) && here.Branch != "" && !here.Checkout.IsDefault(here.Branch) {
			v.AddBranch(here.Branch)
		}
	}

	var err error
	switch {
	case here.Checkout != nil && isFirst && task != v.Task && (v.Has(task) || v.Records.Home(task) == nil):
		err = r.Projects.Update(ctx, v.Worktree, func(rs *project.Records, from *project.Project) error {
			rs.EditTask(task, func(t *project.Task) { t.From = from.ID })
			return nil
		})
	case here.Checkout == nil && isFirst && task == here.DefaultTask && vault.IsFolderID(task):
		err = r.Projects.Change(ctx, func(rs *project.Records) error {
			rs.EditTask(task, func(t *project.Task) { t.Outside = true })
			return nil
		})
	}
	if here.InOwnProject() {
		_, unkept := r.Projects.Keep(ctx, v)
		err = errors.Join(err, unkept)
	}
	// Where the records cannot be written, only a project that stays at home depends on them.
	if v.StaysHome() == "" {
		return nil
	}
	return err
}
