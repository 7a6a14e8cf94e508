package scope

import (
	"context"
	"os"
	"path/filepath"

	lru "github.com/hashicorp/golang-lru/v2"

	"mcp-memory/vault"
)

// ofFolder returns a folder's task. An incidental folder is one that the process
// merely started in, as hosts often do in / or in a folder of their own.
func (r *Resolver) ofFolder(ctx context.Context, folder string, incidental bool) (Task, error) {
	p := locate(folder)
	if task, err := r.linked(ctx, p); task.ID != "" || err != nil {
		return task, err
	}
	chosen := Task{ID: folderID(p.root), Why: "its project is " + p.root}
	if r.Settings.Scope == "cwd" {
		chosen = Task{ID: folderID(spelled(folder)), Why: "its folder is " + spelled(folder)}
	}
	if r.Settings.Scope == "remote" && p.top != "" {
		// A project that has a vault keeps it.
		has, err := r.Vaults.Has(ctx, chosen.ID)
		if err != nil {
			return Task{}, err
		}
		if task, ok := remoteTask(p.top); ok && !has {
			chosen = task
		}
	}
	homeless := incidental && p.top == "" && isNoProject(spelled(p.resolved))
	if homeless {
		chosen = Task{}
	}
	// The DSH plugin made a vault for each folder, and its users keep those.
	for _, exact := range []string{folder, p.resolved} {
		if folderID(exact) == chosen.ID && p.resolved == folder {
			return chosen, nil
		}
		if task, err := r.withVault(ctx, exact); task.ID != "" || err != nil {
			r.share(ctx, p, exact, task)
			return task, err
		}
	}
	switch {
	case homeless:
		return Task{}, ErrNoTask
	case r.Settings.Scope == "cwd" || p.top == "":
		return chosen, nil
	}
	return r.orOlder(ctx, p, chosen)
}

// withVault returns the task of exactly a folder, if that has a vault.
func (r *Resolver) withVault(ctx context.Context, folder string) (Task, error) {
	id := folderID(folder)
	if has, err := r.Vaults.Has(ctx, id); !has {
		return Task{}, err
	}
	return Task{ID: id, Why: "a vault exists for exactly " + folder}, nil
}

// orOlder returns the project's task, unless that is empty and a folder above this one has
// a vault from before it became a part of the project.
func (r *Resolver) orOlder(ctx context.Context, p place, project Task) (Task, error) {
	for folder := filepath.Dir(p.resolved); folder != p.root && within(p.top, folder); folder = filepath.Dir(folder) {
		older, err := r.withVault(ctx, folder)
		if err != nil {
			return Task{}, err
		}
		if older.ID != "" && (p.isOwnRoot(folder) || r.isEmpty(ctx, project.ID)) {
			r.share(ctx, p, folder, older)
			return older, nil
		}
		if isDiskRoot(folder) {
			break
		}
	}
	return project, nil
}

func (r *Resolver) isEmpty(ctx context.Context, task string) bool {
	v, err := r.Vaults.Load(ctx, task)
	return err == nil && v.Len() == 0
}

// isOwnRoot reports whether a folder is the top of a main worktree that is not the root.
func (p place) isOwnRoot(folder string) bool {
	if folder != p.top || p.top == p.root {
		return false
	}
	gitDir := readPath(filepath.Join(p.top, ".git"), "gitdir:", p.top)
	_, err := os.Stat(filepath.Join(gitDir, "commondir"))
	return gitDir == "" || err != nil
}

// share links a repository that is kept apart to its main worktree's vault, which the other
// worktrees have no way to find.
func (r *Resolver) share(ctx context.Context, p place, folder string, task Task) {
	if _, err := os.Stat(filepath.Join(p.root, "worktrees")); err != nil || task.ID == "" || !p.isOwnRoot(folder) {
		return
	}
	if r.Settings.Scope != "cwd" && r.isEmpty(ctx, folderID(p.root)) {
		_, _ = r.Link(ctx, folder, false, task.ID) // This call has its task either way.
	}
}

var folderIDs, _ = lru.New[string, string](256)

// folderID spares each call the hashing.
func folderID(folder string) string {
	id, known := folderIDs.Get(folder)
	if !known {
		id = vault.FolderID(folder)
		folderIDs.Add(folder, id)
	}
	return id
}
