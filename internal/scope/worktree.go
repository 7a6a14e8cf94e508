package scope

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"
)

// A Worktree is the caller's own copy of a project.
type Worktree struct {
	// Folder is the caller's, within Top.
	Top, Folder string
	// Root is the folder that all worktrees of its project share.
	Root string

	given      string
	incidental bool
}

// Worktree returns the copy of a project that a call comes from, if it has one on this machine.
func (r *Resolver) Worktree(ctx context.Context, req Request) (Worktree, bool) {
	folder, incidental, err := r.folder(ctx, req)
	if err != nil || req.Remote {
		return Worktree{}, false
	}
	p := locate(folder)
	if filepath.IsAbs(req.AgentFolder) && p.top != "" {
		if other := locate(req.AgentFolder); other.root == p.root && other.top != p.top {
			p = other
		}
	}
	// The home folder is no project, even if it has a task.
	if p.top == "" && (isHome(p.resolved) || isDiskRoot(p.resolved)) {
		return Worktree{}, false
	}
	return p.worktree(folder, incidental), true
}

func (p place) worktree(given string, incidental bool) Worktree {
	return Worktree{cmp.Or(p.top, p.resolved), p.resolved, p.root, given, incidental}
}

// OfFolder returns the task of a call's folder, whatever the call names, or "".
func (r *Resolver) OfFolder(ctx context.Context, req Request) string {
	folder, incidental, err := r.folder(ctx, req)
	if err != nil {
		return ""
	}
	task, _ := r.ofFolder(ctx, folder, incidental) // A failure has no ID.
	return task.ID
}

// Belongs reports whether a worktree's folder resolves to a task.
func (r *Resolver) Belongs(ctx context.Context, w Worktree, task string) bool {
	own, err := r.ofFolder(ctx, w.given, w.incidental)
	return err == nil && own.ID == task
}

// Inside returns a file's path from the top, with forward slashes. A relative one starts at Folder.
func (w Worktree) Inside(file string) (string, bool) {
	if !filepath.IsAbs(file) {
		file = filepath.Join(w.Folder, file)
	}
	// The file itself may be a link, and is known by its own name.
	file = filepath.Join(realPath(filepath.Dir(file)), filepath.Base(file))
	inside, err := filepath.Rel(w.Top, file)
	return filepath.ToSlash(inside), err == nil && filepath.IsLocal(inside)
}

// Branch returns the branch that is checked out or being rebased, or "".
func (w Worktree) Branch() string {
	gitDir := gitDirOf(w.Top)
	for _, file := range []string{"HEAD", "rebase-merge/head-name", "rebase-apply/head-name"} {
		data, _ := os.ReadFile(filepath.Join(gitDir, file)) // What cannot be read names no branch.
		_, branch, _ := strings.Cut(strings.TrimSpace(string(data)), "refs/heads/")
		// A repository that keeps its refs in a table has this in HEAD.
		if branch != "" && branch != ".invalid" {
			return branch
		}
	}
	return ""
}

// WorktreeAt returns the copy of a project around a folder.
func WorktreeAt(folder string) Worktree { return locate(folder).worktree(folder, false) }
