package service

import (
	"cmp"
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/checkout"
	"mcp-memory/internal/service/view"
	"mcp-memory/vault"
)

// maxTargets is how many of a patch's or a command's files count.
const maxTargets = 8

// inProject returns the paths of some files from the top of the checkout, and leaves out those outside it.
// Without a checkout they stay as they are given.
func (a Address) inProject(files []string) (names []string) {
	for _, file := range files[:min(len(files), maxTargets)] {
		name, inside := strings.ReplaceAll(file, `\`, "/"), true
		if a.Checkout != nil {
			name, inside = a.Checkout.Inside(filepath.FromSlash(name))
		}
		if inside {
			names = append(names, name)
		}
	}
	return names
}

// fromOwners returns the offers for those of some files that belong to other tasks. It never fails: a vault that
// cannot be read offers nothing.
func (s *Service) fromOwners(ctx context.Context, a Address, files []string) (offered []view.Entry) {
	for _, file := range files[:min(len(files), maxTargets)] {
		if a.Checkout != nil && !filepath.IsAbs(file) {
			file = filepath.Join(a.Checkout.Folder, file)
		}
		for _, owner := range s.ownersOf(ctx, a, file) {
			place, err := s.placeOf(ctx, a, owner)
			shown, shownErr := s.shownTo(ctx, a)
			if err == nil && shownErr == nil && len(offered) < maxOffered {
				m := offerer{s, place, shown}
				offered = append(offered, m.present(ctx, m.naming([]string{owner.Name}, anyEntry))...)
			}
		}
	}
	return offered
}

// naming returns those entries that count and that name some files, or a small folder that holds one:
// the most exactly, and then the newest, first.
func (m offerer) naming(names []string, counts func(vault.Entry) bool) (hits []vault.Hit) {
	if len(names) == 0 {
		return nil
	}
	// Without a checkout, folders are judged by their depth.
	var files *checkout.Checkout
	if tree := m.place.Checkout; tree != nil {
		if files, _ = checkout.Open(tree.Top, tree.Folder); files != nil {
			defer files.Close()
		}
	}
	now := m.now()
	for _, name := range names {
		target := checkout.NewTarget(name, files)
		for e := range m.place.Visible.All() {
			if strength := target.NamedBy(e); strength > 0 && e.Offerable(now) && !m.hasHadItsTurn(e) && counts(e) {
				hits = append(hits, vault.Hit{Entry: e, Score: float64(strength)})
			}
		}
	}
	slices.SortStableFunc(hits, func(a, b vault.Hit) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.Entry.UpdatedAt, a.Entry.UpdatedAt))
	})
	hits = hits[:min(len(hits), len(names)*(maxOffered+len(m.shown.InBlock)))]
	hits = firstOffered(m.notInBlock(hits))
	for i, hit := range hits {
		switch e := hit.Entry; {
		case len(e.Paths) == 0:
			hits[i] = e.HitFor(path.Base(names[0]), hit.Score)
		case text.Len(e.Content) <= maxScoped:
			hits[i].Excerpt = e.Content
		default:
			hits[i].Excerpt = strings.TrimSuffix(e.InShort(), text.Ellipsis) + " " + text.Ellipsis
		}
	}
	return hits
}

// maxScoped is the length up to which an entry with paths is offered whole. All of it applies to the file, so a
// part would mislead.
const maxScoped = 1500

// hasHadItsTurn reports whether an entry with paths has been offered. It then makes room for the next, since
// each was meant to be seen. Entries that merely name a file do not, so a file gets only its best few.
func (m offerer) hasHadItsTurn(e vault.Entry) bool {
	return len(e.Paths) > 0 && slices.Contains(m.shown.Recalled, mark(m.place.Task.ID, e))
}
