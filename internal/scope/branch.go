package scope

import (
	"context"
	"slices"
)

// noteBranch records that this machine has written an entry on the position's branch. Once that is deleted, nothing
// else would tell it from a branch that only another machine has.
func (r *Resolver) noteBranch(ctx context.Context, p Position) {
	const mostKept = 500
	root := p.Checkout.Root
	if p.Branch == "" || slices.Contains(p.links.Branches[root], p.Branch) || p.Checkout.IsDefault(p.Branch) {
		return
	}
	_ = r.links().Change(ctx, LinksFile, func(all *links) error { // The next write tries again.
		branches := slices.Concat(all.Branches[root], []string{p.Branch})
		all.Branches = with(all.Branches, root, branches[max(len(branches)-mostKept, 0):])
		return nil
	})
}

// HasLost reports whether a branch was in the position's project on this machine, and is gone.
func (p Position) HasLost(ctx context.Context, branch string) bool {
	return p.Checkout != nil && branch != p.Branch && slices.Contains(p.links.Branches[p.Checkout.Root], branch) &&
		!p.Checkout.HasBranch(ctx, branch)
}
