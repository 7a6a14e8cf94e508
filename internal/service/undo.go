package service

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"mcp-memory/budget"
	"mcp-memory/internal/history"
	"mcp-memory/internal/scope"
	"mcp-memory/vault"
)

// History returns the changes to the caller's task and notes, newest first.
func (s *Service) History(ctx context.Context, c Caller) ([]history.Record, error) {
	var lists []history.List
	switch task, err := s.Resolve(ctx, c); {
	case err == nil:
		lists = append(lists, history.OfTask(task.ID))
	case !errors.Is(err, scope.ErrNoTask):
		return nil, err
	}
	if c.Grant.AllowsNotes() {
		lists = append(lists, history.OfNotes(s.user(c)))
	}
	return s.history.Read(ctx, lists...)
}

// Undo takes back a change in the caller's history, and returns it. With no ID, that
// is the latest change that still stands and is not an undo itself.
//
// If an entry has changed since, [AsConflict] tells how.
func (s *Service) Undo(ctx context.Context, c Caller, id string) (history.Record, error) {
	records, err := s.History(ctx, c)
	if err != nil {
		return history.Record{}, err
	}
	at := slices.IndexFunc(records, func(r history.Record) bool {
		return r.ID == id || id == "" && !r.Undone && r.Undoes == ""
	})
	switch {
	case at < 0 && id == "":
		return history.Record{}, errors.New("there is nothing to undo in this task or the notes")
	case at < 0:
		return history.Record{}, fmt.Errorf("there is no change %q in this task or the notes; see `mcp-memory history`, with --task for another task's", id)
	case records[at].Action == history.Purged:
		return history.Record{}, errors.New("a purge cannot be undone; to take back an older change, give its ID from `mcp-memory history`")
	case records[at].Undone:
		return history.Record{}, fmt.Errorf("change %s has been undone already", id)
	}
	r := records[at]
	undo := history.Record{Action: "undo", Undoes: r.ID, Target: r.Target}
	if r.Task == "" {
		_, err = s.updateNotes(ctx, c, undo, func(notes *budget.Notes) error { return notes.Revert(r.Notes) })
	} else {
		_, err = s.updateVault(ctx, c.In(r.Task), undo, func(v *vault.Vault, now time.Time) error { return v.Revert(r.Vault, now) })
	}
	return r, err
}

// A Conflict is an entry that is not as its writer last saw it. Empty text is no entry.
type Conflict struct {
	Expected string `json:"expected"`
	Found    string `json:"found"`
	// Entry is what a vault has now.
	Entry *vault.Entry `json:"entry,omitempty"`
}

// AsConflict returns the conflict, in a vault or the notes, that an error reports.
func AsConflict(err error) (Conflict, bool) {
	if c, ok := errors.AsType[*vault.ConflictError](err); ok {
		return Conflict{history.Describe(c.Expected), history.Describe(c.Found), c.Found}, true
	}
	if c, ok := errors.AsType[*budget.ConflictError](err); ok {
		return Conflict{Expected: c.Expected, Found: c.Found}, true
	}
	return Conflict{}, false
}
