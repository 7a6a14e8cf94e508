package git

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"mcp-memory/internal/base/text"
)

// commandWait is the longest that one question to the git program may take.
const commandWait = 3 * time.Second

// ask runs git at the worktree's top, and returns the items of its output, which NULs separate. The
// answers only add hints, so there are none if git is missing, fails or is slow.
func (w Worktree) ask(ctx context.Context, stdin string, arguments ...string) []string {
	if !w.IsRepository() {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, commandWait)
	defer cancel()
	// A question must neither start a program that the repository names, nor lock the index or fetch.
	options := []string{"-c", "core.fsmonitor=false", "-c", "log.showSignature=false", "--no-optional-locks"}
	if w.gitDir == "" {
		options = append(options, "--git-dir", w.CommonDir, "--work-tree", w.Top)
	}
	cmd := exec.CommandContext(ctx, "git", append(options, arguments...)...)
	cmd.Dir, cmd.Stdin = w.Top, strings.NewReader(stdin)
	cmd.Env = append(Environment(), "GIT_NO_LAZY_FETCH=1")
	output, _ := cmd.Output()
	if ctx.Err() != nil {
		return nil // A part of a list would pass for all of it.
	}
	return strings.FieldsFunc(string(output), func(r rune) bool { return r == 0 })
}

// Environment returns the process's, without the variables that would send git to another repository. Git sets those
// for its hooks, from which we may be run.
func Environment() []string {
	others := []string{
		"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_NAMESPACE",
		"GIT_QUARANTINE_PATH",
	}
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(others, name)
	})
}

// askLines is ask for a command that prints one word on each line.
func (w Worktree) askLines(ctx context.Context, stdin string, arguments ...string) []string {
	return strings.FieldsFunc(strings.Join(w.ask(ctx, stdin, arguments...), ""), func(r rune) bool { return r == '\n' })
}

// Ignored returns those of some paths, from the top, that git ignores and does not track.
func (w Worktree) Ignored(ctx context.Context, paths ...string) []string {
	if len(paths) == 0 {
		return nil
	}
	return w.ask(ctx, strings.Join(paths, "\x00"), "check-ignore", "-z", "--stdin")
}

// BranchesWith returns the local branches that have a file, the latest first.
func (w Worktree) BranchesWith(ctx context.Context, path string) []string {
	return text.Each(w.having(ctx, w.branches(ctx), path), func(ref string) string { return ref[len(branchPrefix):] })
}

// branches returns the refs of the local ones, the latest first.
func (w Worktree) branches(ctx context.Context) []string {
	return w.askLines(ctx, "", "for-each-ref", "--sort=-committerdate", "--format=%(refname)", branchPrefix)
}

// having returns those of some commits that have a file.
func (w Worktree) having(ctx context.Context, commits []string, path string) (found []string) {
	questions := strings.Join(text.Each(commits, func(commit string) string { return commit + ":" + path + "\n" }), "")
	for i, answer := range w.askLines(ctx, questions, "cat-file", "--batch-check=%(objecttype)") {
		if answer == "blob" && i < len(commits) {
			found = append(found, commits[i])
		}
	}
	return found
}
