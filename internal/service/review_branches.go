package service

import (
	"context"
	"slices"
	"strings"
	"time"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/service/view"
)

// oldHandoff is the age at which unfinished work has most likely been dropped.
const oldHandoff = 30 * 24 * time.Hour

// branches lists the facts and the hand-offs that a deleted branch has left behind, and old hand-offs.
func (r *reviewer) branches(ctx context.Context, a Address) {
	unmerged := map[string]bool{}
	for _, e := range r.entries {
		if _, known := unmerged[e.Branch]; !known && e.Branch != "" && a.InOwnProject() {
			unmerged[e.Branch] = a.HasLost(ctx, e.Branch) && !a.Checkout.WasMerged(ctx, e.Branch)
		}
		switch {
		case !e.IsHandoff() && !e.Rule && unmerged[e.Branch]:
			r.add("branch", []string{e.Key}, "it was written on %s, which is gone and is not known to have been merged",
				e.Branch)
		case !e.IsHandoff():
		case a.InOwnProject() && hasLostBranchOf(ctx, a, e):
			r.add("handoff", []string{e.Key}, "its branch is gone, so the work is done or dropped")
		case r.now.Sub(time.UnixMilli(e.UpdatedAt)) >= oldHandoff:
			r.add("handoff", []string{e.Key}, "it was last written on %s", text.Day(e.UpdatedAt))
		}
	}
}

// hasLostBranchOf goes by a hand-off's key, which has a branch and may have a user before that.
func hasLostBranchOf(ctx context.Context, a Address, handoff view.Entry) bool {
	if handoff.Branch != "" && strings.HasSuffix(handoff.Key, "/"+handoff.Branch) {
		return a.HasLost(ctx, handoff.Branch)
	}
	_, branch, hasBranch := strings.Cut(handoff.Key, "/")
	_, afterUser, _ := strings.Cut(branch, "/")
	exists := func(name string) bool { return name == a.Branch || name != "" && a.Checkout.HasBranch(ctx, name) }
	return hasBranch && a.Branch != "" && !slices.ContainsFunc([]string{branch, afterUser}, exists)
}
