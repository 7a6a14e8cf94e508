package scope

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mcp-memory/internal/base/config"
	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/project"
	"mcp-memory/internal/project/git"
)

// A PastSession has what a host's file says about where a session took place.
type PastSession struct {
	// Folder is where it started, and Remote the address of that repository's origin.
	Folder, Branch, Remote string
	Ended                  time.Time
}

// Owns returns the test for the past sessions of a scope's task. It gives the top of the checkout in which one took
// place, or "" if that is not the task's. A session in a project that is off is of no task.
func (r *Resolver) Owns(ctx context.Context, here Scope) func(PastSession) (top string) {
	// Most sessions share a few folders. Their time matters only through the project that had the folder then.
	type key struct {
		PastSession
		holder *project.Project
	}
	known := map[key]string{}
	return func(s PastSession) string {
		if !filepath.IsAbs(s.Folder) {
			return "" // It is from another system.
		}
		k := key{PastSession: s}
		k.holder, _ = here.Project.Records.ProjectAt(fspath.Real(s.Folder), s.Ended)
		k.Ended = time.Time{}
		top, isKnown := known[k]
		if !isKnown {
			if f, depth := here.folderOf(ctx, s); f != nil {
				task, _ := r.taskOf(ctx, f) // A folder without a task belongs to none.
				if task.ID == here.Task.ID && f.ModeIn(task.ID, true) != config.Off {
					top = filepath.Join(s.Folder, strings.Repeat("../", depth))
				}
			}
			known[k] = top
		}
		return top
	}
}

// depthIn counts the folders from a checkout's top down to a path.
func depthIn(v project.View, path string) int {
	below, err := filepath.Rel(v.Worktree.Top, path)
	if err != nil || below == "." || !filepath.IsLocal(below) {
		return 0
	}
	return 1 + strings.Count(below, string(filepath.Separator))
}

// folderOf returns the folder that stands for a past session's today, or nil. It also tells how far below the top of
// its checkout the session was.
func (here Scope) folderOf(ctx context.Context, s PastSession) (_ *folder, depth int) {
	rs, path := here.Project.Records, fspath.Real(s.Folder)
	if holder, today := rs.ProjectAt(path, s.Ended); holder != nil {
		v := rs.ViewOf(holder, today)
		return &folder{View: v, given: today}, depthIn(v, today)
	}
	if !fspath.IsGone(path) {
		v := rs.Identify(git.Locate(path))
		return &folder{View: v, given: filepath.Clean(s.Folder)}, depthIn(v, path)
	}

	// It may have been a worktree that no record knows of.
	candidates := []project.View{here.Project}
	for _, other := range rs.Projects {
		if other.Mode == config.Off {
			// Once its repository is gone too, only the name still tells of a worktree, as in shop-feature.
			if strings.HasPrefix(path, other.Folder) && fspath.IsGone(other.Folder) {
				return nil, 0
			}
			candidates = slices.Insert(candidates, 0, rs.ViewOf(other, other.Folder))
		}
	}
	for _, v := range candidates {
		if v.Worktree.IsRepository() && wasWorktree(ctx, v, path, s) {
			return &folder{View: rs.ViewOf(&v.Project, v.Folder), given: v.Folder}, 0
		}
	}
	for fspath.IsGone(path) && !fspath.IsDiskRoot(path) {
		path = filepath.Dir(path)
	}
	v := rs.Identify(git.Locate(path))
	if s.Remote != "" && !v.HasHad(v.Worktree.OriginAt(s.Remote).Resolved) {
		return nil, 0 // It was a repository of its own.
	}
	return &folder{View: v, given: path}, depthIn(v, fspath.Real(s.Folder))
}

// wasWorktree reports whether a session's folder, which is gone, was a worktree of some project. Git forgets a
// worktree that is removed. So this also goes by the remote, or else by the folder's name together with the branch.
func wasWorktree(ctx context.Context, v project.View, gone string, s PastSession) bool {
	w := v.Worktree
	if slices.ContainsFunc(w.Tops(), func(top string) bool { return top != w.Root && fspath.Within(top, gone) }) {
		return true
	}
	if s.Remote != "" {
		return !fspath.Within(w.Root, gone) && w.OriginAt(s.Remote).Resolved == v.Remote
	}
	beside, err := filepath.Rel(filepath.Dir(w.Root), gone)
	isBeside := err == nil && filepath.IsLocal(beside) && !fspath.Within(w.Root, gone)
	if !isBeside || s.Branch == "" || w.IsDefault(s.Branch) {
		return false
	}
	name, _, _ := strings.Cut(filepath.ToSlash(beside), "/")
	isNamed := strings.HasPrefix(name, filepath.Base(w.Root)) || strings.HasSuffix(name, path.Base(s.Branch))
	return isNamed && (w.HasBranch(ctx, s.Branch) || w.WasMerged(ctx, s.Branch))
}
