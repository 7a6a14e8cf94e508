package transfer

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
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service"
	"mcp-memory/internal/service/history"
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
func Import(
	ctx context.Context, memory *service.Service, c scope.Caller, content Content, dryRun bool,
) ([]Imported, error) {
	if err := c.MustOwn(); err != nil {
		return nil, err
	}
	here, err := memory.Resolve(ctx, c)
	needsTask := slices.ContainsFunc(content.Tasks, func(t Task) bool { return t.Label == "" })
	if err != nil && (needsTask || c.Task != "") {
		return nil, err
	}
	// The dry run comes first in any case, to find what would stop it halfway.
	report, err := importer{memory, content, true}.all(ctx, here)
	if err != nil || dryRun {
		return report, err
	}
	if report, err = (importer{memory, content, false}).all(ctx, here); err != nil && len(report) > 0 {
		err = advice.Errorf("%w: %w", service.ErrPartial, err).Fix("run the import again to finish it")
	}
	return report, err
}

type importer struct {
	memory  *service.Service
	content Content
	dryRun  bool
}

func (im importer) all(ctx context.Context, here scope.Scope) ([]Imported, error) {
	content, sources := im.content, map[string]Task{}
	for _, task := range content.Tasks {
		label, id := task.Label, here.Task.ID
		if here.Caller.Task != "" && !content.Whole {
			label = here.Caller.Task
		} else if label != "" {
			var err error
			if id, err = service.TaskID("taskId", label); err != nil {
				return nil, err
			}
		}
		if label != task.Label {
			task.Title = ""
		}
		task.Update = content.Update
		if id == vault.Everywhere && task.User == "" {
			if _, err := im.memory.Resolve(ctx, here.Caller.In(id)); err != nil {
				return nil, fmt.Errorf("the file has the task *, which belongs to a user as the notes do, and %w", err)
			}
		}
		name := vault.NameOf(id, cmp.Or(task.User, here.User))
		sources[name] = sources[name].Add(task)
	}
	report := []Imported{}
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		id, user := vault.SplitName(name)
		into := here.In(id)
		if content.Whole && id != here.FolderTask {
			into.Checkout, into.DefaultTask = nil, "" // A backup's tasks are not this project's.
		}
		if user != "" {
			into.User, into.Caller = user, here.Caller.As(user)
		}
		merged, err := im.task(ctx, into, sources[name])
		if err != nil {
			return report, err
		}
		imported := Imported{Into: "task " + id, Merged: merged}
		if id != here.FolderTask && id != vault.Everywhere {
			imported.Elsewhere = id
		}
		report = append(report, imported)
	}
	for _, notes := range content.Notes {
		into, user := notes.Target.FileName(), here
		if notes.User != "" {
			into, user.Caller = into+" of "+notes.User, here.Caller.As(notes.User)
		}
		merged, err := im.notes(ctx, user, notes)
		if err != nil {
			return report, err
		}
		report = append(report, Imported{Into: into, Merged: merged})
	}
	return report, nil
}

var record = history.Record{Action: "import"}

func (im importer) task(ctx context.Context, here scope.Scope, task Task) (merged vault.Merged, err error) {
	var top string
	if here.Checkout != nil {
		top = here.Checkout.Top
	}
	merge := func(v *vault.Vault, now time.Time) error {
		plan := task.plan(v, top)
		merged = v.Merge(plan.Source, now, im.memory.Limit())
		merged.Skipped = append(merged.Skipped, plan.Skipped...)
		return nil
	}
	if !im.dryRun {
		here.InCheckout(task.noteFiles)
		_, err = im.memory.UpdateVault(ctx, here, record, merge)
		return merged, err
	}
	v, err := im.memory.Vault(ctx, here)
	if err == nil {
		err = merge(v.Draft(), time.Time{})
	}
	return merged, err
}

func (im importer) notes(ctx context.Context, here scope.Scope, src Notes) (merged vault.Merged, err error) {
	merge := func(notes *budget.Notes) error {
		// A backup comes back whole, unless someone has chosen a budget.
		if im.content.Whole && im.memory.Settings().IsDefault(string(src.Target)+"-char-limit") {
			notes.Limit = math.MaxInt
		}
		merged = vault.Merged{Skipped: []vault.Skipped{}}
		for i, err := range notes.Merge(src.Entries) {
			switch {
			case errors.Is(err, budget.ErrPresent):
				merged.Present++
			case err != nil:
				name := service.NoteName(src.Entries[i])
				merged.Skipped = append(merged.Skipped, vault.Skipped{Key: name, Reason: err.Error()})
			default:
				merged.Added++
			}
		}
		return nil
	}
	notes, err := im.memory.Notes(ctx, here.Caller, src.Target)
	switch {
	case errors.Is(err, service.ErrNoUser):
		return merged, fmt.Errorf("the file has notes, and %w", err)
	case err != nil:
		return merged, err
	case im.dryRun:
		err = merge(&notes)
	default:
		_, err = im.memory.UpdateNotes(ctx, here, history.Record{Action: record.Action, Target: src.Target}, merge)
	}
	return merged, err
}
