package service

import (
	"context"
	"slices"

	"mcp-memory/internal/project/checkout"
	"mcp-memory/internal/service/view"
	"mcp-memory/vault"
)

// views returns some of a place's entries with the reasons to doubt each.
func (s *Service) views(ctx context.Context, p Place, entries ...vault.Entry) []view.Entry {
	views, now, locator := make([]view.Entry, len(entries)), s.now(), p.locator()
	for i, e := range entries {
		views[i] = view.Of(e)
		from := p.Visible.From(e.Key)
		locator.mark(ctx, &views[i])
		// What is said in one task, or on one branch, does not outdate what is said in another.
		views[i].Newer = slices.DeleteFunc(slices.Clone(p.Visible.Newer(e.Key, now)), func(key string) bool {
			newer, _ := p.Visible.Get(key)
			return p.Visible.From(key) != from || views[i].On != "" && newer.Branch != e.Branch
		})
		views[i].From, views[i].IsExpired = from, e.Expired(now)
	}
	if slices.ContainsFunc(entries, func(e vault.Entry) bool { return len(e.Files) > 0 }) {
		p.inCheckout(func(files *checkout.Checkout) {
			for i, e := range entries {
				if views[i].From == "" {
					views[i].Gone, views[i].Moved = files.Gone(e), files.Moved(e)
				}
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
