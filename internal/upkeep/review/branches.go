package review

import (
	"context"
	"slices"
	"strings"
	"time"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service/view"
)

// oldHandoff is the age at which unfinished work has most likely been dropped.
const oldHandoff = 30 * 24 * time.Hour

// branches lists the facts and the hand-offs that a deleted branch has left behind, and old hand-offs.
func (r *reviewer) branches(ctx context.Context) {
	here, unmerged := r.here, map[string]bool{}
	for _, e := range r.entries {
		if _, known := unmerged[e.Branch]; !known && e.Branch != "" && here.InOwnProject() {
			unmerged[e.Branch] = here.HasLost(ctx, e.Branch) && !here.Checkout.WasMerged(ctx, e.Branch)
		}
		switch {
		case !e.IsHandoff() && !e.Rule && unmerged[e.Branch]:
			r.add(Branch, "it was written on "+e.Branch+", which is gone and is not known to have been merged", e.Entry)
		case !e.IsHandoff():
		case here.InOwnProject() && hasLostBranchOf(ctx, here, e):
			r.add(Handoff, "its branch is gone, so the work is done or dropped", e.Entry)
		case r.now.Sub(time.UnixMilli(e.UpdatedAt)) >= oldHandoff:
			r.add(Handoff, "it was last written on "+text.Day(e.UpdatedAt), e.Entry)
		}
	}
}

// hasLostBranchOf goes by a hand-off's key, which has a branch and may have a user before that.
func hasLostBranchOf(ctx context.Context, here scope.Scope, handoff view.Entry) bool {
	if handoff.Branch != "" && strings.HasSuffix(handoff.Key, "/"+handoff.Branch) {
		return here.HasLost(ctx, handoff.Branch)
	}
	_, branch, hasBranch := strings.Cut(handoff.Key, "/")
	_, afterUser, _ := strings.Cut(branch, "/")
	exists := func(name string) bool { return name == here.Branch || name != "" && here.Checkout.HasBranch(ctx, name) }
	return hasBranch && here.Branch != "" && !slices.ContainsFunc([]string{branch, afterUser}, exists)
}
