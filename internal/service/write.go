package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"mcp-memory/budget"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service/history"
	"mcp-memory/internal/storage"
	"mcp-memory/vault"
)

// UpdateVault is the one way in which a caller changes a vault. It returns the vault as it was written.
// The edit runs under the lock, and gets the time from there. It must not read any vault.
func (s *Service) UpdateVault(
	ctx context.Context, here scope.Scope, r history.Record, edit func(v *vault.Vault, now time.Time) error,
) (written *vault.Vault, err error) {
	if err := here.MayWrite(); err != nil {
		return nil, err
	}
	r.Task = here.Task.ID
	err = s.recorded(ctx, here, &r, history.OfNotes(s.user(here.Caller)), func(ctx context.Context) (err error) {
		r.Vault, err = s.vaults.Update(ctx, here.Name(), func(v *vault.Vault) error {
			written, r.Time = v, s.now()
			isFirst := !v.Exists()
			if err := edit(v, r.Time); err != nil || !v.Exists() || r.Action == SyncAction {
				return err
			}
			return s.scope.NoteWrite(ctx, here, isFirst)
		})
		return err
	})
	if err == nil && r.Vault.After.Exists {
		s.scope.Publish(ctx, here)
	}
	return written, err
}

// UpdateNotes is the one way in which a caller changes the notes. It reports whether they
// were written.
func (s *Service) UpdateNotes(
	ctx context.Context, here scope.Scope, r history.Record, edit func(*budget.Notes) error,
) (bool, error) {
	c := here.Caller
	if err := here.MayWrite(); err != nil {
		return false, err
	}
	store, err := s.notesOf(c)
	if err != nil {
		return false, err
	}
	err = s.recorded(ctx, here, &r, here.History(), func(ctx context.Context) (err error) {
		r.Notes, err = store.Update(ctx, r.Target, func(notes *budget.Notes) error {
			r.Time = s.now()
			return edit(notes)
		})
		return err
	})
	return len(r.Notes) > 0, err
}

// recorded runs a write that fills in r, and adds r to history before a purge can come
// between the two. The write stands whatever becomes of the record.
func (s *Service) recorded(
	ctx context.Context, here scope.Scope, r *history.Record, beside history.List, write func(context.Context) error,
) error {
	c := here.Caller
	list := s.listOf(c, *r)
	var unrecorded error
	err := s.history.Hold(ctx, list, func(ctx context.Context) error {
		err := write(ctx)
		changed := !r.Vault.IsZero() || len(r.Notes) > 0 || r.Undoes != ""
		if changed && (err == nil || errors.Is(err, storage.ErrUnconfirmed)) {
			r.ID = history.NewID()
			unrecorded = s.history.Add(ctx, list, beside, c.Sign(*r))
		}
		return err
	})
	receipt := cmp.Or(c.Receipt, &scope.Receipt{})
	if r.ID != "" && r.Action == SyncAction {
		s.noteDeletion(ctx, list, *r)
	} else if r.ID != "" && s.Background.IsOn() {
		s.Background.Soon()
		s.noteReach(ctx, here, *r, receipt)
	}
	if err == nil && unrecorded != nil {
		receipt.Unrecorded = guard.Redact(fmt.Sprintf(
			"This change is saved, but it cannot be undone, because history cannot be written (%v).", unrecorded))
	} else if err == nil && r.ID != "" {
		receipt.Change = r.ID
	}
	return err
}

func (s *Service) listOf(c scope.Caller, r history.Record) history.List {
	if r.Task != "" {
		return history.OfTask(vault.NameOf(r.Task, s.user(c)))
	}
	return history.OfNotes(s.user(c))
}
