package scope

import (
	"context"
	"path/filepath"
	"slices"

	"mcp-memory/internal/project/git"
)

// TaskAt returns the ID of the task of a worktree's folder, or "".
func (r *Resolver) TaskAt(ctx context.Context, here Scope, w git.Worktree) string {
	task, _ := r.taskOf(ctx, &folder{View: here.Project.Records.Identify(w), given: w.Folder}) // It may have none.
	return task.ID
}

// An Owner is another task to which a file belongs.
type Owner struct {
	Task string
	// Checkout is the one that has the file, and Name the file's path from its top.
	Checkout git.Worktree
	Name     string
}

// Owners returns the other tasks whose entries about a file a caller may see: that of the file's linked subfolder,
// and that of its project. The first counts in the scope's own project. Otherwise its task must read them.
func (r *Resolver) Owners(ctx context.Context, here Scope, file string) (owners []Owner) {
	if len(here.Reads)+len(here.Project.Links) == 0 || !filepath.IsAbs(file) {
		return nil
	}
	w := git.Locate(filepath.Dir(file))
	if !w.IsRepository() {
		w = r.aroundPlain(ctx, here, w)
	}
	name, _ := w.Inside(file)
	ours := here.Project
	ours.Worktree = w
	subfolder, _ := ours.Link()
	isOurs := here.InOwnProject() && w.Root == here.Checkout.Root && subfolder != "" && subfolder != w.Root
	for i, task := range slices.Compact([]string{r.TaskAt(ctx, here, w), r.TaskAt(ctx, here, git.Locate(w.Top))}) {
		if task != here.Task.ID && (slices.Contains(here.Reads, task) || i == 0 && isOurs) {
			owners = append(owners, Owner{task, w, name})
		}
	}
	return owners
}

// aroundPlain is for a folder outside any repository, where nothing marks a project's top. It returns the nearest
// folder around it whose task the position reads, or else the folder itself.
func (r *Resolver) aroundPlain(ctx context.Context, here Scope, w git.Worktree) git.Worktree {
	for above := w.Folder; len(here.Reads) > 0 && above != filepath.Dir(above); above = filepath.Dir(above) {
		if around := git.Locate(above); slices.Contains(here.Reads, r.TaskAt(ctx, here, around)) {
			return around
		}
	}
	return w
}
