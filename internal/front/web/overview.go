package web

import (
	"context"
	"slices"
	"strings"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/match/shell"
	"mcp-memory/internal/service"
	"mcp-memory/internal/sync/syncer"
)

// overview says how a task is set up, and what memory has done there.
func (a api) overview(ctx context.Context, r request) (fields, error) {
	p := r.place
	status, syncErr := syncer.New(a.memory).Status(ctx)
	// The page is about one task.
	status.Tasks = slices.DeleteFunc(status.Tasks, func(t syncer.Task) bool { return t.ID != p.Task.ID })
	var conflicts []fields
	for _, f := range a.memory.Conflicts(p) {
		conflicts = append(conflicts, a.finding(p, f))
	}
	return fields{
		"mode": p.Mode, "reads": p.TasksRead(), "unloaded": unloadedAt(p), "stats": a.memory.Stats(ctx, p),
		"sync": status, "syncProblems": problemsOf(syncErr), "conflicts": first(conflicts, maxListed),
	}, nil
}

// rules lists the rules and the patterns. With a Query, it also tries that command against them.
func (a api) rules(ctx context.Context, r request) (_ fields, err error) {
	rules, others := a.memory.Guidance(ctx, r.place)
	settings := a.memory.Settings()
	reply := fields{
		"rules": rules, "others": others, "used": a.memory.RulesSize(r.place.Visible), "limit": settings.RuleCharLimit,
		"holds": settings.HoldActions, "mode": r.place.Mode, "unloaded": unloadedAt(r.place),
	}
	if strings.TrimSpace(r.Query) == "" {
		return reply, nil
	}
	if err := guard.Length("query", r.Query, guard.MaxContent); err != nil {
		return nil, err
	}
	action := service.Action{Command: r.Query, Dialect: shell.Bash}
	if r.Windows {
		action.Dialect = shell.Windows
	}
	reply["held"], err = a.memory.Try(ctx, r.place, action)
	return reply, err
}
