package web

import (
	"context"

	"mcp-memory/internal/service/view"
	"mcp-memory/internal/upkeep/review"
	"mcp-memory/vault"
)

func (a api) review(ctx context.Context, r request) (fields, error) {
	all := review.Findings(ctx, a.memory.Service, r.here)
	var findings []fields
	for _, f := range first(all, r.Limit) {
		findings = append(findings, a.finding(r.here.Task.ID, f))
	}
	kinds := map[review.Kind]int{}
	for _, f := range all {
		kinds[f.Kind]++
	}
	return fields{
		"findings": findings, "total": len(all), "kinds": kinds, "unloaded": unloadedAt(r.here),
		"noProject": !r.here.InOwnProject() && r.here.Task.ID != vault.Everywhere,
	}, nil
}

func (a api) finding(task string, f review.Finding) fields {
	entries := make([]view.Entry, len(f.Entries))
	for i, e := range f.Entries {
		entries[i] = view.Of(e)
		entries[i].IsExpired = e.Expired(a.memory.Now())
	}
	return fields{"task": task, "kind": f.Kind, "paths": f.Paths, "entries": entries}
}
