package web

import (
	"context"
	"slices"

	"mcp-memory/internal/sync/syncer"
	"mcp-memory/internal/upkeep/review"
	"mcp-memory/vault"
)

// overview says how a task is set up, and what memory has done there.
func (a api) overview(ctx context.Context, r request) (fields, error) {
	here := r.here
	status, syncErr := a.memory.Sync.Status(ctx)
	// The page is about one task.
	status.Tasks = slices.DeleteFunc(status.Tasks, func(t syncer.Task) bool { return t.ID != here.Task.ID })
	var conflicts []fields
	for _, task := range slices.Compact([]string{here.Task.ID, vault.Everywhere}) {
		if there, err := a.memory.Locate(ctx, r.caller.In(task)); err == nil {
			for _, f := range review.Conflicts(there) {
				conflicts = append(conflicts, a.finding(task, f))
			}
		}
	}
	return fields{
		"mode": here.Mode, "reads": here.TasksRead(), "unloaded": unloadedAt(here), "stats": a.memory.Stats(ctx, here),
		"sync": status, "syncProblems": problemsOf(syncErr), "conflicts": first(conflicts, maxListed),
	}, nil
}
