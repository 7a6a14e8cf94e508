package scope

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
)

// A place is a folder, seen as a part of its project.
type place struct {
	// resolved is the folder without symlinks.
	resolved string
	// top is the top of the worktree around it, or else empty.
	top string
	// root is the folder that all worktrees of its repository share, or else resolved.
	root string
	// inRoot is the folder's counterpart under root.
	inRoot string
}

func locate(folder string) place {
	resolved := realPath(folder)
	for top := resolved; ; top = filepath.Dir(top) {
		// A repository at the home folder holds dotfiles, not one project.
		if root, ok := repositoryRoot(top); ok && !isHome(top) {
			root = spelled(root)
			return place{resolved, top, root, spelled(filepath.Join(root, strings.TrimPrefix(resolved, top)))}
		}
		if isDiskRoot(top) {
			return place{resolved, "", spelled(resolved), spelled(resolved)}
		}
	}
}

// alone returns the place as if its worktree were the only one. Vaults and links may have
// been made for it so.
func (p place) alone() place {
	return place{p.resolved, p.top, cmp.Or(p.top, p.resolved), p.resolved}
}

// repositoryRoot reports whether top is the top of a worktree, and returns the
// folder that all worktrees of its repository share.
func repositoryRoot(top string) (string, bool) {
	marker := filepath.Join(top, ".git")
	info, err := os.Stat(marker)
	if err != nil || info.IsDir() {
		return top, err == nil
	}
	gitDir := readPath(marker, "gitdir:", top)
	if _, err := os.Stat(gitDir); err != nil {
		return top, true
	}
	common := commonDirOf(gitDir)
	// A submodule names its main worktree in its config.
	switch main := readPath(filepath.Join(common, "config"), "worktree =", common); {
	case common == gitDir && (main != "" || isModule(gitDir)):
		return submoduleRoot(top, top), true
	case main != "":
		return submoduleRoot(main, top), true
	case filepath.Base(common) == ".git":
		return filepath.Dir(common), true
	}
	// A bare repository, or one that is kept apart, does not say where its worktrees start from.
	return common, true
}

// gitDirOf returns the folder in which git keeps a worktree's state.
func gitDirOf(top string) string {
	marker := filepath.Join(top, ".git")
	return cmp.Or(readPath(marker, "gitdir:", top), marker)
}

// commonDirOf returns the folder that all worktrees share. Only a linked one's is another than its own.
func commonDirOf(gitDir string) string {
	return cmp.Or(readPath(filepath.Join(gitDir, "commondir"), "", gitDir), gitDir)
}

func isModule(gitDir string) bool { return strings.Contains(filepath.ToSlash(gitDir), "/modules/") }

// submoduleRoot returns a submodule's place in the main worktree of the repository around it.
func submoduleRoot(main, from string) string {
	if within(from, filepath.Dir(main)) {
		return main // Looking further would lead back here.
	}
	return filepath.Join(locate(filepath.Dir(main)).inRoot, filepath.Base(main))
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
