package doctor

import (
	"context"
	"errors"
	"fmt"
	"math"

	"mcp-memory/budget"
	"mcp-memory/internal/app"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service"
	"mcp-memory/vault"
)

// nearlyFull is the percentage of a budget at which a warning starts.
const nearlyFull = 90

func checkVaults(ctx context.Context, memory *app.App, c scope.Caller) (found []Finding) {
	tasks, err := memory.Tasks(ctx, c)
	if err != nil {
		return []Finding{problem(Fault, "vaults", err, "check that storageRoot is a folder that you may read")}
	}
	entries, limit := 0, memory.Settings().MaxEntries
	for _, t := range tasks {
		entries += t.Count
		if t.Err == nil {
			found = append(found, checkEntries(ctx, memory, c.In(t.ID))...)
		}
		switch _, stray := errors.AsType[*vault.StrayError](t.Err); {
		case stray:
			found = append(found, problem(Warning, "vaults", t.Err, ""))
		case t.Err != nil:
			found = append(found, problem(Fault, "vaults", t.Err, mendFile))
		case 100*t.Count >= nearlyFull*limit:
			found = append(found, Finding{Warning, "vaults",
				fmt.Sprintf("%s has %s, and past %s new ones evict old ones", t.ID, text.Entries(t.Count),
					text.Number(limit)),
				"raise maxEntries, or pin what must stay"})
		}
	}
	return append(found, Finding{
		OK, "vaults", fmt.Sprintf("%s listed, with %s", text.Number(len(tasks)), text.Entries(entries)), "",
	})
}

// checkEntries finds what a write would refuse today, but an editor or an earlier version has put into a vault.
func checkEntries(ctx context.Context, memory *app.App, c scope.Caller) (found []Finding) {
	here, err := memory.Locate(ctx, c)
	v := here.Own
	if err != nil {
		return nil // It has just been listed, and the next run reports what has become of it.
	}
	if err := guard.Check("it", v.Title(), math.MaxInt); err != nil {
		found = append(found, flawed("vaults", "the title of task "+v.ID(), err))
	}
	for e := range v.All() {
		if err := e.Check(); err != nil {
			found = append(found,
				flawed("vaults", fmt.Sprintf("the entry %q of task %s", quote.Key(e.Key), v.ID()), err))
		}
	}
	return found
}

func flawed(subject, where string, err error) Finding {
	f := problem(Warning, subject, fmt.Errorf("%s: %w", where, err), "")
	if guard.IsSecret(err) {
		f.Fix = "models see it masked; erase every copy with `mcp-memory purge - --yes`, which reads it from stdin, " +
			"and replace it"
	}
	return f
}

func checkNotes(ctx context.Context, memory *app.App, c scope.Caller) (found []Finding) {
	for _, stray := range memory.NotesStrays(ctx, c) {
		found = append(found, problem(Warning, "notes", stray, ""))
	}
	for _, target := range budget.Targets() {
		flaws, _ := memory.NotesFlaws(ctx, c, target) // Loading the notes says why they cannot be read.
		for _, flaw := range flaws {
			found = append(found,
				flawed(target.FileName(), fmt.Sprintf("line %d of %s", flaw.Line, flaw.Location), flaw.Err))
		}
		switch notes, err := memory.Notes(ctx, c, target); {
		case service.NotesUnavailable(err):
			return []Finding{problem(Warning, "notes", err, "")}
		case err != nil:
			found = append(found, problem(Fault, target.FileName(), err, mendFile))
		case len(flaws) > 0:
		case 100*notes.Used() >= nearlyFull*notes.Limit:
			found = append(found, Finding{Warning, target.FileName(), "nearly full: " + notes.Usage(),
				fmt.Sprintf("merge entries with the prompt consolidate_memory, or raise %sCharLimit", target)})
		default:
			found = append(found, Finding{OK, target.FileName(), notes.Usage(), ""})
		}
	}
	return found
}
