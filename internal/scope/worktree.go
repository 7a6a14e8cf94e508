package scope

import (
	"cmp"
	"context"
)

// A Worktree is the caller's own copy of a project.
type Worktree struct {
	// Folder is the caller's, within Top.
	Top, Folder string
}

// Worktree returns the copy of the project that a call comes from, if its folder is in a task.
func (r *Resolver) Worktree(ctx context.Context, req Request, task string) (Worktree, bool) {
	if req.Remote {
		return Worktree{}, false
	}
	folder, incidental, err := r.folder(ctx, req)
	if err != nil {
		return Worktree{}, false
	}
	own, err := r.ofFolder(ctx, folder, incidental)
	p := locate(folder)
	// The home folder is no project, even if it has a task.
	if err != nil || own.ID != task || p.top == "" && (isHome(p.resolved) || isDiskRoot(p.resolved)) {
		return Worktree{}, false
	}
	return Worktree{cmp.Or(p.top, p.resolved), p.resolved}, true
}
