package service

import (
	"context"
	"slices"
	"time"

	"mcp-memory/budget"
	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/project"
	"mcp-memory/internal/service/history"
	"mcp-memory/vault"
)

// SyncAction is that of a change which has come from another machine.
const SyncAction = "sync"

// Background starts the sync with the user's other machines. Its zero value starts none.
type Background struct {
	// IsOn reports whether there is a place to sync with.
	IsOn func() bool
	// Soon returns at once. Now waits a moment for the sync to end.
	Soon func()
	Now  func(context.Context)
}

func (b Background) isOn() bool { return b.IsOn != nil && b.IsOn() }

// SyncInBackground must be called before the service is used.
func (s *Service) SyncInBackground(b Background) { s.background = b }

// SyncSoon starts a sync, if the user has set that up, and returns at once.
func (s *Service) SyncSoon() {
	if s.background.isOn() {
		s.background.Soon()
	}
}

// Projects returns the records of this machine's projects.
func (s *Service) Projects() *project.Registry { return s.projects }

// Stores returns where things are kept. Writes must still go through the service.
func (s *Service) Stores() Stores { return s.stores }

// syncsAddress is the owner's, for a change that another machine has made.
func syncsAddress(task, user string, recorded *string) Address {
	c := Caller{Client: "another machine", ByHand: true, Recorded: func(id string) { *recorded = id }}.as(user)
	c.Warn = func(string) {} // A later merge copes with a record that is missing.
	return Address{Caller: c, user: user}.in(task)
}

// Receive lets a merge change the vault with some name, as an ordinary write. The merge also gets the vault's history,
// newest first. It returns the ID of the change's record, or "".
func (s *Service) Receive(
	ctx context.Context, name string, merge func(*vault.Vault, []history.Record, time.Time) error,
) (id string, _ error) {
	task, user := vault.SplitName(name)
	a := syncsAddress(task, user, &id)
	err := s.withHistory(ctx, a.history(), func(ctx context.Context, records []history.Record) error {
		_, err := s.updateVault(ctx, a, history.Record{Action: SyncAction},
			func(v *vault.Vault, now time.Time) error { return merge(v, records, now) })
		return err
	})
	return id, err
}

// ReceiveNotes is Receive for one of a user's notes files.
func (s *Service) ReceiveNotes(
	ctx context.Context, user string, target budget.Target, merge func(*budget.Notes, []history.Record) error,
) (id string, _ error) {
	err := s.withHistory(ctx, history.OfNotes(user), func(ctx context.Context, records []history.Record) error {
		_, err := s.updateNotes(ctx, syncsAddress("", user, &id), history.Record{Action: SyncAction, Target: target},
			func(notes *budget.Notes) error { return merge(notes, records) })
		return err
	})
	return id, err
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

// SessionStarts syncs before a session gets its block, and waits a moment for that. A host that asks for the block
// again and again passes onlyFirst.
func (s *Service) SessionStarts(ctx context.Context, c Caller, onlyFirst bool) {
	if !s.background.isOn() || c.Agent != "" || c.Remote {
		return
	}
	// The folder is not resolved yet: a new clone must not take a task by what an earlier sync has said.
	if state, _ := s.Sessions().Get(ctx, c.Session); onlyFirst && (!c.Session.Exists() || !state.SyncedAt.IsZero()) {
		return
	}
	s.background.Now(ctx)
	s.noteShown(ctx, c, func(state *session.State) { state.SyncedAt = s.now().UTC() })
}

// Arrivals are what has come from other machines since a model was last told.
type Arrivals struct {
	Changed, Removed []string
	Notes            bool
}

// listsSeenFrom returns the history of the notes, and of each task that is seen from an address.
func (s *Service) listsSeenFrom(a Address) []history.List {
	lists := []history.List{a.history(), history.OfNotes(a.user)}
	for _, task := range s.tasksRead(a) {
		lists = append(lists, a.in(task).history())
	}
	return lists
}

// arrivalsAt never fails: at worst, the model learns of them in its next session.
func (s *Service) arrivalsAt(ctx context.Context, a Address) (news Arrivals) {
	lists := s.listsSeenFrom(a)
	stamp, _ := s.history.Stamp(ctx, lists...)
	if stamp == a.SessionState.HistoryStamp {
		return news
	}
	now, named := s.now().UTC(), map[string]bool{}
	records, _ := s.history.Read(ctx, lists...)
	for _, r := range records {
		if r.Action != SyncAction || r.Undone || r.Time.Before(a.SessionState.SyncedAt) {
			continue
		}
		news.Notes = news.Notes || len(r.Notes) > 0
		for _, edit := range slices.Backward(r.Vault.Edits) {
			e, list := edit.After, &news.Changed
			if e == nil {
				e, list = edit.Before, &news.Removed
			}
			if !named[e.Key] {
				*list, named[e.Key] = append(*list, e.Key), true
			}
		}
	}
	s.noteShown(ctx, a.Caller, func(state *session.State) { state.SyncedAt, state.HistoryStamp = now, stamp })
	return news
}
