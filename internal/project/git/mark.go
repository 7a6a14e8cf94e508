package git

import (
	"path/filepath"
	"strings"

	"mcp-memory/internal/storage"
)

// markFile is in the git folder, so it moves with a repository, and no clone brings it along.
const markFile = "mcp-memory-project"

// A Mark tells a repository from any other. The zero Mark is none.
type Mark struct {
	ID string
	// Root is the folder for which it was written. A copy of that folder has the original's.
	Root string
}

// Mark returns the mark in the worktree's repository.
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
	// A call that found no mark meanwhile would take the folder for a new project. Another user may work in the same
	// repository, as in a container.
	return storage.WriteOver(filepath.Join(w.CommonDir, markFile), []byte(id+"\n"+w.Root+"\n"), 0o644)
}
