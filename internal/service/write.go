package service

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"mcp-memory/budget"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/service/history"
	"mcp-memory/internal/storage"
	"mcp-memory/vault"
)

// A vaultEdit changes a vault, at a time that is taken under its lock.
type vaultEdit func(v *vault.Vault, now time.Time) error

// updateVault is the one way in which a caller changes a vault. It returns the vault as it was written.
// The edit runs under the lock, so it must not read any vault.
func (s *Service) updateVault(
	ctx context.Context, a Address, r history.Record, edit vaultEdit,
) (written *vault.Vault, err error) {
	if err := a.mayWrite(); err != nil {
		return nil, err
	}
	r.Task = a.Task.ID
	err = s.recorded(ctx, a, &r, history.OfNotes(s.user(a.Caller)), func(ctx context.Context) (err error) {
		r.Vault, err = s.vaults.Update(ctx, a.name(), func(v *vault.Vault) error {
			written, r.Time = v, s.now()
			isFirst := !v.Exists()
			if err := edit(v, r.Time); err != nil || !v.Exists() || r.Action == SyncAction {
				return err
			}
			return s.scope.NoteWrite(ctx, a.Position, isFirst)
		})
		return err
	})
	if err == nil && r.Vault.After.Exists {
		s.scope.Publish(ctx, a.Position)
	}
	return written, err
}

// updateNotes is the one way in which a caller changes the notes. It reports whether they
// were written.
func (s *Service) updateNotes(
	ctx context.Context, a Address, r history.Record, edit func(*budget.Notes) error,
) (bool, error) {
	c := a.Caller
	if err := a.mayWrite(); err != nil {
		return false, err
	}
	store, err := s.notesOf(c)
	if err != nil {
		return false, err
	}
	err = s.recorded(ctx, a, &r, a.history(), func(ctx context.Context) (err error) {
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
	ctx context.Context, a Address, r *history.Record, beside history.List, write func(context.Context) error,
) error {
	c := a.Caller
	list := s.listOf(c, *r)
	var unrecorded error
	err := s.history.Hold(ctx, list, func(ctx context.Context) error {
		err := write(ctx)
		changed := !r.Vault.IsZero() || len(r.Notes) > 0 || r.Undoes != ""
		if changed && (err == nil || errors.Is(err, storage.ErrUnconfirmed)) {
			r.ID = history.NewID()
			unrecorded = s.history.Add(ctx, list, beside, c.sign(*r))
		}
		return err
	})
	if r.ID != "" && r.Action == SyncAction {
		s.noteDeletion(ctx, list, *r)
	} else if r.ID != "" && s.background.isOn() {
		s.background.Soon()
		s.tellOfReach(ctx, a, *r)
	}
	if err == nil && unrecorded != nil {
		c.warn(fmt.Sprintf("This change is saved, but it cannot be undone, because history cannot be written (%v).",
			unrecorded))
	} else if err == nil && c.Recorded != nil && r.ID != "" {
		c.Recorded(r.ID)
	}
	return err
}

func (s *Service) listOf(c Caller, r history.Record) history.List {
	if r.Task != "" {
		return history.OfTask(vault.NameOf(r.Task, s.user(c)))
	}
	return history.OfNotes(s.user(c))
}

// sign says in a record who made the change.
func (c Caller) sign(r history.Record) history.Record {
	r.Client, r.Session = guard.Redact(c.Client), guard.Redact(c.Session.ID)
	if c.Grant != nil {
		r.Token = c.Grant.Name
	}
	return r
}

func (c Caller) warn(sentence string) {
	if c.Warn == nil {
		slog.Warn(sentence)
		return
	}
	c.Warn(sentence)
}
