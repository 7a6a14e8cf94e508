package service

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service/view"
	"mcp-memory/vault"
)

// Found is the outcome of [Service.Search].
type Found struct {
	Vault *vault.Vault
	Hits  []vault.Hit
	// Views has the entry of each hit.
	Views []view.Entry
	// Notice says why hits may be missing: the task is not the one that was meant, or
	// search by meaning has failed.
	Notice string
}

// Search returns up to limit entries of the caller's vault, best first.
func (s *Service) Search(ctx context.Context, here scope.Scope, query string, limit int) (Found, error) {
	f, err := s.find(ctx, here, query, limit)
	if err == nil {
		f.Views = s.Views(ctx, here, vault.EntriesOf(f.Hits)...)
	}
	return f, err
}

// An Order is one in which a person browses. The zero Order is that of a search.
type Order string

// The other orders. The last two have the most and the least used first.
const (
	Newest    Order = "newest"
	Oldest    Order = "oldest"
	MostUsed  Order = "most-used"
	LeastUsed Order = "least-used"
)

// Browse returns all hits in some order, and the views of the first few, with their use. Without a query, those are the
// entries of the task itself.
func (s *Service) Browse(ctx context.Context, here scope.Scope, query string, order Order, limit int) (Found, error) {
	f, err := s.find(ctx, here, query, math.MaxInt)
	if err != nil {
		return f, err
	}
	if strings.TrimSpace(query) == "" {
		f.Hits = slices.DeleteFunc(f.Hits, func(hit vault.Hit) bool { return !here.IsHome(hit.Entry) })
	}
	uses := s.Counts(ctx, here).Uses
	rank := map[Order]func(vault.Entry) int64{
		Newest:    func(e vault.Entry) int64 { return -e.UpdatedAt },
		Oldest:    func(e vault.Entry) int64 { return e.UpdatedAt },
		MostUsed:  func(e vault.Entry) int64 { return -int64(uses[e.ID].Count) },
		LeastUsed: func(e vault.Entry) int64 { return int64(uses[e.ID].Count) },
	}[order]
	if rank != nil {
		slices.SortStableFunc(f.Hits, func(a, b vault.Hit) int { return cmp.Compare(rank(a.Entry), rank(b.Entry)) })
	}
	f.Views = s.Views(ctx, here, vault.EntriesOf(f.Hits[:min(len(f.Hits), max(limit, 0))])...)
	for i, e := range f.Views {
		f.Views[i].Used, f.Views[i].UsedAt = new(uses[e.ID].Count), new(uses[e.ID].At)
	}
	return f, nil
}

// List returns all entries of the caller's vault, pinned and then newest, with their use.
func (s *Service) List(ctx context.Context, here scope.Scope) (Found, error) {
	return s.Browse(ctx, here, "", "", math.MaxInt)
}

// find is Search without the views.
func (s *Service) find(ctx context.Context, here scope.Scope, query string, limit int) (f Found, err error) {
	if err := guard.Length("query", query, guard.MaxQuery); err != nil {
		return f, err
	}
	if f.Vault = here.Visible; !f.Vault.Exists() {
		f.Notice = s.NameHint(ctx, here.Caller, f.Vault.ID())
	}
	q := vault.Query{Text: query, Limit: limit}
	if s.vectors != nil && strings.TrimSpace(query) != "" && f.Vault.Len() > 0 {
		var missing int
		switch q.Closeness, missing, err = s.vectors.Closeness(ctx, f.Vault, query); {
		case err != nil:
			f.Notice = fmt.Sprintf("Keyword results only: %v.", err)
		case missing > 0:
			f.Notice = fmt.Sprintf(
				"Keyword results only for %s that the embeddings endpoint has refused or has yet to process.",
				text.Entries(missing))
		}
	}
	f.Hits = f.Vault.Search(q)
	return f, nil
}

// Index gets vectors for all entries of the caller's vault that lack one, and
// reports each batch. It counts the entries.
func (s *Service) Index(ctx context.Context, c scope.Caller, progress func(done, total int)) (int, error) {
	if s.vectors == nil {
		return 0, advice.Errorf("there is no endpoint to get vectors from").
			Fix("set embeddingsUrl and embeddingsModel in %s", s.settings.File())
	}
	here, err := s.Locate(ctx, c)
	if err != nil {
		return 0, err
	}
	return here.Visible.Len(), s.vectors.Fill(ctx, here.Visible, progress)
}

// CheckEmbeddings asks the embeddings endpoint for one vector, and returns its size.
func (s *Service) CheckEmbeddings(ctx context.Context) (dimensions int, err error) {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	return s.vectors.Check(ctx)
}
