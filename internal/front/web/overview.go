package web

import (
	"context"
	"slices"
	"strings"

	"mcp-memory/internal/agent/block"
	"mcp-memory/internal/agent/toolcall"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/match/shell"
	"mcp-memory/internal/sync/syncer"
	"mcp-memory/internal/upkeep/review"
)

// overview says how a task is set up, and what memory has done there.
func (a api) overview(ctx context.Context, r request) (fields, error) {
	here := r.here
	status, syncErr := a.memory.Sync.Status(ctx)
	// The page is about one task.
	status.Tasks = slices.DeleteFunc(status.Tasks, func(t syncer.Task) bool { return t.ID != here.Task.ID })
	var conflicts []fields
	for _, f := range review.Conflicts(here) {
		conflicts = append(conflicts, a.finding(f))
	}
	return fields{
		"mode": here.Mode, "reads": here.TasksRead(), "unloaded": unloadedAt(here), "stats": a.memory.Stats(ctx, here),
		"sync": status, "syncProblems": problemsOf(syncErr), "conflicts": first(conflicts, maxListed),
	}, nil
}

// rules lists the rules and the patterns. With a Query, it also tries that command against them.
func (a api) rules(ctx context.Context, r request) (_ fields, err error) {
	guides, size := block.Guides(ctx, a.memory.Service, r.here)
	settings := a.memory.Settings()
	reply := fields{
		"guides": guides, "used": size, "limit": settings.RuleCharLimit,
		"holds": settings.HoldActions, "mode": r.here.Mode, "unloaded": unloadedAt(r.here),
	}
	if strings.TrimSpace(r.Query) == "" {
		return reply, nil
	}
	if err := guard.Length("query", r.Query, guard.MaxContent); err != nil {
		return nil, err
	}
	call := toolcall.Call{Line: r.Query}
	if r.Windows {
		call.Dialect = shell.Windows
	}
	reply["trial"], err = a.memory.Agent.Try(ctx, r.here, call)
	return reply, err
}
