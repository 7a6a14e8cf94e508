package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"mcp-memory/budget"
	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/project/team"
	"mcp-memory/internal/service/history"
	"mcp-memory/vault"
)

// History returns the changes to the caller's task, task * and notes, newest first.
func (s *Service) History(ctx context.Context, c scope.Caller) ([]history.Record, error) {
	_, records, err := s.historyOf(ctx, c)
	return records, err
}

// historyOf also returns the caller's scope, which has no task where there are only the notes.
func (s *Service) historyOf(ctx context.Context, c scope.Caller) (scope.Scope, []history.Record, error) {
	var lists []history.List
	here, err := s.Resolve(ctx, c)
	switch {
	case err == nil:
		lists = append(lists, here.History())
	case !errors.Is(err, scope.ErrNoTask):
		return here, nil, err
	}
	if c.Grant.AllowsNotes() {
		lists = append(lists, history.OfNotes(s.user(c)))
		if here.Task.ID != vault.Everywhere {
			lists = append(lists, here.In(vault.Everywhere).History())
		}
	}
	records, err := s.history.Read(ctx, lists...)
	return here, records, err
}

// Undone is the outcome of [Service.Undo].
type Undone struct {
	history.Record
	// Kept names the entries that have changed since, and so stay as they are.
	Kept []string
	// Excess is by how many characters it has left a notes file over its budget.
	Excess int
}

// Undo takes back a change in the caller's history, and returns it. With no ID, that
// is the latest change that still stands and is neither an undo nor has come by sync.
//
// If all of its entries have changed since, [AsConflict] tells how.
func (s *Service) Undo(ctx context.Context, c scope.Caller, id string) (u Undone, err error) {
	here, records, err := s.historyOf(ctx, c)
	if err := cmp.Or(here.MayWrite(), err); err != nil {
		return u, err
	}
	if u.Record, err = undoable(records, id); err != nil {
		return u, err
	}
	if id == "" && s.changedUnrecorded(ctx, here, records, u.Time) {
		return u, advice.New("the latest change to this task is not on record",
			"to take back an older one, give its ID from `mcp-memory history`")
	}
	// A purge may have come in between, and what it erased must not return.
	err = s.withHistory(ctx, s.listOf(c, u.Record), func(ctx context.Context, records []history.Record) (err error) {
		if u.Record, err = undoable(records, u.ID); err != nil {
			return err
		}
		u.Kept, err = s.revert(ctx, here, u.Record)
		return err
	})
	if err == nil && u.Task == "" {
		notes, _ := s.Notes(ctx, c, u.Target) // The undo stands without this remark.
		u.Excess = max(notes.Used()-notes.Limit, 0)
	}
	return u, err
}

// changedUnrecorded reports whether the caller's vault was last written after some time, by
// a write that the records lack.
func (s *Service) changedUnrecorded(
	ctx context.Context, here scope.Scope, records []history.Record, after time.Time,
) bool {
	v, err := s.vaults.Load(ctx, here.Name())
	if err != nil {
		return false
	}
	written := time.UnixMilli(v.UpdatedAt())
	recorded := slices.ContainsFunc(records, func(r history.Record) bool {
		return r.Vault.After.UpdatedAt == v.UpdatedAt()
	})
	return !recorded && written.After(after) && written.Before(s.now().Add(time.Minute))
}

// notOnRecord is an error with a message of its own that still counts as [ErrNotOnRecord].
type notOnRecord struct{ error }

func (notOnRecord) Unwrap() error { return ErrNotOnRecord }

// undoable picks the record to undo.
func undoable(records []history.Record, id string) (r history.Record, err error) {
	at := slices.IndexFunc(records, func(r history.Record) bool {
		return r.ID == id || id == "" && !r.Undone && r.Undoes == "" && r.Action != SyncAction
	})
	switch {
	case at < 0 && id == "":
		return r, errors.New("there is nothing to undo in this task or the notes")
	case at < 0:
		return r, advice.For(notOnRecord{fmt.Errorf("there is no change %q in this task or the notes", id)}).
			Fix("see `mcp-memory history`, with --task for another task's")
	case records[at].Action == history.Purged:
		return r, advice.New("a purge cannot be undone",
			"to take back an older change, give its ID from `mcp-memory history`")
	case records[at].Undone:
		return r, notOnRecord{fmt.Errorf("change %s has been undone already", id)}
	}
	return records[at], nil
}

func (s *Service) revert(ctx context.Context, here scope.Scope, r history.Record) (kept []string, err error) {
	undo := history.Record{Action: "undo", Undoes: r.ID, Target: r.Target, Checkout: r.Checkout}
	if r.Task == "" {
		_, err = s.UpdateNotes(ctx, here, undo, func(notes *budget.Notes) error {
			conflicts, err := notes.Revert(r.Notes)
			for _, conflict := range conflicts {
				kept = append(kept, NoteName(conflict.Expected))
			}
			return err
		})
		return kept, err
	}
	_, err = s.UpdateVault(ctx, here.In(r.Task), undo, func(v *vault.Vault, now time.Time) error {
		conflicts, err := v.Revert(r.Vault, now)
		for _, conflict := range conflicts {
			kept = append(kept, conflict.Key)
		}
		if err != nil || r.Checkout == "" {
			return err
		}
		// An entry is in its file before it leaves the vault, and back in the vault before its file goes.
		_, leaving := moved(r.Vault, kept)
		_, err = team.Write(r.Checkout, leaving)
		return err
	})
	if err == nil && r.Checkout != "" {
		returned, _ := moved(r.Vault, kept)
		kept = append(kept, team.Remove(r.Checkout, returned)...)
	}
	return kept, err
}

// AsConflict describes the entry of a vault or the notes that is not as its writer last saw it, if an error is about
// one. Empty text is no entry.
func AsConflict(err error) (expected, found string, ok bool) {
	if c, ok := errors.AsType[*vault.ConflictError](err); ok {
		return history.Describe(c.Expected), history.Describe(c.Found), true
	}
	if c, ok := errors.AsType[*budget.ConflictError](err); ok {
		return c.Expected, c.Found, true
	}
	return "", "", false
}

// listsSeenFrom returns the history of the notes, and of each task that is seen from a scope.
func (s *Service) listsSeenFrom(here scope.Scope) []history.List {
	lists := []history.List{here.History(), history.OfNotes(here.User)}
	for _, task := range s.tasksRead(here) {
		lists = append(lists, here.In(task).History())
	}
	return lists
}

// SeenHistory returns the changes to all that a scope sees, newest first. It leaves out what cannot be read.
func (s *Service) SeenHistory(ctx context.Context, here scope.Scope) []history.Record {
	records, _ := s.history.Read(ctx, s.listsSeenFrom(here)...)
	return records
}

// HistoryStamp changes whenever SeenHistory does, and is cheap.
func (s *Service) HistoryStamp(ctx context.Context, here scope.Scope) uint32 {
	stamp, _ := s.history.Stamp(ctx, s.listsSeenFrom(here)...)
	return stamp
}

// Deletions returns the change that deleted each task which can still be restored. It is for the owner alone.
func (s *Service) Deletions(ctx context.Context, c scope.Caller) (found []history.Record, err error) {
	ids, idsErr := s.TaskIDs(ctx, c)
	lists, listsErr := s.history.Lists(ctx)
	if err := cmp.Or(c.MustOwn(), idsErr, listsErr); err != nil {
		return nil, err
	}
	for _, list := range lists {
		name, isTasks := list.Task()
		if task, _ := vault.SplitName(name); !isTasks || slices.Contains(ids, task) ||
			vault.NameOf(task, s.user(c)) != name {
			continue
		}
		records, _ := s.history.Read(ctx, list) // What cannot be read cannot be restored.
		at := slices.IndexFunc(records, func(r history.Record) bool { return r.Action != history.Purged })
		if at >= 0 && records[at].Action == "clear" && !records[at].Vault.After.Exists {
			found = append(found, records[at])
		}
	}
	return found, nil
}
