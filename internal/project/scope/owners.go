package scope

import (
	"context"
	"path/filepath"
	"slices"

	"mcp-memory/internal/project/git"
)

// TaskAt returns the ID of the task of a worktree's folder, or "".
func (r *Resolver) TaskAt(ctx context.Context, p Position, w git.Worktree) string {
	task, _ := r.taskOf(ctx, &folder{View: p.Project.Records.Identify(w), given: w.Folder}) // It may have none.
	return task.ID
}

// An Owner is another task to which a file belongs.
type Owner struct {
	Task string
	// Checkout is the one that has the file, and Name the file's path from its top.
	Checkout git.Worktree
	Name     string
}

// Owners returns the other tasks whose entries about a file a position may see: that of the file's linked subfolder,
// and that of its project. The first counts in the position's own project. Otherwise its task must read them.
func (r *Resolver) Owners(ctx context.Context, p Position, file string) (owners []Owner) {
	if len(p.Reads)+len(p.Project.Links) == 0 || !filepath.IsAbs(file) {
		return nil
	}
	w := git.Locate(filepath.Dir(file))
	if !w.IsRepository() {
		w = r.aroundPlain(ctx, p, w)
	}
	name, _ := w.Inside(file)
	ours := p.Project
	ours.Worktree = w
	subfolder, _ := ours.Link()
	isOurs := p.InOwnProject() && w.Root == p.Checkout.Root && subfolder != "" && subfolder != w.Root
	for i, task := range slices.Compact([]string{r.TaskAt(ctx, p, w), r.TaskAt(ctx, p, git.Locate(w.Top))}) {
		if task != p.Task.ID && (slices.Contains(p.Reads, task) || i == 0 && isOurs) {
			owners = append(owners, Owner{task, w, name})
		}
	}
	return owners
}

// aroundPlain is for a folder outside any repository, where nothing marks a project's top. It returns the nearest
// folder around it whose task the position reads, or else the folder itself.
func (r *Resolver) aroundPlain(ctx context.Context, p Position, w git.Worktree) git.Worktree {
	for above := w.Folder; len(p.Reads) > 0 && above != filepath.Dir(above); above = filepath.Dir(above) {
		if around := git.Locate(above); slices.Contains(p.Reads, r.TaskAt(ctx, p, around)) {
			return around
		}
	}
	return w
}
