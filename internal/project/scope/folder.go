package scope

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/project"
	"mcp-memory/vault"
)

// A folder is one that a call comes from, with the project around it.
type folder struct {
	project.View
	// given is its path as the caller wrote it, which may lead through symlinks.
	given string
	// incidental means that the process merely started there, as hosts often do in / or in a folder of their own.
	incidental bool
}

// taskOf returns a folder's task: the one that it is linked to, else that of a vault for exactly this folder, else the
// one that the setting scope gives it. The folder's project takes any vault that it is found to have.
func (r *Resolver) taskOf(ctx context.Context, f *folder) (Task, error) {
	if linked, task := f.Link(); task != "" {
		return named(task, linked+" is linked to it")
	}
	w := f.Worktree
	own, err := r.ownTask(ctx, f)
	if err != nil || f.given == w.Root && f.Task != "" {
		return own, err
	}
	if task, err := r.firstVault(ctx, f, f.exactPaths()...); task.ID != "" || err != nil {
		f.Take(task.ID, false)
		return task, err
	}
	switch {
	case f.incidental && !w.IsRepository() && isNoProject(w.Root):
		return Task{}, ErrNoTask
	case r.Settings.Scope == "cwd" && f.given != w.Root:
		path := fspath.Spelled(f.given)
		id := project.FreeID(path, func(id string) bool { return f.isAnothers(id, path) })
		return Task{ID: id, Why: "its folder is " + path, ofSubfolder: true}, nil
	case r.Settings.Scope == "cwd" || !w.IsRepository():
		return own, nil
	}
	if task, err := r.vaultAbove(ctx, f, own); task.ID != "" || err != nil {
		f.Take(task.ID, false)
		return task, err
	}
	return own, nil
}

// ownTask returns the task of the folder's project as a whole.
func (r *Resolver) ownTask(ctx context.Context, f *folder) (task Task, err error) {
	task = Task{ID: cmp.Or(f.Task, f.ID), Why: "its project is " + f.Folder}
	if f.Task != "" {
		return task, nil
	}
	// This is the first sight of the project, or it has no memory yet.
	if has, err := r.Vaults.Has(ctx, f.ID); has || err != nil {
		f.Take(f.ID, true)
		return task, err
	}
	older, err := r.firstVault(ctx, f, f.olderRoots()...)
	if older.ID != "" || err != nil {
		f.Take(older.ID, true)
		return older, err
	}
	if f.Remote == "" || r.Settings.Scope == "cwd" {
		return task, nil
	}
	return r.taskOfRemote(ctx, f, task)
}

// taskOfRemote returns the task that a project has through its origin, or else the one that it has by its folder.
func (r *Resolver) taskOfRemote(ctx context.Context, f *folder, byFolder Task) (Task, error) {
	rs, isShared := f.Records, r.Settings.Scope == "remote"
	// Unless all clones share a task, only the first gets the one that sync has brought.
	isFree := func(id string) bool {
		owner := rs.Owner(id)
		return owner == nil && (isShared || !rs.IsInUse(id)) || owner != nil && isShared && owner.StillHas(f.Remote)
	}
	var ids []string
	for _, id := range slices.Sorted(maps.Keys(rs.Tasks)) {
		if t := rs.Tasks[id]; t.Arrived && (t.Remote == f.Remote || t.Remote == f.Written) {
			ids = append(ids, id)
		}
	}
	arrived := len(ids)
	if isShared {
		for _, p := range rs.Projects {
			if p.Task != p.ID && p.Task != "" && p.Remote == f.Remote {
				ids = append(ids, p.Task)
			}
		}
		ids = append(ids, vault.RemoteID(f.Written), vault.RemoteID(f.Remote))
	}

	task := Task{Why: "its origin is " + f.Remote}
	for i, id := range ids {
		if !isFree(id) || i >= arrived && rs.Tasks[id].Arrived && rs.Owner(id) == nil {
			continue
		}
		has, err := r.Vaults.Has(ctx, id)
		if task.ID = id; has || err != nil {
			f.Take(id, true)
			return task, err
		}
	}
	switch {
	case !isShared:
		return byFolder, nil
	case task.ID == "":
		// The remote's own ID belongs to a project that has another origin now.
		task.ID = project.FreeID(f.Remote, func(id string) bool { return !isFree(id) })
	}
	return task, nil
}

// olderRoots returns the other paths after which the DSH plugin or an earlier release may have named the project's
// vault.
func (f *folder) olderRoots() []string {
	w := f.Worktree
	paths := []string{w.MisreadRoot()}
	if w.IsMain() {
		paths = append(paths, w.Top) // It is not the root after `git clone --separate-git-dir`.
	}
	if w.Folder == w.Top && (w.IsMain() || !w.IsRepository()) {
		paths = append(paths, f.given)
	}
	return paths
}

// exactPaths returns those that the folder has now, and that it had before its project moved. The DSH plugin makes a
// vault for each folder, and its users keep those.
func (f *folder) exactPaths() []string {
	w := f.Worktree
	paths := []string{f.given, w.Folder}
	for _, root := range f.Roots {
		if root.Path != w.Root && w.InRoot != w.Root {
			paths = append(paths, filepath.Join(root.Path, strings.TrimPrefix(w.InRoot, w.Root)))
		}
	}
	return slices.Compact(paths)
}

// firstVault returns the task of the first of some paths that has a vault, unless that is another project's.
func (r *Resolver) firstVault(ctx context.Context, f *folder, paths ...string) (Task, error) {
	for _, path := range paths {
		id := vault.FolderID(path)
		if path == "" || f.isAnothers(id, path) {
			continue
		}
		if has, err := r.Vaults.Has(ctx, id); err != nil {
			return Task{}, err
		} else if has {
			return Task{ID: id, Why: "a vault exists for exactly " + path, ofSubfolder: true}, nil
		}
	}
	return Task{}, nil
}

// isAnothers reports whether the task ID of a path belongs to a project that had the path before this one. A project
// that is still there has only become a part of this one.
func (f *folder) isAnothers(id, path string) bool {
	return !f.Has(id) && slices.ContainsFunc(f.Records.Projects, func(p *project.Project) bool {
		isPart := p.Folder == path && path != f.Folder || slices.Contains(f.Inside, p.ID)
		return (p.ID == id || p.Task == id || slices.Contains(p.Subtasks, id)) && p.ID != f.ID && !isPart
	})
}

// vaultAbove returns the task of a folder between this one and the top, if that has a vault from before
// it became a part of the project. It serves only while the project's own task is empty.
func (r *Resolver) vaultAbove(ctx context.Context, f *folder, own Task) (Task, error) {
	w := f.Worktree
	for above := w.Folder; above != w.Top && !fspath.IsDiskRoot(above); {
		if above = filepath.Dir(above); above == w.Root {
			break
		}
		older, err := r.firstVault(ctx, f, above)
		if err != nil || older.ID != "" && (above == w.Top && w.IsMain() || r.isEmpty(ctx, own.ID)) {
			return older, err
		}
	}
	return Task{}, nil
}

func (r *Resolver) isEmpty(ctx context.Context, task string) bool {
	v, err := r.Vaults.Load(ctx, task)
	return err == nil && v.Len() == 0
}
