package web

import (
	"context"

	"golang.org/x/text/unicode/norm"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/service"
	"mcp-memory/internal/service/view"
	"mcp-memory/vault"
)

func (a api) review(ctx context.Context, r request) (fields, error) {
	all := a.memory.Review(ctx, r.place)
	var findings []fields
	for _, f := range first(all, r.Limit) {
		findings = append(findings, a.finding(r.place, f))
	}
	return fields{
		"findings": findings, "total": len(all), "unloaded": unloadedAt(r.place),
		"noProject": !r.place.InOwnProject() && r.place.Task.ID != vault.Everywhere,
	}, nil
}

func (a api) finding(p service.Place, f service.Finding) fields {
	entries := entriesOf(f, p.Visible, p.Own)
	for i, e := range entries {
		entries[i].IsExpired = e.Expired(a.memory.Now())
	}
	return fields{"kind": f.Kind, "paths": f.Paths, "entries": entries}
}

// entriesOf returns what a finding is about. Its keys are masked, and may each have two entries.
func entriesOf(f service.Finding, visible, own *vault.Vault) (entries []view.Entry) {
	for _, key := range f.Keys {
		if e, ok := visible.Get(key); ok && f.Kind != "doubled" && f.Kind != "secret" {
			entries = append(entries, view.Of(e))
			if f.Kind != "hidden" {
				continue
			}
		}
		for e := range own.All() {
			if norm.NFC.String(e.Key) == norm.NFC.String(key) || f.Kind == "secret" && guard.Redact(e.Key) == key {
				entries = append(entries, view.Of(e))
			}
		}
	}
	return entries
}
