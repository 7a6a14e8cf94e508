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
func (r *Resolver) NoteWrite(ctx context.Context, p Position, isFirst bool) error {
	v, task := p.Project, p.Task.ID
	if p.Unreadable != nil || v.Records == nil || task == vault.Everywhere {
		return p.Unreadable
	}
	if p.InOwnProject() {
		if _, linked := v.Link(); linked == "" {
			v.Take(task, !p.folderTask.ofSubfolder)
		}
		if !slices.Contains(v.Branches, p.Branch) && p.Branch != "" && !p.Checkout.IsDefault(p.Branch) {
			v.AddBranch(p.Branch)
		}
	}

	var err error
	switch {
	case p.Checkout != nil && isFirst && task != v.Task && (v.Has(task) || v.Records.Home(task) == nil):
		err = r.Projects.Update(ctx, v.Worktree, func(rs *project.Records, from *project.Project) error {
			rs.EditTask(task, func(t *project.Task) { t.From = from.ID })
			return nil
		})
	case p.Checkout == nil && isFirst && task == p.DefaultTask && vault.IsFolderID(task):
		err = r.Projects.Change(ctx, func(rs *project.Records) error {
			rs.EditTask(task, func(t *project.Task) { t.Outside = true })
			return nil
		})
	}
	if p.InOwnProject() {
		_, unkept := r.Projects.Keep(ctx, v)
		err = errors.Join(err, unkept)
	}
	// Where the records cannot be written, only a project that stays at home depends on them.
	if v.StaysHome() == "" {
		return nil
	}
	return err
}
