package service

import (
	"context"
	"errors"
	"slices"
	"time"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/project/team"
	"mcp-memory/internal/service/history"
	"mcp-memory/vault"
)

// Sharing is the outcome of [Service.Share].
type Sharing struct {
	// Files are those that hold the entries, from the top of the checkout.
	Files []string
	// Waiting counts the other files, if they have kept the project from being trusted.
	Waiting int
	// Ignored are those of Files that git ignores, so that they reach nobody else.
	Ignored []string
}

const shareAction = "share"

// Share moves some entries from the vault to files in the caller's checkout, as one change. If it is cut
// short, the same call finishes it.
func (s *Service) Share(ctx context.Context, here scope.Scope, keys ...string) (out Sharing, err error) {
	if err := mustOwnCheckout(here); err != nil {
		return out, err
	}
	if !here.InOwnProject() {
		return out, advice.Errorf("task %s is not this folder's, so its shared facts would not show in it",
			here.Task.ID).
			Fix("run this in that task's project")
	}
	var private []vault.Entry
	if private, out.Files, err = toShare(here, keys); err != nil {
		return out, err
	}
	out.Waiting = max(here.Shared.Waiting-here.Shared.Listing.CountCopies(private), 0)

	// Trust comes before the files, so that an entry is never out of sight.
	trustsNow := !here.Project.Trusted && out.Waiting == 0
	if trustsNow {
		err = s.projects.SetTrust(ctx, *here.Checkout, true)
	}
	if err == nil {
		err = s.projects.AddShared(ctx, *here.Checkout, out.Files)
	}
	if err == nil {
		err = s.moveToFiles(ctx, here, vault.KeysOf(private))
	}
	if err == nil {
		out.Ignored = here.Checkout.Ignored(ctx, out.Files...)
	} else if trustsNow && team.List(here.Checkout.Top).Len() == 0 {
		err = errors.Join(err, s.projects.SetTrust(ctx, *here.Checkout, false))
	}
	return out, err
}

// toShare returns the entries with some keys that are still in the vault, and the files of all of them.
func toShare(here scope.Scope, keys []string) (private []vault.Entry, files []string, _ error) {
	for _, key := range keys {
		e, isPrivate := here.Own.Shown(key)
		file := team.PathOf(e.Key)
		if !isPrivate {
			e, _ = here.Shared.Vault().Shown(key)
			file = e.SharedIn
		}
		if file == "" {
			return nil, nil, noEntry(here.Task.ID, key)
		}
		if slices.Contains(files, file) {
			continue
		}
		if files = append(files, file); isPrivate {
			private = append(private, e)
		}
	}
	return private, files, nil
}

func noEntry(task, key string) error {
	return advice.Errorf("task %s has no entry %q", task, quote.Key(key)).Fix("see `mcp-memory list`")
}

// moveToFiles writes each entry as it is under the lock, so that a write which has come in between is shared too.
func (s *Service) moveToFiles(ctx context.Context, here scope.Scope, keys []string) error {
	var created []vault.Entry
	record := history.Record{Action: shareAction, Checkout: here.Checkout.Top, Branch: here.Branch}
	_, err := s.UpdateVault(ctx, here, record, func(v *vault.Vault, now time.Time) error {
		entries, err := take(v, keys, now)
		if err == nil {
			created, err = team.Write(here.Checkout.Top, entries)
		}
		return err
	})
	if err != nil && !MayHaveChanged(err) {
		team.Remove(here.Checkout.Top, created)
	}
	return err
}

// take removes the entries with some keys, and returns them.
func take(v *vault.Vault, keys []string, now time.Time) (entries []vault.Entry, _ error) {
	before := v.Len()
	for _, key := range keys {
		e, found := v.Get(key)
		if !found {
			return nil, noEntry(v.ID(), key)
		}
		entries = append(entries, e)
		v.Forget(key, now)
	}
	if before-v.Len() > len(entries) {
		return nil, errors.New("the vault has one of these keys twice; see `mcp-memory review`")
	}
	return entries, nil
}

// moved returns the entries that a change took out of the vault and those that it put in, but
// for some keys.
func moved(change vault.Change, except []string) (out, in []vault.Entry) {
	for _, edit := range change.Edits {
		switch {
		case edit.After == nil && !slices.Contains(except, edit.Before.Key):
			out = append(out, *edit.Before)
		case edit.Before == nil && !slices.Contains(except, edit.After.Key):
			in = append(in, *edit.After)
		}
	}
	return out, in
}
