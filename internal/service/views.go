package service

import (
	"context"
	"slices"

	"mcp-memory/internal/checkout"
	"mcp-memory/internal/guard"
	"mcp-memory/internal/view"
	"mcp-memory/vault"
)

// Views returns some entries of a vault with the reasons to doubt each, as the caller's own
// checkout gives them.
func (s *Service) Views(ctx context.Context, c Caller, v *vault.Vault, entries ...vault.Entry) []view.Entry {
	views, now := make([]view.Entry, len(entries)), s.now()
	for i, e := range entries {
		views[i] = view.Of(e)
		views[i].IsExpired, views[i].Newer = e.Expired(now), v.Newer(e.Key, now)
	}
	if slices.ContainsFunc(entries, func(e vault.Entry) bool { return len(e.Files) > 0 }) {
		s.inCheckout(ctx, c, v.ID(), func(files *checkout.Checkout) {
			for i, e := range entries {
				views[i].Gone = files.Gone(e)
			}
		})
	}
	return views
}

// inCheckout runs fn if the caller has a copy of the task's project.
func (s *Service) inCheckout(ctx context.Context, c Caller, task string, fn func(*checkout.Checkout)) {
	tree, ok := s.scope.Worktree(ctx, c.Request)
	if !ok || !s.scope.Belongs(ctx, tree, task) {
		return
	}
	// A folder that cannot be opened says nothing about its files.
	if files, err := checkout.Open(tree.Top, tree.Folder); err == nil {
		defer files.Close()
		fn(files)
	}
}

// noteFiles returns nil if the caller has no copy of the task's project.
func (s *Service) noteFiles(ctx context.Context, c Caller, task, content string) (noted *vault.Noted) {
	if guard.Length("content", content, guard.MaxContent) == nil {
		s.inCheckout(ctx, c, task, func(files *checkout.Checkout) { noted = new(files.Note(content)) })
	}
	return noted
}

func entriesOf(hits []vault.Hit) []vault.Entry {
	entries := make([]vault.Entry, len(hits))
	for i, h := range hits {
		entries[i] = h.Entry
	}
	return entries
}
