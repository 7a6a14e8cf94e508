package git

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/storage"
)

// NotYetHere returns the content of those of some missing files that are on their way to this worktree: another
// worktree, a branch or the stash has them, and this one's history never had. The paths start at the top. It reports
// whether git has answered in time.
func (w Worktree) NotYetHere(ctx context.Context, paths []string) (found map[string]string, isWhole bool) {
	found, isWhole = map[string]string{}, true
	for i := 0; i < len(paths) && isWhole; i++ {
		asking, cancel := context.WithTimeout(ctx, commandWait)
		if content := w.contentElsewhere(asking, paths[i]); content != "" && !w.hasDeleted(asking, paths[i]) {
			found[paths[i]] = content
		}
		isWhole = asking.Err() == nil
		cancel()
	}
	return found, isWhole
}

// contentElsewhere goes by the files of the other worktrees, and only for the rest by what is committed. So a file
// that someone has deleted in a worktree is gone before that is committed.
func (w Worktree) contentElsewhere(ctx context.Context, path string) string {
	var checkedOut []string
	for _, top := range w.Tops() {
		if info, err := os.Lstat(filepath.Join(top, path)); err == nil && fspath.IsFile(info.Mode()) {
			return readAfresh(filepath.Join(top, path))
		}
		if other := Locate(top); !fspath.IsGone(top) && other.CommonDir == w.CommonDir {
			checkedOut = append(checkedOut, other.Branch())
		}
	}
	var sources []string
	for _, branch := range w.BranchesWith(ctx, path) {
		if !slices.Contains(checkedOut, branch) {
			sources = append(sources, branchPrefix+branch)
		}
	}
	// The stash keeps untracked files in its third parent.
	for _, source := range append(sources, "refs/stash", "refs/stash^3") {
		if content := w.ask(ctx, "", "cat-file", "blob", source+":"+path); len(content) > 0 {
			return content[0]
		}
	}
	return ""
}

// hasDeleted reports whether a file that is missing here is in this worktree's history, or a commit on any branch
// has deleted it.
func (w Worktree) hasDeleted(ctx context.Context, path string) bool {
	isInLog := func(options ...string) bool {
		log := []string{"log", "-1", "--full-history", "--no-renames", "--format=%h"}
		return len(w.ask(ctx, "", slices.Concat(log, options, []string{"--", ":(literal)" + path})...)) > 0
	}
	return isInLog("HEAD") || isInLog("--branches", "--diff-filter=D")
}

// StampOfAll returns a text that changes whenever [Worktree.NotYetHere] may answer otherwise for some paths. It is
// empty while that cannot be promised.
func (w Worktree) StampOfAll(paths []string) string {
	watched := []string{filepath.Join(w.gitDir, "HEAD"), filepath.Join(w.gitDir, "reftable")}
	for _, name := range []string{"packed-refs", "reftable", "refs", "worktrees"} {
		watched = append(watched, filepath.Join(w.CommonDir, name))
	}
	// Git moves a branch by a rename, which changes the branch's folder.
	branches := filepath.Join(w.CommonDir, branchPrefix)
	_ = filepath.WalkDir(branches, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			watched = append(watched, path)
		}
		return nil
	})
	for _, top := range w.Tops() {
		for _, path := range paths {
			watched = append(watched, filepath.Join(top, path))
		}
	}

	return storage.StampOfAll(watched)
}
