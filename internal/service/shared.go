package service

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/project/team"
	"mcp-memory/internal/service/history"
	"mcp-memory/internal/storage"
	"mcp-memory/vault"
)

// sharedAt returns the facts in a scope's checkout, if that is its task's.
func (s *Service) sharedAt(ctx context.Context, here scope.Scope) (shared scope.Shared) {
	if !here.InOwnProject() {
		return shared
	}
	if shared.Listing = team.List(here.Checkout.Top); !here.Project.Trusted {
		shared.Waiting = shared.Listing.Len()
	} else if listing := s.withOwnFiles(ctx, here, shared.Listing); !listing.IsEmpty() {
		shared.Facts = s.shared.Read(listing)
	}
	return shared
}

// withOwnFiles adds to a checkout's files those that this user has shared on another branch, or in another worktree.
// Sharing a rule must not switch it off until the file arrives.
func (s *Service) withOwnFiles(ctx context.Context, here scope.Scope, listing team.Listing) team.Listing {
	if len(here.Project.Shared) == 0 {
		return listing
	}
	present := listing.Paths()
	missing := slices.DeleteFunc(slices.Clone(here.Project.Shared), func(file string) bool {
		return slices.Contains(present, file)
	})
	if len(missing) == 0 {
		return listing
	}
	w := *here.Checkout
	return listing.With(storage.Memoize(s.cache, "elsewhere-"+vault.FolderID(w.Top), w.StampOfAll(missing),
		func() (map[string]string, bool) { return w.NotYetHere(context.WithoutCancel(ctx), missing) }))
}

// whereShared explains a key that was not found, if that is a shared fact which this checkout cannot give.
// Otherwise it returns "".
func (s *Service) whereShared(ctx context.Context, here scope.Scope, key string) string {
	if broken := here.Shared.Broken(key); broken != nil {
		return "It is shared, but its file is not loaded: " + quote.Inline(broken.Error(), guard.MaxQuery) + "."
	}
	if !here.InOwnProject() || !here.Project.Trusted {
		return ""
	}
	const mostNamed = 3
	file := team.PathOf(key)
	lacking := fmt.Sprintf("It was shared as %s, which this checkout does not have.", quote.Key(file))
	if branches := here.Checkout.BranchesWith(ctx, file); len(branches) > 0 {
		named := quote.Keys(branches[:min(len(branches), mostNamed)])
		return fmt.Sprintf("%s It is on the branch %s.", lacking, text.Quoted(named, " and "))
	}
	// The file may not be committed, as when it is in a stash or in another worktree.
	switch r, ok := s.lastRemoval(ctx, here.Name(), key); {
	case !ok || r.Action != shareAction:
		return ""
	case r.Branch != "":
		return fmt.Sprintf("%s That was on the branch %q.", lacking, quote.Key(r.Branch))
	}
	return lacking
}

// lastRemoval returns the latest record that took a key out of a task's vault.
func (s *Service) lastRemoval(ctx context.Context, task, key string) (history.Record, bool) {
	records, _ := s.history.Read(ctx, history.OfTask(task)) // It serves only a hint.
	for _, r := range records {
		removed, _ := moved(r.Vault, nil)
		if !r.Undone && slices.ContainsFunc(removed, func(e vault.Entry) bool { return e.Key == key }) {
			return r, true
		}
	}
	return history.Record{}, false
}

// mustOwnCheckout fails unless the owner calls from a project.
func mustOwnCheckout(here scope.Scope) error {
	if err := here.Caller.MustOwn(); err != nil || here.Checkout != nil {
		return err
	}
	return advice.New("this folder is no project", "run this in the project's folder")
}

// Trust sets whether the facts in the caller's project are read. It returns the project's
// folder, and the facts that it has now.
func (s *Service) Trust(ctx context.Context, c scope.Caller, trust bool) (root string, _ team.Facts, _ error) {
	here, _ := s.Resolve(ctx, c) // Trust is the project's, whatever its task.
	if err := cmp.Or(here.Unreadable, mustOwnCheckout(here)); err != nil {
		return "", team.Facts{}, err
	}
	if err := s.projects.SetTrust(ctx, *here.Checkout, trust); err != nil || !trust {
		return here.Checkout.Root, team.Facts{}, err
	}
	return here.Checkout.Root, team.List(here.Checkout.Top).Read(), nil
}
