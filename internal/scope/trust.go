package scope

import (
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"mcp-memory/internal/git"
	"mcp-memory/internal/storage"
)

// TrustFile is the name of the document that lists the projects whose shared facts are read.
const TrustFile = "trust.json"

// markFile is in the git folder of a trusted repository that has no origin. No clone brings it along.
const markFile = "mcp-memory-trust"

// trusted lists projects by their roots. Another repository may later be cloned to the same place, so
// each comes with something that tells it from a stranger's.
type trusted struct {
	// Remotes has each project's origin, or "" if it had none.
	Remotes map[string]string `json:"projects"`
	// Marks has, for a project with no origin, the random content of its markFile. That is "" for a
	// folder that was no repository.
	Marks map[string]string `json:"marks,omitempty"`
}

func (r *Resolver) trust() storage.State[trusted] { return storage.State[trusted]{Store: r.Local} }

// Trusts reports whether the user has said that a worktree's project may be read.
func (r *Resolver) Trusts(ctx context.Context, w git.Worktree) (bool, error) {
	all, err := r.trust().Get(ctx, TrustFile)
	return slices.ContainsFunc(trustNames(w), func(root string) bool { return all.holds(root, w) }), err
}

// trustNames returns a worktree's root, and the one under which an earlier release would have listed it.
func trustNames(w git.Worktree) []string {
	if former, ok := w.Former(); ok && !former.IsRepository() {
		return []string{w.Root, w.Top}
	} else if ok && former.Top == w.Top {
		return []string{w.Root, former.Root}
	}
	return []string{w.Root}
}

// holds reports whether a root is listed, and the project there is still the one that was trusted.
func (t trusted) holds(root string, w git.Worktree) bool {
	remote, listed := t.Remotes[root]
	mark, marked := t.Marks[root]
	switch {
	case !listed:
		return false
	case remote != "":
		return remote == w.Remote()
	case !marked:
		return true // An earlier release recorded it, and left no mark.
	case mark == "":
		return !w.HasRemotes() // The folder may have become a repository, but not a clone.
	}
	found, _ := os.ReadFile(filepath.Join(w.CommonDir, markFile)) // Another repository has none.
	return w.IsRepository() && string(found) == mark
}

// SetTrust sets whether a project is trusted, in all its worktrees.
func (r *Resolver) SetTrust(ctx context.Context, w git.Worktree, trust bool) error {
	return r.trust().Change(ctx, TrustFile, func(all *trusted) (err error) {
		for _, root := range trustNames(w) {
			delete(all.Remotes, root)
			delete(all.Marks, root)
		}
		if !trust {
			return nil
		}
		remote, mark := w.Remote(), ""
		all.Remotes = with(all.Remotes, w.Root, remote)
		if remote == "" {
			mark, err = leaveMark(w)
			all.Marks = with(all.Marks, w.Root, mark)
		}
		return err
	})
}

// leaveMark returns the content of a repository's markFile. It creates the file if that is missing.
func leaveMark(w git.Worktree) (string, error) {
	if !w.IsRepository() {
		return "", nil
	}
	path := filepath.Join(w.CommonDir, markFile)
	if found, _ := os.ReadFile(path); len(found) > 0 {
		return string(found), nil
	}
	mark := rand.Text()
	if err := storage.WriteFile(path, []byte(mark)); err != nil {
		return "", fmt.Errorf("a repository with no origin needs a mark to be trusted: %w", err)
	}
	return mark, nil
}

// TrustedRoots returns the folders of the trusted projects.
func (r *Resolver) TrustedRoots(ctx context.Context) ([]string, error) {
	all, err := r.trust().Get(ctx, TrustFile)
	return slices.Sorted(maps.Keys(all.Remotes)), err
}
