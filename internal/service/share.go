package service

import (
	"context"
	"errors"
	"slices"
	"time"

	"mcp-memory/internal/advice"
	"mcp-memory/internal/history"
	"mcp-memory/internal/team"
	"mcp-memory/vault"
)

// Sharing is the outcome of [Service.Share].
type Sharing struct {
	Task string
	// Files are those that were written, from the top of the checkout.
	Files []string
	// Waiting counts the other files, if they have kept the project from being trusted.
	Waiting int
}

// Share moves some entries from the vault to files in the caller's checkout, as one change.
func (s *Service) Share(ctx context.Context, c Caller, keys ...string) (out Sharing, err error) {
	tree, err := s.ownCheckout(ctx, c)
	if err != nil {
		return out, err
	}
	visible, err := s.Visible(ctx, c)
	if err != nil {
		return out, err
	}
	if !s.scope.Belongs(ctx, tree, visible.ID()) {
		return out, advice.Errorf("task %s is not this folder's, so its shared facts would not show in it",
			visible.ID()).
			Fix("run this in that task's project")
	}
	if err := refuseShared(visible, keys...); err != nil {
		return out, err
	}
	out.Waiting = s.Shared(ctx, c, visible.ID()).Waiting
	var written []vault.Entry
	record := history.Record{Action: "share", Checkout: tree.Top}
	out.Task, err = s.updateVault(ctx, c.In(visible.ID()), record, func(v *vault.Vault, now time.Time) error {
		entries, err := take(v, keys, now)
		if err == nil {
			err = team.Write(tree.Top, entries)
		}
		if err == nil {
			written = entries
		}
		if err == nil && out.Waiting == 0 {
			err = s.scope.SetTrust(ctx, tree, true)
		}
		return err
	})
	if err != nil && !MayHaveChanged(err) {
		team.Remove(tree.Top, written)
	}
	for _, e := range written {
		out.Files = append(out.Files, team.PathOf(e))
	}
	return out, err
}

// take removes the entries with some keys, and returns them.
func take(v *vault.Vault, keys []string, now time.Time) (entries []vault.Entry, _ error) {
	for _, key := range keys {
		l, err := lookUp(v, key)
		switch {
		case err != nil:
			return nil, err
		case !l.Found:
			return nil, advice.Errorf("task %s has no entry %q", v.ID(), key).Fix("see `mcp-memory list`")
		case !slices.ContainsFunc(entries, l.Entry.Says):
			entries = append(entries, l.Entry.Entry)
		}
	}
	before := v.Len()
	for _, e := range entries {
		v.Forget(e.Key, now)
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
