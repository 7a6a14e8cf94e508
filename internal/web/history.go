package web

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"mcp-memory/internal/history"
	"mcp-memory/vault"
)

// history gives, for a Key, only the edits of that key.
func (a api) history(ctx context.Context, r request) (fields, error) {
	records, err := a.memory.History(ctx, r.caller)
	if key := strings.TrimSpace(given(r.Key)); key != "" {
		records = narrowed(records, key)
	}
	var changes []fields
	for _, c := range first(records, r.Limit) {
		change := fields{
			"id": c.ID, "time": c.Time, "action": c.Action, "taskId": c.Task, "target": c.Target, "undone": c.Undone,
			"client": c.Client, "session": c.Session, "edits": first(c.Vault.Edits, maxListed), "notes": c.Notes,
			"omitted": max(len(c.Vault.Edits)-maxListed, 0),
		}
		if before, after := c.Vault.Before, c.Vault.After; before.Title != after.Title && after.Exists {
			change["title"] = fields{"before": before.Title, "after": after.Title}
		}
		changes = append(changes, change)
	}
	return fields{"changes": changes, "total": len(records)}, err
}

// narrowed keeps the edits of the entries that have ever had a key, also under another.
func narrowed(records []history.Record, key string) []history.Record {
	edited := func(e vault.Edit) *vault.Entry { return cmp.Or(e.After, e.Before, &vault.Entry{}) }
	ids := map[string]bool{}
	for _, r := range records {
		for _, e := range r.Vault.Edits {
			if edited(e).Key == key {
				ids[edited(e).ID] = true
			}
		}
	}
	for i, r := range records {
		records[i].Vault.Edits = slices.DeleteFunc(r.Vault.Edits, func(e vault.Edit) bool { return !ids[edited(e).ID] })
	}
	return slices.DeleteFunc(records, func(r history.Record) bool { return len(r.Vault.Edits) == 0 })
}

// recorded tells whether history still has a change.
func (a api) recorded(ctx context.Context, r request) (fields, error) {
	records, err := a.memory.History(ctx, r.caller)
	return fields{"recorded": slices.ContainsFunc(records, func(c history.Record) bool { return c.ID == r.ID })}, err
}
