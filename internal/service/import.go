package service

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"mcp-memory/budget"
	"mcp-memory/internal/advice"
	"mcp-memory/internal/history"
	"mcp-memory/internal/transfer"
	"mcp-memory/vault"
)

// Imported says what became of the entries for one vault or notes file.
type Imported struct {
	Into         string `json:"into"`
	vault.Merged `json:",embed"`
}

// Import adds a file's content to memory, as one change to each vault and notes file.
// A dry run only says what would happen. It is for the owner alone.
func (s *Service) Import(ctx context.Context, c Caller, content transfer.Content, dryRun bool) ([]Imported, error) {
	if err := c.mustOwn(); err != nil {
		return nil, err
	}
	// The dry run comes first in any case, to find what would stop it halfway.
	report, err := s.importAll(ctx, c, content, true)
	if err != nil || dryRun {
		return report, err
	}
	if report, err = s.importAll(ctx, c, content, false); err != nil && len(report) > 0 {
		err = advice.Errorf("%w: %w", errPartial, err).Fix("run the import again to finish it")
	}
	return report, err
}

func (s *Service) importAll(ctx context.Context, c Caller, content transfer.Content, dryRun bool) ([]Imported, error) {
	sources := map[string]vault.Source{}
	for _, task := range content.Tasks {
		label := task.Label
		if c.Task != "" && !content.Whole {
			label = c.Task
		}
		into, err := s.Resolve(ctx, c.In(label))
		if err != nil {
			return nil, err
		}
		if label != task.Label {
			task.Title = ""
		}
		task.Entries = slices.Concat(sources[into.ID].Entries, task.Entries)
		sources[into.ID] = task.Source
	}
	report := []Imported{}
	for _, id := range slices.Sorted(maps.Keys(sources)) {
		merged, err := s.importTask(ctx, c.In(id), sources[id], dryRun)
		if err != nil {
			return report, err
		}
		report = append(report, Imported{"task " + id, merged})
	}
	for _, notes := range content.Notes {
		into, caller := notes.Target.FileName(), c
		if notes.User != "" {
			into, caller = into+" of "+notes.User, c.as(notes.User)
		}
		merged, err := s.importNotes(ctx, caller, notes, content.Whole, dryRun)
		if err != nil {
			return report, err
		}
		report = append(report, Imported{into, merged})
	}
	return report, nil
}

func (s *Service) importTask(
	ctx context.Context, c Caller, src vault.Source, dryRun bool,
) (merged vault.Merged, err error) {
	v, err := s.Vault(ctx, c)
	switch {
	case err != nil:
		return merged, err
	case dryRun:
		return v.PlanMerge(src, s.limit()), nil
	}
	_, err = s.updateVault(ctx, c, history.Record{Action: "import"}, func(v *vault.Vault, now time.Time) error {
		merged = v.Merge(src, now, s.limit())
		return nil
	})
	return merged, err
}

func (s *Service) importNotes(
	ctx context.Context, c Caller, src transfer.Notes, whole, dryRun bool,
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
	notes, err := s.Notes(ctx, c, src.Target)
	switch {
	case errors.Is(err, ErrNoUser):
		return merged, fmt.Errorf("the file has notes, and %w", err)
	case err != nil:
		return merged, err
	case dryRun:
		err = merge(&notes)
	default:
		_, err = s.updateNotes(ctx, c, history.Record{Action: "import", Target: src.Target}, merge)
	}
	return merged, err
}
