package service

import (
	"context"
	"time"

	"mcp-memory/budget"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service/history"
	"mcp-memory/vault"
)

// SyncAction is the history's action for a change which has come from another machine.
const SyncAction = "sync"

// Background starts the sync with the user's other machines.
type Background interface {
	// IsOn reports whether there is a place to sync with. If not, the others do nothing.
	IsOn() bool
	// Soon returns at once. Now waits a moment for the sync to end.
	Soon()
	Now(context.Context)
}

// syncsScope is the owner's, for a change that another machine has made.
func syncsScope(task, user string) scope.Scope {
	c := scope.Caller{Client: "another machine", ByHand: true, Receipt: &scope.Receipt{}}
	return scope.Scope{Caller: c.As(user), User: user}.In(task)
}

// Receive lets a merge change the vault with some name, as an ordinary write. The merge also gets the vault's history,
// newest first. It returns the ID of the change's record, or "".
func (s *Service) Receive(
	ctx context.Context, name string, merge func(*vault.Vault, []history.Record, time.Time) error,
) (id string, _ error) {
	here := syncsScope(vault.SplitName(name))
	err := s.withHistory(ctx, here.History(), func(ctx context.Context, records []history.Record) error {
		_, err := s.UpdateVault(ctx, here, history.Record{Action: SyncAction},
			func(v *vault.Vault, now time.Time) error { return merge(v, records, now) })
		return err
	})
	return here.Caller.Receipt.Change, err
}

// ReceiveNotes is Receive for one of a user's notes files.
func (s *Service) ReceiveNotes(
	ctx context.Context, user string, target budget.Target, merge func(*budget.Notes, []history.Record) error,
) (id string, _ error) {
	here := syncsScope("", user)
	err := s.withHistory(ctx, history.OfNotes(user), func(ctx context.Context, records []history.Record) error {
		_, err := s.UpdateNotes(ctx, here, history.Record{Action: SyncAction, Target: target},
			func(notes *budget.Notes) error { return merge(notes, records) })
		return err
	})
	return here.Caller.Receipt.Change, err
}

// withHistory keeps writers out while fn runs, so that the records which it gets stay the latest.
func (s *Service) withHistory(
	ctx context.Context, list history.List, fn func(context.Context, []history.Record) error,
) error {
	return s.history.Hold(ctx, list, func(ctx context.Context) error {
		records, err := s.history.Read(ctx, list)
		if err != nil {
			return err
		}
		return fn(ctx, records)
	})
}
