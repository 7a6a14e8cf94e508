package service

import (
	"slices"

	"mcp-memory/internal/checkout"
	"mcp-memory/internal/view"
	"mcp-memory/vault"
)

// views returns some of a place's entries with the reasons to doubt each.
func (s *Service) views(p Place, entries ...vault.Entry) []view.Entry {
	views, now := make([]view.Entry, len(entries)), s.now()
	for i, e := range entries {
		views[i] = view.Of(e)
		views[i].IsExpired, views[i].Newer = e.Expired(now), p.Visible.Newer(e.Key, now)
	}
	if slices.ContainsFunc(entries, func(e vault.Entry) bool { return len(e.Files) > 0 }) {
		p.inCheckout(func(files *checkout.Checkout) {
			for i, e := range entries {
				views[i].Gone, views[i].Moved = files.Gone(e), files.Moved(e)
			}
		})
	}
	return views
}

func entriesOf(hits []vault.Hit) []vault.Entry {
	entries := make([]vault.Entry, len(hits))
	for i, h := range hits {
		entries[i] = h.Entry
	}
	return entries
}
