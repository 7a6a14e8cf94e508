package service

import (
	"context"
	"errors"
	"slices"
	"strings"

	"mcp-memory/budget"
	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service/history"
)

var errNoNotes = advice.New("this token may not use the notes", "store the fact in a task's vault instead")

// NotesUnavailable reports whether an error means that the caller has no notes at
// all, as opposed to notes that cannot be read.
func NotesUnavailable(err error) bool { return errors.Is(err, errNoNotes) || errors.Is(err, ErrNoUser) }

// Notes returns one of the caller's notes files.
func (s *Service) Notes(ctx context.Context, c scope.Caller, target budget.Target) (budget.Notes, error) {
	store, err := s.notesOf(c)
	if err != nil {
		return budget.Notes{Target: target}, err
	}
	return store.Load(ctx, target)
}

// Noted is the outcome of [Service.EditNotes].
type Noted struct {
	Notes    budget.Notes
	Outcomes []budget.Outcome
	Written  bool
	// Similar has the notes that say nearly the same as one that was added.
	Similar []string
}

// EditNotes carries out all the ops, or none.
func (s *Service) EditNotes(
	ctx context.Context, c scope.Caller, target budget.Target, ops ...budget.Op,
) (Noted, error) {
	return s.editNotes(ctx, c, target, "", ops)
}

// EditSeenNote is EditNotes for an op whose OldText must still be a whole entry. If it is not,
// the conflict has what history says has become of it.
func (s *Service) EditSeenNote(ctx context.Context, c scope.Caller, target budget.Target, op budget.Op) (Noted, error) {
	noted, err := s.editNotes(ctx, c, target, op.OldText, []budget.Op{op})
	if conflict, ok := errors.AsType[*budget.ConflictError](err); ok {
		records, _ := s.history.Read(ctx, history.OfNotes(s.user(c))) // Without them, it counts as deleted.
		// History knows nothing of what an editor has done, so a note that is much like it counts too.
		if next := successorOf(op.OldText, target, records); slices.Contains(noted.Notes.Entries, next) {
			conflict.Found = next
		} else if next == "" || text.WordsOf(next).Likeness(text.WordsOf(conflict.Found)) < 0.5 {
			conflict.Found = ""
		}
	}
	return noted, err
}

func successorOf(note string, target budget.Target, newestFirst []history.Record) string {
	present := note
	for _, r := range slices.Backward(newestFirst) {
		for _, edit := range r.Notes {
			if r.Target == target && edit.Before != "" && (edit.Before == present || edit.Before == note) {
				present = edit.After
			}
		}
	}
	return present
}

func (s *Service) editNotes(
	ctx context.Context, c scope.Caller, target budget.Target, seen string, ops []budget.Op,
) (n Noted, err error) {
	apply := func(notes *budget.Notes) (err error) {
		if seen != "" {
			err = notes.Expect(seen)
		}
		if err == nil {
			n.Outcomes, err = notes.Apply(ops...)
		}
		n.Notes = *notes
		return err
	}
	here, _ := s.Resolve(ctx, c) // The notes need no task.
	n.Written, err = s.UpdateNotes(ctx, here, history.Record{Action: "notes", Target: target}, apply)
	for i, outcome := range n.Outcomes {
		if outcome.Action == budget.Add && !outcome.Duplicate {
			n.Similar = append(n.Similar, similarNotes(strings.TrimSpace(ops[i].Content), n.Notes.Entries)...)
		}
	}
	return n, err
}

func similarNotes(added string, notes []string) []string {
	const least = 0.6
	words := text.WordsOf(added)
	return slices.DeleteFunc(slices.Clone(notes), func(note string) bool {
		other := text.WordsOf(note)
		return note == added || (words.ShareIn(other)+other.ShareIn(words))/2 < least
	})
}

func (s *Service) notesOf(c scope.Caller) (*budget.Store, error) {
	if !c.Grant.AllowsNotes() {
		return nil, errNoNotes
	}
	return s.stores.Notes(s.user(c))
}

func (s *Service) user(c scope.Caller) string {
	if c.Grant != nil {
		return c.Grant.User
	}
	return s.settings.User
}

// NoteName stands for a note, which has no key.
func NoteName(entry string) string { return guard.Excerpt(text.OneLine(entry), 40) }

// NotesFlaws returns the lines of one of the caller's notes files that should not be there.
func (s *Service) NotesFlaws(ctx context.Context, c scope.Caller, target budget.Target) ([]budget.Flaw, error) {
	store, err := s.notesOf(c)
	if err != nil {
		return nil, err
	}
	return store.Flaws(ctx, target)
}

// NotesStrays describes the conflict copies beside everyone's notes, to the owner.
func (s *Service) NotesStrays(ctx context.Context, c scope.Caller) (strays []error) {
	if c.MustOwn() != nil {
		return nil
	}
	users, _ := s.stores.Users(ctx) // Loading the notes reports a folder that cannot be listed.
	for _, user := range users {
		if store, err := s.stores.Notes(user); err == nil {
			strays = append(strays, store.Strays()...)
		}
	}
	return strays
}
