package git

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// HasBranch reports whether the repository has a local branch.
func (w Worktree) HasBranch(ctx context.Context, branch string) bool {
	if !w.IsRepository() || !filepath.IsLocal(branch) {
		return false
	}
	ref := branchPrefix + branch
	if _, err := os.Stat(filepath.Join(w.CommonDir, "reftable")); err == nil {
		return slices.Contains(w.askLines(ctx, "", "for-each-ref", "--format=%(refname)", ref), ref)
	}
	if info, err := os.Stat(filepath.Join(w.CommonDir, ref)); err == nil && !info.IsDir() {
		return true
	}
	packed, _ := os.ReadFile(filepath.Join(w.CommonDir, "packed-refs")) // Without it, no ref is packed.
	return bytes.Contains(packed, []byte(" "+ref+"\n"))
}

// IsDefault reports whether a branch is the one that work is merged into. That is the origin's, if the clone knows
// it, and otherwise any with a usual name.
func (w Worktree) IsDefault(branch string) bool {
	head, _ := os.ReadFile(filepath.Join(w.CommonDir, "refs", "remotes", "origin", "HEAD")) // It is often missing.
	if origins, ok := strings.CutPrefix(strings.TrimSpace(string(head)), "ref: refs/remotes/origin/"); ok {
		return branch == origins
	}
	return IsUsualDefault(branch) || slices.Contains(w.config()["init.defaultbranch"], branch)
}

// IsUsualDefault reports whether a branch has a name that default branches have.
func IsUsualDefault(branch string) bool {
	return branch == "main" || branch == "master" || branch == "trunk"
}

// WasMerged reports whether a branch that is gone is known to have been merged: a merge commit or the reflog names
// it. A squash leaves no such trace.
func (w Worktree) WasMerged(ctx context.Context, branch string) bool {
	name := regexp.QuoteMeta(branch)
	names := regexp.MustCompile(`^(?:merge (?:origin/)?` + name + `:|Merge .*(?:branch '(?:origin/)?` + name +
		`'|from (?:[^/ ]+/)?` + name + `(?: |$))|Merged in ` + name + ` )`)
	merges := w.ask(ctx, "", "log", "-z", "--branches", "--merges", "--max-count=2000", "--format=%s")
	moves := w.ask(ctx, "", "log", "-z", "--walk-reflogs", "--max-count=2000", "--format=%gs", "HEAD", "--")
	return slices.ContainsFunc(append(merges, moves...), names.MatchString)
}
