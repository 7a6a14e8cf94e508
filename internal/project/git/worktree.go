// Package git answers questions about the repository around a folder: where its worktrees are,
// which branch is checked out, and what its origin is. It knows jj's workspaces too.
//
// What every call needs is read from git's own files, since starting git would take longer than
// the call. The rare questions are put to the git program, through command.go.
package git

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"mcp-memory/internal/base/fspath"
)

// A Worktree is one working copy of a project, as seen from a folder in it. Outside any repository
// the folder stands for all of it.
type Worktree struct {
	// Folder is the one that was asked about, without symlinks.
	Folder string
	// Top is the top folder of the working copy.
	Top string
	// Root is the folder that all worktrees of the repository share: usually the main one's top.
	Root string
	// InRoot is Folder's counterpart under Root.
	InRoot string
	// CommonDir is where git keeps what all worktrees share. It is empty outside a repository.
	CommonDir string

	// gitDir is where git keeps this worktree's HEAD. A jj workspace has none.
	gitDir string
}

// Locate returns the worktree around a folder.
func Locate(folder string) Worktree { return locate(fspath.Real(folder)) }

// AtRoot returns the project that has a folder as its root. If no repository has, it is a plain folder.
func AtRoot(root string) Worktree {
	if w := Locate(root); w.Root == root && w.IsRepository() {
		return w
	}
	w := Worktree{Folder: root, Top: root, Root: root, InRoot: root}
	if readFile(filepath.Join(root, "HEAD")) != "" && readFile(filepath.Join(root, "config")) != "" {
		w.CommonDir = root // It is bare, or is kept apart from its worktree.
	}
	return w
}

// IsRepository reports whether the folder is in one.
func (w Worktree) IsRepository() bool { return w.CommonDir != "" }

func locate(folder string) Worktree {
	for top := folder; ; top = filepath.Dir(top) {
		// A repository at the home folder holds dotfiles, not one project.
		if w, ok := worktreeAt(top); ok && !fspath.IsHome(top) {
			w.Folder, w.Root = folder, fspath.Spelled(w.Root)
			w.InRoot = fspath.Spelled(filepath.Join(w.Root, strings.TrimPrefix(folder, top)))
			return w
		}
		if fspath.IsDiskRoot(top) {
			return Worktree{Folder: folder, Top: folder, Root: fspath.Spelled(folder), InRoot: fspath.Spelled(folder)}
		}
	}
}

// worktreeAt returns the worktree whose top is exactly a folder, if there is one.
func worktreeAt(top string) (Worktree, bool) {
	if w, ok := gitWorktreeAt(top); ok {
		return w, ok
	}
	return jjWorkspaceAt(top)
}

func gitWorktreeAt(top string) (Worktree, bool) {
	marker := filepath.Join(top, ".git")
	w := Worktree{Top: top, Root: top, CommonDir: marker, gitDir: marker}
	info, err := os.Stat(marker)
	if err != nil || info.IsDir() {
		return w, err == nil
	}
	// A linked worktree or a submodule has a file here, which names its folder.
	gitDir := readPath(marker, "gitdir:", top)
	if _, err := os.Stat(gitDir); err == nil {
		w.gitDir, w.CommonDir = gitDir, cmp.Or(readPath(filepath.Join(gitDir, "commondir"), "", gitDir), gitDir)
		w.Root = rootOf(w)
	}
	return w, true
}

// rootOf returns the root of a worktree whose .git is a file.
func rootOf(w Worktree) string {
	main := mainWorktreeIn(w.CommonDir)
	inModules := strings.Contains(filepath.ToSlash(w.gitDir), "/modules/")
	switch {
	case w.IsMain() && (main != "" || inModules):
		return submoduleRoot(w.Top, w.Top)
	case main != "":
		return submoduleRoot(main, w.Top)
	case filepath.Base(w.CommonDir) == ".git":
		return filepath.Dir(w.CommonDir)
	}
	// A bare repository, or one made with --separate-git-dir, does not say where its main worktree is.
	return w.CommonDir
}

// submoduleRoot returns the place of a submodule's main worktree in the main worktree of the
// repository around it.
func submoduleRoot(main, askedFrom string) string {
	if fspath.Within(askedFrom, filepath.Dir(main)) {
		return main // Looking further would lead back here, without end.
	}
	return filepath.Join(locate(filepath.Dir(main)).InRoot, filepath.Base(main))
}

// jjWorkspaceAt finds a workspace of jj that has no .git. In the main one .jj/repo is a folder, and
// in the others a file that names that folder.
func jjWorkspaceAt(top string) (Worktree, bool) {
	repo := filepath.Join(top, ".jj", "repo")
	info, err := os.Stat(repo)
	if err != nil {
		return Worktree{}, false
	}
	if !info.IsDir() {
		repo = cmp.Or(readPath(repo, "", filepath.Dir(repo)), repo)
	}
	store, main := filepath.Join(repo, "store"), filepath.Dir(filepath.Dir(repo))
	w := Worktree{Top: top, Root: main}
	w.CommonDir = cmp.Or(readPath(filepath.Join(store, "git_target"), "", store), repo)
	if colocated, ok := gitWorktreeAt(main); ok {
		w.Root = colocated.Root
	}
	return w, true
}

// IsAway reports whether the project cannot be examined now: its folder is missing or, for a linked worktree, its
// repository is.
func (w Worktree) IsAway() bool {
	info, err := os.Stat(cmp.Or(w.CommonDir, w.Root))
	return err != nil || !info.IsDir()
}

// MisreadRoot returns the root that the first release gave a linked worktree, if it mistook a setting named
// "worktree" for core.worktree. A vault may have been named after that.
func (w Worktree) MisreadRoot() string {
	if w.gitDir == w.CommonDir {
		return ""
	}
	return readPath(filepath.Join(w.CommonDir, "config"), "worktree =", w.CommonDir)
}

// IsMain reports whether this is a repository's main worktree, and not one that was added to it.
func (w Worktree) IsMain() bool { return w.IsRepository() && w.gitDir == w.CommonDir }

// Tops returns the top of this worktree and of each other one that git knows of. Some may be gone.
func (w Worktree) Tops() []string {
	tops := []string{w.Top, w.Root}
	commonDir := cmp.Or(w.CommonDir, w.Root) // A bare repository is its own root.
	linked, _ := os.ReadDir(filepath.Join(commonDir, "worktrees"))
	for _, entry := range linked {
		gitDir := filepath.Join(commonDir, "worktrees", entry.Name())
		if marker := readPath(filepath.Join(gitDir, "gitdir"), "", gitDir); marker != "" {
			tops = append(tops, filepath.Dir(marker))
		}
	}
	return tops
}

// Inside returns a file's path from the top, with forward slashes, and reports whether it is in the
// worktree. A relative path starts at Folder.
func (w Worktree) Inside(file string) (string, bool) {
	if !filepath.IsAbs(file) {
		file = filepath.Join(w.Folder, file)
	}
	// The file itself may be a link, and is known by its own name.
	file = filepath.Join(fspath.Real(filepath.Dir(file)), filepath.Base(file))
	inside, err := filepath.Rel(w.Top, file)
	return filepath.ToSlash(inside), err == nil && filepath.IsLocal(inside)
}

// readPath returns the path on the first line of a file that starts with a prefix, or "".
func readPath(file, prefix, base string) string {
	data, _ := os.ReadFile(file) // A file that cannot be read names no path.
	for line := range strings.Lines(string(data)) {
		if path, ok := strings.CutPrefix(strings.TrimSpace(line), prefix); ok {
			return resolve(strings.Trim(path, ` "`), base)
		}
	}
	return ""
}

// resolve returns the real path of one that git has written, which may be relative to a base.
func resolve(path, base string) string {
	if path = filepath.FromSlash(path); !filepath.IsAbs(path) {
		path = filepath.Join(base, path)
	}
	return fspath.Real(path)
}
