package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"mcp-memory/budget"
	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/service/history"
	"mcp-memory/internal/upkeep/transfer"
	"mcp-memory/vault"
)

// Imported says what became of the entries for one vault or notes file.
type Imported struct {
	Into         string `json:"into"`
	vault.Merged `json:",embed"`
	// Elsewhere is the task's ID, if that is not the one of the caller's folder.
	Elsewhere string `json:"elsewhere,omitempty"`
}

// Import adds a file's content to memory, as one change to each vault and notes file.
// A dry run only says what would happen. It is for the owner alone.
func (s *Service) Import(ctx context.Context, c Caller, content transfer.Content, dryRun bool) ([]Imported, error) {
	if err := c.mustOwn(); err != nil {
		return nil, err
	}
	a, err := s.Resolve(ctx, c)
	needsTask := slices.ContainsFunc(content.Tasks, func(t transfer.Task) bool { return t.Label == "" })
	if err != nil && (needsTask || c.Task != "") {
		return nil, err
	}
	// The dry run comes first in any case, to find what would stop it halfway.
	report, err := s.importAll(ctx, a, content, true)
	if err != nil || dryRun {
		return report, err
	}
	if report, err = s.importAll(ctx, a, content, false); err != nil && len(report) > 0 {
		err = advice.Errorf("%w: %w", errPartial, err).Fix("run the import again to finish it")
	}
	return report, err
}

func (s *Service) importAll(ctx context.Context, a Address, content transfer.Content, dryRun bool) ([]Imported, error) {
	sources := map[string]transfer.Task{}
	for _, task := range content.Tasks {
		label, id := task.Label, a.Task.ID
		if a.Caller.Task != "" && !content.Whole {
			label = a.Caller.Task
		} else if label != "" {
			var err error
			if id, err = taskID("taskId", label); err != nil {
				return nil, err
			}
		}
		if label != task.Label {
			task.Title = ""
		}
		task.Update = content.Update
		if _, err := s.notesOf(a.Caller); err != nil && id == vault.Everywhere && task.User == "" {
			return nil, fmt.Errorf("the file has the task *, which belongs to a user as the notes do, and %w", err)
		}
		name := vault.NameOf(id, cmp.Or(task.User, a.user))
		sources[name] = sources[name].Add(task)
	}
	report := []Imported{}
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		id, user := vault.SplitName(name)
		into := a.in(id)
		if content.Whole && id != a.FolderTask {
			into.Checkout, into.DefaultTask = nil, "" // A backup's tasks are not this project's.
		}
		if user != "" {
			into.user, into.Caller = user, a.Caller.as(user)
		}
		merged, err := s.importTask(ctx, into, sources[name], dryRun)
		if err != nil {
			return report, err
		}
		imported := Imported{Into: "task " + id, Merged: merged}
		if id != a.FolderTask && id != vault.Everywhere {
			imported.Elsewhere = id
		}
		report = append(report, imported)
	}
	for _, notes := range content.Notes {
		into, user := notes.Target.FileName(), a
		if notes.User != "" {
			into, user.Caller = into+" of "+notes.User, a.Caller.as(notes.User)
		}
		merged, err := s.importNotes(ctx, user, notes, content.Whole, dryRun)
		if err != nil {
			return report, err
		}
		report = append(report, Imported{Into: into, Merged: merged})
	}
	return report, nil
}

func (s *Service) importTask(
	ctx context.Context, a Address, task transfer.Task, dryRun bool,
) (merged vault.Merged, err error) {
	v, err := s.vaults.Load(ctx, a.name())
	if err != nil {
		return merged, err
	}
	var plan transfer.Plan
	if past := s.pastOf(ctx, a); dryRun {
		plan = task.Plan(v, past)
		merged = v.PlanMerge(plan.Source, s.limit())
	} else {
		a.inCheckout(task.NoteFiles)
		_, err = s.updateVault(ctx, a, history.Record{Action: importAction}, func(v *vault.Vault, now time.Time) error {
			plan = task.Plan(v, past)
			merged = v.Merge(plan.Source, now, s.limit())
			return nil
		})
	}
	merged.Skipped = append(merged.Skipped, plan.Skipped...)
	return merged, err
}

const importAction = "import"

// pastOf finds in history what earlier releases have imported, since those left no notes in the vault.
func (s *Service) pastOf(ctx context.Context, a Address) (past transfer.Past) {
	if a.Checkout != nil {
		past.Top = a.Checkout.Top
	}
	records, _ := s.history.Read(ctx, a.history()) // Without it, entries are matched as they are now.
	seen := map[string]bool{}
	for _, r := range records {
		if r.Action == "clear" && !r.Undone {
			break
		}
		if r.Action != importAction || r.Undone || len(r.Vault.ImportsAdded) > 0 {
			continue
		}
		for _, edit := range r.Vault.Edits {
			if edit.After != nil && !seen[edit.After.ID] {
				past.Imported, seen[edit.After.ID] = append(past.Imported, *edit.After), true
			}
		}
	}
	return past
}

func (s *Service) importNotes(
	ctx context.Context, a Address, src transfer.Notes, whole, dryRun bool,
) (merged vault.Merged, err error) {
	merge := func(notes *budget.Notes) error {
		// A backup comes back whole, unless someone has chosen a budget.
		if whole && s.settings.IsDefault(string(src.Target)+"-char-limit") {
			notes.Limit = math.MaxInt
		}
		merged = vault.Merged{Skipped: []vault.Skipped{}}
		for i, outcome := range notes.Merge(src.Entries) {
			switch {
			case outcome.Err != nil:
				merged.Skipped = append(merged.Skipped, vault.Skipped{
					Key: noteName(src.Entries[i]), Reason: outcome.Err.Error(),
				})
			case outcome.Present:
				merged.Present++
			default:
				merged.Added++
			}
		}
		return nil
	}
	notes, err := s.Notes(ctx, a.Caller, src.Target)
	switch {
	case errors.Is(err, ErrNoUser):
		return merged, fmt.Errorf("the file has notes, and %w", err)
	case err != nil:
		return merged, err
	case dryRun:
		err = merge(&notes)
	default:
		_, err = s.updateNotes(ctx, a, history.Record{Action: importAction, Target: src.Target}, merge)
	}
	return merged, err
}
