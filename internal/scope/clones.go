package scope

import (
	"context"
	"slices"

	"mcp-memory/vault"
)

// TaskOfRemote returns the ID of the task that all clones of a repository have where scope is remote, or "".
func TaskOfRemote(remote string) string {
	if task, ok := remoteTask(remote); ok {
		return task.ID
	}
	return ""
}

// Arrive lets a clone that has no vault of its own use a task that another machine has sent for its repository.
func (r *Resolver) Arrive(ctx context.Context, task string) error {
	return r.links().Change(ctx, LinksFile, func(all *links) error {
		if !slices.Contains(all.Arrived, task) {
			all.Arrived = append(all.Arrived, task)
		}
		return nil
	})
}

// isFirstClone reports whether a folder may use a task that has arrived. Once one clone has written there, a second
// on this machine has its own task, as it would without sync.
func (r *Resolver) isFirstClone(ctx context.Context, f folder, task Task, all links) bool {
	if !slices.Contains(all.Arrived, task.ID) {
		return false
	}
	seen := r.LastSeen(ctx)[task.ID]
	return seen.Folder == "" || seen.Folder == f.Root || isGone(seen.Folder)
}

// WholeProjects returns where each task was last written from that belongs to a whole project, and not to one of
// its subfolders.
func (r *Resolver) WholeProjects(ctx context.Context) map[string]LastSeen {
	all, _ := r.links().Get(ctx, LinksFile) // Without them, no project is linked.
	projects := map[string]LastSeen{}
	for task, seen := range r.LastSeen(ctx) {
		if task == vault.FolderID(seen.Folder) || task == TaskOfRemote(seen.Remote) || all.Tasks[seen.Folder] == task {
			projects[task] = seen
		}
	}
	return projects
}
