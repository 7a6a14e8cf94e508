package syncer

import (
	"context"
	"slices"

	"mcp-memory/internal/service/history"
	"mcp-memory/internal/sync/merge"
)

// A store is this machine's side of a collection: a vault or a notes file.
type store interface {
	merge.Kind
	// path is that of its file.
	path() string
	// accept returns a value that has arrived in the form that the store would give it, or says why it cannot be
	// stored.
	accept(key string, value merge.Value) (merge.Value, error)
	// update locks the store, and lets a function say what to write. The function gets the store's content, with its
	// changes since a position, and the position at which it is now. Update returns the one after the writes.
	update(ctx context.Context, since position, fn mergeFunc) (position, error)
}

type mergeFunc func(content merge.Store, now position) (writes map[string]merge.Value, _ error)

// A position is a moment in a store's history.
type position struct {
	// File is the store's. A replica whose collection has moved to another starts afresh.
	File string `json:"file"`
	// Record is the ID of the last change on record. UpdatedAt is what the vault's file says of itself, which an edit
	// by hand leaves as it is. For notes it is the file's time.
	Record    string `json:"record,omitempty"`
	UpdatedAt int64  `json:"updatedAt,omitzero"`
}

// recordsSince returns those after a position, oldest first, and the ID of the last of all.
func recordsSince(p position, newestFirst []history.Record) (since []history.Record, last string) {
	for _, r := range newestFirst {
		if r.ID == p.Record || p.File == "" {
			break
		}
		since = append(since, r)
	}
	slices.Reverse(since)
	if len(newestFirst) > 0 {
		last = newestFirst[0].ID
	}
	return since, last
}
