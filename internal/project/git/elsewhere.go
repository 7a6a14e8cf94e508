package git

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/storage"
)

// NotYetHere returns the content of those of some missing files that are on their way to this worktree: another
// worktree, a branch or a stash has them, and this one's history never had. The paths start at the top. It reports
// whether git is there and has answered in time.
func (w Worktree) NotYetHere(ctx context.Context, paths []string) (map[string]string, bool) {
	found := map[string]string{}
	for _, path := range paths {
		asking, cancel := context.WithTimeout(ctx, commandWait)
		defer cancel()
		content := w.contentElsewhere(asking, path)
		switch isOnItsWay := content != "" && !w.hasDeleted(asking, path); {
		case asking.Err() != nil:
			return found, false
		case isOnItsWay:
			found[path] = content
		}
	}
	return found, len(w.ask(ctx, "", "rev-parse", "--git-dir")) > 0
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
			checkedOut = append(checkedOut, branchPrefix+other.Branch())
		}
	}
	sources := slices.DeleteFunc(w.branches(ctx), func(ref string) bool { return slices.Contains(checkedOut, ref) })
	for _, stash := range w.askLines(ctx, "", "rev-list", "--walk-reflogs", "refs/stash", "--") {
		sources = append(sources, stash, stash+"^3") // Its third parent has the untracked files.
	}
	if having := w.having(ctx, sources, path); having != nil {
		return strings.Join(w.ask(ctx, "", "cat-file", "blob", having[0]+":"+path), "")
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
