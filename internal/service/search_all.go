package service

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service/view"
	"mcp-memory/vault"
)

// FoundAnywhere is the outcome of [Service.SearchAll].
type FoundAnywhere struct {
	// Views name their tasks. Excerpts has the part of each that matched.
	Views    []view.Entry
	Excerpts []string
	// Hits counts all matches, and Searched all entries.
	Hits, Searched int
	// Unreadable has the failures of the vaults that were left out.
	Unreadable error
}

// SearchAll is Search in every task at once, by keywords. It is for the owner alone.
func (s *Service) SearchAll(ctx context.Context, c scope.Caller, query string, limit int) (f FoundAnywhere, err error) {
	if err := errors.Join(c.MustOwn(), guard.Length("query", query, guard.MaxQuery)); err != nil {
		return f, err
	}
	ids, err := s.TaskIDs(ctx, c)
	if err != nil {
		return f, err
	}
	here, _ := s.Resolve(ctx, c) // The search needs no task of its own.
	if here.FolderTask != "" && !slices.Contains(ids, here.FolderTask) {
		ids = append(ids, here.FolderTask) // It may have only shared facts.
	}
	// One index ranks them all, since a word's weight in a small vault says little. There an
	// entry's ID starts with its task's.
	var all []vault.Entry
	scopes := map[string]scope.Scope{}
	for _, id := range ids {
		home, err := s.loadHome(ctx, here.In(id))
		if err != nil {
			f.Unreadable = errors.Join(f.Unreadable, err)
			continue
		}
		scopes[id] = home
		for e := range scopes[id].Visible.All() {
			e.ID = id + "/" + e.ID
			all = append(all, e)
		}
	}
	hits := vault.Of(all).Search(vault.Query{Text: query, Limit: math.MaxInt})
	f.Views, f.Hits, f.Searched = []view.Entry{}, len(hits), len(all)
	for _, hit := range hits[:min(len(hits), max(limit, 0))] {
		var task string
		task, hit.Entry.ID, _ = strings.Cut(hit.Entry.ID, "/")
		shown := s.Views(ctx, scopes[task], hit.Entry)[0]
		shown.Task = task
		f.Views, f.Excerpts = append(f.Views, shown.Scored(hit.Score)), append(f.Excerpts, hit.Excerpt)
	}
	return f, nil
}
