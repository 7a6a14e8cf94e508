package scope

import (
	"os"
	"path/filepath"
	"strings"
)

// A place is a folder, seen as a part of its project.
type place struct {
	// resolved is the folder without symlinks.
	resolved string
	// root is the main worktree of the enclosing repository, or else resolved.
	root string
	// inRoot is the folder's counterpart under root.
	inRoot string
}

func locate(folder string) place {
	resolved := realPath(folder)
	for top := resolved; ; top = filepath.Dir(top) {
		// A repository at the home folder holds dotfiles, not one project.
		if root, ok := repositoryRoot(top); ok && !isHome(top) {
			return place{resolved, root, filepath.Join(root, strings.TrimPrefix(resolved, top))}
		}
		if filepath.Dir(top) == top {
			return place{resolved, resolved, resolved}
		}
	}
}

// repositoryRoot reports whether top is the top of a worktree, and returns the
// folder that all worktrees of its repository share.
func repositoryRoot(top string) (string, bool) {
	marker := filepath.Join(top, ".git")
	info, err := os.Stat(marker)
	if err != nil || info.IsDir() {
		return top, err == nil
	}
	// A submodule's folder under .git has no commondir; a linked worktree's does.
	gitDir := readPath(marker, "gitdir:", top)
	common := readPath(filepath.Join(gitDir, "commondir"), "", gitDir)
	switch {
	case gitDir == "":
		return top, true
	case common == "" && filepath.Dir(gitDir) == top:
		return gitDir, true // A bare repository, with its worktrees beside it.
	case common == "":
		return top, true
	case filepath.Base(common) == ".git":
		return filepath.Dir(common), true
	}
	// A submodule names its main worktree in its config. A bare repository has none.
	if main := readPath(filepath.Join(common, "config"), "worktree =", common); main != "" {
		return main, true
	}
	return common, true
}

// readPath returns the path on the first line of a file that has a prefix, or "".
func readPath(file, prefix, base string) string {
	data, _ := os.ReadFile(file) // A file that cannot be read names no path.
	for line := range strings.Lines(string(data)) {
		if path, ok := strings.CutPrefix(strings.TrimSpace(line), prefix); ok {
			path = filepath.FromSlash(strings.Trim(path, ` "`))
			if !filepath.IsAbs(path) {
				path = filepath.Join(base, path)
			}
			return realPath(path)
		}
	}
	return ""
}

// realPath resolves symlinks and, on Windows, letter case, as far as the path exists.
func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(realPath(parent), filepath.Base(path))
	}
	return path
}

func isHome(folder string) bool {
	home, err := os.UserHomeDir()
	return err == nil && realPath(home) == folder
}
