package git

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"mcp-memory/internal/match/glob"
)

// ChangedSince returns the files that differ from a commit, whether they are committed, staged or new. With "" that
// is the commit which is checked out. It returns the commit too, or "" if there is none.
func (w Worktree) ChangedSince(ctx context.Context, commit string) (_ string, files []string) {
	if commit == "" {
		head := w.askLines(ctx, "", "rev-parse", "--verify", "--quiet", "HEAD")
		if len(head) == 0 {
			return "", nil
		}
		commit = head[0]
	}
	changed := w.ask(ctx, "", "diff", "--name-only", "-z", "--no-renames", "--end-of-options", commit, "--")
	return commit, append(changed, w.ask(ctx, "", "ls-files", "-z", "--others", "--exclude-standard")...)
}

// files returns all that git does not ignore.
func (w Worktree) files(ctx context.Context) []string {
	return w.ask(ctx, "", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
}

// WrittenAfter reports whether a file under some globs was written after a time.
func (w Worktree) WrittenAfter(ctx context.Context, globs []string, after time.Time) bool {
	return slices.ContainsFunc(w.files(ctx), func(file string) bool {
		if !glob.MatchAny(globs, file) {
			return false
		}
		info, err := os.Stat(filepath.Join(w.Top, file))
		return err == nil && info.ModTime().After(after)
	})
}

// Unmatched returns those of some globs that surely match no file of the worktree. Outside a repository, and in the
// folders that git ignores, it does not look.
func (w Worktree) Unmatched(ctx context.Context, globs []string) []string {
	if len(globs) == 0 {
		return nil
	}
	files := w.files(ctx)
	ignored := w.ask(ctx, "", "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	return slices.DeleteFunc(slices.Clone(globs), func(pattern string) bool {
		return len(files) == 0 || filepath.IsAbs(pattern) || pattern[0] == '~' ||
			slices.ContainsFunc(slices.Concat(files, ignored), func(file string) bool {
				isAbove := len(pattern) > len(file) && pattern[:len(file)] == file && file[len(file)-1] == '/'
				return isAbove || glob.Match(pattern, filepath.ToSlash(filepath.Clean(file)))
			})
	})
}
