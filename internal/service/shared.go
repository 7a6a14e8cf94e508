package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/team"
	"mcp-memory/internal/service/history"
	"mcp-memory/internal/storage"
	"mcp-memory/vault"
)

// Shared is what the caller's checkout adds to a task.
type Shared struct {
	team.Facts
	// Listing has the files, also those that are not loaded.
	Listing team.Listing
	// Waiting counts the files of a project that the user has not trusted. None of them has been opened.
	Waiting int
}

// sharedAt returns the facts in an address's checkout, if that is its task's.
func (s *Service) sharedAt(ctx context.Context, a Address) (shared Shared) {
	if !a.InOwnProject() {
		return shared
	}
	if shared.Listing = team.List(a.Checkout.Top); !a.Project.Trusted {
		shared.Waiting = shared.Listing.Len()
	} else if listing := s.withOwnFiles(ctx, a, shared.Listing); !listing.IsEmpty() {
		shared.Facts = s.shared.Read(listing)
	}
	return shared
}

// withOwnFiles adds to a checkout's files those that this user has shared on another branch, or in another worktree.
// Sharing a rule must not switch it off until the file arrives.
func (s *Service) withOwnFiles(ctx context.Context, a Address, listing team.Listing) team.Listing {
	if len(a.Project.Shared) == 0 {
		return listing
	}
	here := listing.Paths()
	missing := slices.DeleteFunc(slices.Clone(a.Project.Shared), func(file string) bool {
		return slices.Contains(here, file)
	})
	if len(missing) == 0 {
		return listing
	}
	w := *a.Checkout
	return listing.With(storage.Memoize(s.cache, "elsewhere-"+vault.FolderID(w.Top), w.StampOfAll(missing),
		func() map[string]string { return w.NotYetHere(context.WithoutCancel(ctx), missing) }))
}

// ErrShared refuses a write to a shared key.
var ErrShared = errors.New("is shared with the team through git")

// refuseShared fails if one of some keys belongs to a file in the project. The model then changes that file
// with its own tools, so that the user approves the edit and the team sees a diff.
//
// Under the vault's lock it also catches a key that has been shared since the call began.
func (p Place) refuseShared(keys ...string) error {
	for _, key := range keys {
		e, _ := entryFor(p.Shared.Vault(), key)
		file := e.SharedIn
		if broken := p.Shared.Broken(key); file == "" && broken != nil {
			return advice.Errorf("%q %w, but its file is not loaded (%s)", quote.Key(key), ErrShared,
				quote.Inline(broken.Error(), guard.MaxQuery)).Fix("mend or delete that file")
		}
		if file == "" && p.Shared.Listing.HasGained(key) {
			file = team.PathOf(key)
		}
		if p.Shared.IsElsewhere(file) {
			return advice.Errorf("%q %w, and its file %s has not reached this checkout yet", quote.Key(key), ErrShared,
				quote.Inline(file, guard.MaxTitle)).Fix("change or delete it on the branch that has it")
		}
		if file != "" {
			return advice.Errorf("%q %w", quote.Key(key), ErrShared).
				Fix("to change or remove it, edit or delete the project's file %s", quote.Inline(file, guard.MaxTitle))
		}
	}
	return nil
}

// whereShared explains a key that was not found, if that is a shared fact which this checkout cannot give.
// Otherwise it returns "".
func (s *Service) whereShared(ctx context.Context, p Place, key string) string {
	if broken := p.Shared.Broken(key); broken != nil {
		return "It is shared, but its file is not loaded: " + quote.Inline(broken.Error(), guard.MaxQuery) + "."
	}
	if !p.InOwnProject() || !p.Project.Trusted {
		return ""
	}
	const mostNamed = 3
	file := team.PathOf(key)
	lacking := fmt.Sprintf("It was shared as %s, which this checkout does not have.", quote.Key(file))
	if branches := p.Checkout.BranchesWith(ctx, file); len(branches) > 0 {
		named := quote.Keys(branches[:min(len(branches), mostNamed)])
		return fmt.Sprintf("%s It is on the branch %s.", lacking, text.Quoted(named, " and "))
	}
	// The file may not be committed, as when it is in a stash or in another worktree.
	switch r, ok := s.lastRemoval(ctx, p.name(), key); {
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
func (a Address) mustOwnCheckout() error {
	if err := a.Caller.mustOwn(); err != nil || a.Checkout != nil {
		return err
	}
	return advice.New("this folder is no project", "run this in the project's folder")
}

// Trust sets whether the facts in the caller's project are read. It returns the project's
// folder, and the facts that it has now.
func (s *Service) Trust(ctx context.Context, c Caller, trust bool) (root string, _ team.Facts, _ error) {
	a, _ := s.Resolve(ctx, c) // Trust is the project's, whatever its task.
	if err := cmp.Or(a.Unreadable, a.mustOwnCheckout()); err != nil {
		return "", team.Facts{}, err
	}
	if err := s.projects.SetTrust(ctx, *a.Checkout, trust); err != nil || !trust {
		return a.Checkout.Root, team.Facts{}, err
	}
	return a.Checkout.Root, team.List(a.Checkout.Top).Read(), nil
}
