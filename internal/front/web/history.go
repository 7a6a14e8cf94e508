package web

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"mcp-memory/internal/service/history"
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
			"client": c.Client, "session": c.Session, "token": c.Token,
			"edits": first(c.Vault.Edits, maxListed), "notes": c.Notes, "omitted": max(len(c.Vault.Edits)-maxListed, 0),
		}
		if before, after := c.Vault.Before, c.Vault.After; before.Title != after.Title && after.Exists {
			change["title"] = fields{"before": before.Title, "after": after.Title}
		}
		changes = append(changes, change)
	}
	return fields{"changes": changes, "total": len(records)}, err
}

// narrowed keeps the edits of the entries that have ever had a key or, if none has, a key with that in it. It also
// keeps the purges, since any of them may have taken such an entry's latest edits.
func narrowed(records []history.Record, key string) []history.Record {
	edited := func(e vault.Edit) *vault.Entry { return cmp.Or(e.After, e.Before, &vault.Entry{}) }
	ids, inPart := map[string]bool{}, map[string]bool{}
	for _, r := range records {
		for _, e := range r.Vault.Edits {
			if entry := edited(e); entry.Key == key {
				ids[entry.ID] = true
			} else if strings.Contains(strings.ToLower(entry.Key), strings.ToLower(key)) {
				inPart[entry.ID] = true
			}
		}
	}
	if len(ids) == 0 {
		ids = inPart
	}
	for i, r := range records {
		records[i].Vault.Edits = slices.DeleteFunc(r.Vault.Edits, func(e vault.Edit) bool { return !ids[edited(e).ID] })
	}
	return slices.DeleteFunc(records, func(r history.Record) bool {
		return len(r.Vault.Edits) == 0 && (r.Action != history.Purged || r.Task == "")
	})
}

// lastClearing describes the change that has emptied a task, if nothing has been stored there since.
func (a api) lastClearing(ctx context.Context, r request) fields {
	records, _ := a.memory.History(ctx, r.caller) // What cannot be read cannot be undone.
	for _, c := range records {
		if c.Task != r.here.Task.ID || c.Undone || c.Undoes != "" || len(c.Vault.Edits) == 0 {
			continue
		}
		if c.Action == "clear" {
			return fields{"id": c.ID, "count": len(c.Vault.Edits), "time": c.Time}
		}
		break
	}
	return nil
}
