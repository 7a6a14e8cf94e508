package git

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mcp-memory/internal/base/fspath"
)

// MovedTo returns where a missing file or folder has plainly gone, or "". Both paths start at the top.
func (w Worktree) MovedTo(ctx context.Context, name string) string {
	const mostMoves = 5
	for range mostMoves {
		if name = w.nextPlace(ctx, name); name == "" {
			break
		}
		if _, err := os.Lstat(filepath.Join(w.Top, name)); err == nil {
			return name
		}
	}
	return ""
}

// nextPlace follows one move: the one that is not committed yet, or else the last that is.
func (w Worktree) nextPlace(ctx context.Context, name string) string {
	renamedBy := func(diff ...string) string {
		arguments := slices.Insert(diff, 1, "--find-renames", "--diff-filter=R", "--name-status", "-z")
		return renamedIn(w.ask(ctx, "", arguments...), name)
	}
	if to := cmp.Or(renamedBy("diff-index", "HEAD"), w.untrackedCopyOf(ctx, name)); to != "" {
		return to
	}
	if commit := only(w.askLines(ctx, "", "rev-list", "-1", "HEAD", "--", ":(literal)"+name)); commit != "" {
		return renamedBy("diff-tree", "-r", "--no-commit-id", commit)
	}
	return ""
}

// renamedIn returns a path's new name in git's list of renames, or "". A folder has one only if all
// its files that moved went to the same place.
func renamedIn(renames []string, name string) string {
	var places []string
	for rename := range slices.Chunk(renames, 3) { // Each is a score, the old path and the new.
		if len(rename) < 3 {
			break
		}
		if rest, ok := strings.CutPrefix(rename[1], name); ok && (rest == "" || rest[0] == '/') {
			place, keepsRest := strings.CutSuffix(rename[2], rest)
			if !keepsRest {
				return ""
			}
			places = append(places, place)
		}
	}
	return only(slices.Compact(places))
}

// untrackedCopyOf finds a file that was moved without telling git. That is the one new file with the
// same content, or else the one with the same name.
func (w Worktree) untrackedCopyOf(ctx context.Context, name string) string {
	content := []byte(strings.Join(w.ask(ctx, "", "cat-file", "blob", ":0:"+name), "\x00"))
	if len(content) == 0 {
		return ""
	}
	var sameContent, sameName []string
	for _, file := range w.ask(ctx, "", "ls-files", "--others", "--exclude-standard", "-z") {
		if hasContent(filepath.Join(w.Top, file), content) {
			sameContent = append(sameContent, file)
		}
		if path.Base(file) == path.Base(name) {
			sameName = append(sameName, file)
		}
	}
	if len(sameContent) > 0 {
		return only(sameContent)
	}
	return only(sameName)
}

// hasContent allows for the carriage returns that git may have added on checking the file out.
func hasContent(file string, stored []byte) bool {
	info, err := os.Lstat(file)
	if err != nil || !fspath.IsFile(info.Mode()) {
		return false
	}
	added := int(info.Size()) - len(stored)
	if added != 0 && added != bytes.Count(stored, []byte("\n")) {
		return false
	}
	data, _ := os.ReadFile(file) // What cannot be read equals nothing.
	return bytes.Equal(data, stored) || bytes.Equal(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), stored)
}

// only returns the one item of a list, or "" if it has none or several.
func only(items []string) string {
	if len(items) != 1 {
		return ""
	}
	return items[0]
}
