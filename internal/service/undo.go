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
func (s *Service) History(ctx context.Context, c Caller) ([]history.Record, error) {
	_, records, err := s.historyOf(ctx, c)
	return records, err
}

// historyOf also returns the caller's address, which has no task where there are only the notes.
func (s *Service) historyOf(ctx context.Context, c Caller) (Address, []history.Record, error) {
	var lists []history.List
	a, err := s.Resolve(ctx, c)
	switch {
	case err == nil:
		lists = append(lists, a.history())
	case !errors.Is(err, scope.ErrNoTask):
		return a, nil, err
	}
	if c.Grant.AllowsNotes() {
		lists = append(lists, history.OfNotes(s.user(c)))
		if a.Task.ID != vault.Everywhere {
			lists = append(lists, a.in(vault.Everywhere).history())
		}
	}
	records, err := s.history.Read(ctx, lists...)
	return a, records, err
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
func (s *Service) Undo(ctx context.Context, c Caller, id string) (u Undone, err error) {
	if err := c.mayWrite(); err != nil {
		return u, err
	}
	a, records, err := s.historyOf(ctx, c)
	if err != nil {
		return u, err
	}
	if u.Record, err = undoable(records, id); err != nil {
		return u, err
	}
	if id == "" && s.changedUnrecorded(ctx, a, records, u.Time) {
		return u, advice.New("the latest change to this task is not on record",
			"to take back an older one, give its ID from `mcp-memory history`")
	}
	list := s.listOf(c, u.Record)
	err = s.history.Hold(ctx, list, func(ctx context.Context) error {
		// A purge may have come in between, and what it erased must not return.
		records, err := s.history.Read(ctx, list)
		if err != nil {
			return err
		}
		if u.Record, err = undoable(records, u.ID); err != nil {
			return err
		}
		u.Kept, err = s.revert(ctx, a, u.Record)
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
func (s *Service) changedUnrecorded(ctx context.Context, a Address, records []history.Record, after time.Time) bool {
	v, err := s.vaults.Load(ctx, a.name())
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

func (s *Service) revert(ctx context.Context, a Address, r history.Record) (kept []string, err error) {
	undo := history.Record{Action: "undo", Undoes: r.ID, Target: r.Target, Checkout: r.Checkout}
	if r.Task == "" {
		_, err = s.updateNotes(ctx, a, undo, func(notes *budget.Notes) error {
			conflicts, err := notes.RevertUnchanged(r.Notes)
			for _, conflict := range conflicts {
				kept = append(kept, noteName(conflict.Expected))
			}
			return err
		})
		return kept, err
	}
	_, err = s.updateVault(ctx, a.in(r.Task), undo, func(v *vault.Vault, now time.Time) error {
		conflicts, err := v.RevertUnchanged(r.Vault, now)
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

// HistoryStamp changes whenever the caller's history does.
func (s *Service) HistoryStamp(ctx context.Context, c Caller) (uint32, error) {
	a, _ := s.Resolve(ctx, c) // Without one there are still the notes.
	return s.history.Stamp(ctx, a.history(), a.in(vault.Everywhere).history(), history.OfNotes(s.user(c)))
}

// Deletions returns the change that deleted each task which can still be restored. It is for the owner alone.
func (s *Service) Deletions(ctx context.Context, c Caller) (found []history.Record, err error) {
	ids, idsErr := s.TaskIDs(ctx, c)
	lists, listsErr := s.history.Lists(ctx)
	if err := cmp.Or(c.mustOwn(), idsErr, listsErr); err != nil {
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
