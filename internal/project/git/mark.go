package git

import (
	"os"
	"path/filepath"
	"strings"
)

// markFile is in the git folder, so it moves with a repository, and no clone brings it along.
const markFile = "mcp-memory-project"

// A Mark tells a repository from any other. The zero Mark is none.
type Mark struct {
	ID string
	// Root is the folder for which it was written. A copy of that folder has the original's.
	Root string
}

// Mark returns the one in the worktree's repository.
func (w Worktree) Mark() Mark {
	if !w.IsRepository() {
		return Mark{}
	}
	id, root, _ := strings.Cut(readFile(filepath.Join(w.CommonDir, markFile)), "\n")
	return Mark{strings.TrimSpace(id), strings.TrimRight(root, "\r\n")}
}

// SetMark leaves a mark with some ID in the worktree's repository.
func (w Worktree) SetMark(id string) error {
	if w.Mark() == (Mark{id, w.Root}) {
		return nil
	}
	path := filepath.Join(w.CommonDir, markFile)
	_ = os.Remove(path) // It could be a link to any file.
	// Another user may work in the same repository, as in a container.
	return os.WriteFile(path, []byte(id+"\n"+w.Root+"\n"), 0o644)
}
