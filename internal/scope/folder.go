package scope

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"mcp-memory/internal/fspath"
	"mcp-memory/internal/git"
	"mcp-memory/vault"
)

// A folder is one that a call comes from, with the worktree around it.
type folder struct {
	git.Worktree
	// given is its path as the caller wrote it, which may lead through symlinks.
	given string
	// incidental means that the process merely started there, as hosts often do in / or in a folder of their own.
	incidental bool
}

// taskOf returns a folder's task: the one that it is linked to, else one from the past that has a vault,
// else the one that the setting scope gives it.
func (r *Resolver) taskOf(ctx context.Context, f folder, all links) (Task, error) {
	former, hasFormer := f.Former()
	if task, err := all.linked(f.Worktree, former); task.ID != "" || err != nil {
		return task, err
	}
	byScope, err := r.byScope(ctx, f, all)
	if err != nil {
		return Task{}, err
	}
	if task, err := r.exactVault(ctx, f, byScope); task.ID != "" || err != nil {
		return task, err
	}
	switch {
	case byScope.ID == "":
		return Task{}, ErrNoTask
	case r.Settings.Scope == "cwd" || !f.IsRepository():
		return byScope, nil
	case hasFormer && former.IsRepository():
		if task, err := r.vaultOf(ctx, former.Root); task.ID != "" || err != nil {
			return task, err
		}
	}
	if task, err := r.vaultAbove(ctx, f, byScope); task.ID != "" || err != nil {
		return task, err
	}
	return byScope, nil
}

// byScope returns the task that the setting scope gives a folder. One that is no project gets none.
func (r *Resolver) byScope(ctx context.Context, f folder, all links) (Task, error) {
	switch {
	case f.incidental && !f.IsRepository() && isNoProject(f.Root):
		return Task{}, nil
	case r.Settings.Scope == "cwd" && f.incidental:
		return ownTask(f.Folder), nil
	case r.Settings.Scope == "cwd":
		return ownTask(f.given), nil
	}
	project := Task{ID: vault.FolderID(f.Root), Why: "its project is " + f.Root}
	if r.Settings.Scope != "remote" && len(all.Arrived) == 0 || !f.IsRepository() {
		return project, nil
	}
	// A project that has a vault under its path keeps it.
	if has, err := r.Vaults.Has(ctx, project.ID); has || err != nil {
		return project, err
	}
	if task, ok := remoteTask(f.Remote()); ok && (r.Settings.Scope == "remote" || r.isFirstClone(ctx, f, task, all)) {
		return task, nil
	}
	return project, nil
}

func ownTask(folder string) Task {
	folder = fspath.Spelled(folder)
	return Task{ID: vault.FolderID(folder), Why: "its folder is " + folder}
}

// remoteTask returns the task that all clones of a repository share, unless it has no origin.
func remoteTask(remote string) (Task, bool) {
	sum := sha256.Sum256([]byte(remote))
	id, err := vault.TaskID(fmt.Sprintf("%s-%x", path.Base(remote), sum[:4]))
	return Task{ID: id, Why: "its origin is " + remote}, remote != "" && err == nil
}

// exactVault returns the task of exactly this folder, if that has a vault. The DSH plugin made one for
// each folder, and its users keep those.
func (r *Resolver) exactVault(ctx context.Context, f folder, byScope Task) (Task, error) {
	paths := slices.Compact([]string{f.given, f.Folder})
	if f.incidental {
		paths = []string{f.Folder}
	}
	// At a project's top, this is the project's task whether or not it has a vault.
	if len(paths) == 1 && vault.FolderID(f.Folder) == byScope.ID {
		return byScope, nil
	}
	for _, path := range paths {
		if task, err := r.vaultOf(ctx, path); task.ID != "" || err != nil {
			return task, err
		}
	}
	return Task{}, nil
}

// vaultOf returns the task that a folder has by its path, if that has a vault.
func (r *Resolver) vaultOf(ctx context.Context, folder string) (Task, error) {
	id := vault.FolderID(folder)
	if has, err := r.Vaults.Has(ctx, id); !has {
		return Task{}, err
	}
	return Task{ID: id, Why: "a vault exists for exactly " + folder}, nil
}

// vaultAbove returns the task of a folder between this one and the top, if that has a vault from before
// it became a part of the project. It serves only while the project's own task is empty.
func (r *Resolver) vaultAbove(ctx context.Context, f folder, project Task) (Task, error) {
	for above := f.Folder; above != f.Top && !fspath.IsDiskRoot(above); {
		if above = filepath.Dir(above); above == f.Root {
			break
		}
		older, err := r.vaultOf(ctx, above)
		if err != nil {
			return Task{}, err
		}
		if older.ID != "" && (above == f.Top && isKeptApart(f.Worktree) || r.isEmpty(ctx, project.ID)) {
			return older, nil
		}
	}
	return Task{}, nil
}

func (r *Resolver) isEmpty(ctx context.Context, task string) bool {
	v, err := r.Vaults.Load(ctx, task)
	return err == nil && v.Len() == 0
}

// isKeptApart reports whether a worktree is the main one and yet not at the root, as after
// `git clone --separate-git-dir`.
func isKeptApart(w git.Worktree) bool { return w.Top != w.Root && w.IsMain() }
