package scope

import (
	"context"
	"maps"
	"slices"

	"mcp-memory/internal/storage"
)

// TrustFile is the name of the document that lists the projects whose shared facts are read.
const TrustFile = "trust.json"

// trusted leads from each project's root to its remote. Another repository may later be cloned
// to the same place.
type trusted struct {
	Projects map[string]string `json:"projects"`
}

func (r *Resolver) trust() storage.State[trusted] { return storage.State[trusted]{Store: r.Links} }

// Trusts reports whether the user has said that a worktree's project may be read.
func (r *Resolver) Trusts(ctx context.Context, w Worktree) (bool, error) {
	all, err := r.trust().Get(ctx, TrustFile)
	remote, listed := all.Projects[w.Root]
	return listed && (remote == "" || remote == w.Remote()), err
}

// SetTrust holds in all worktrees of a project.
func (r *Resolver) SetTrust(ctx context.Context, w Worktree, trust bool) error {
	return r.trust().Change(ctx, TrustFile, func(all *trusted) error {
		if all.Projects == nil {
			all.Projects = map[string]string{}
		}
		delete(all.Projects, w.Root)
		if trust {
			all.Projects[w.Root] = w.Remote()
		}
		return nil
	})
}

// TrustedRoots returns the folders of the trusted projects.
func (r *Resolver) TrustedRoots(ctx context.Context) ([]string, error) {
	all, err := r.trust().Get(ctx, TrustFile)
	return slices.Sorted(maps.Keys(all.Projects)), err
}
