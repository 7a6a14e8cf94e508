package agent

import (
	"cmp"
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/checkout"
	"mcp-memory/internal/project/scope"
	"mcp-memory/vault"
)

// maxFiles is how many of a patch's or a command's files count.
const maxFiles = 8

// inProject returns the paths of some files from the top of the checkout, and leaves out those outside it.
func (x *exchange) inProject(files []string) (names []string) {
	for _, file := range files[:min(len(files), maxFiles)] {
		if name, inside := x.here.InProject(file); inside {
			names = append(names, name)
		}
	}
	return names
}

// fromOwners finds the entries on those of some files that belong to other tasks. A damaged vault offers nothing.
func (x *exchange) fromOwners(ctx context.Context, files []string) (found []finding) {
	room := maxOffered
	for _, file := range files {
		if x.here.Checkout != nil && !filepath.IsAbs(file) {
			file = filepath.Join(x.here.Checkout.Folder, file)
		}
		for _, owner := range x.memory.Owners(ctx, x.here, file) {
			if there, err := x.memory.LoadOwner(ctx, x.here, owner); err == nil && room > 0 {
				hits := x.naming(there, []string{owner.Name}, true)
				hits = hits[:min(len(hits), room)]
				found, room = append(found, finding{about: aboutFiles(files), in: there, hits: hits}), room-len(hits)
			}
		}
	}
	return found
}

// naming returns the entries that name some files, or a small folder that holds one: the most exactly, and then the
// newest, first. The paths in another project's task count only if that is the files' owner.
func (x *exchange) naming(here scope.Scope, names []string, isOwner bool) (hits []vault.Hit) {
	if len(names) == 0 {
		return nil
	}
	// Without a checkout, folders are judged by their depth.
	var files *checkout.Checkout
	if tree := here.Checkout; tree != nil {
		if files, _ = checkout.Open(tree.Top, tree.Folder); files != nil {
			defer files.Close()
		}
	}
	counts := func(e vault.Entry) bool {
		// An entry with paths makes room once it has been offered, since each was meant to be seen. Entries that merely
		// name a file do not, so a file gets only its best few.
		from, hasHadItsTurn := here.Visible.From(e.Key), len(e.Paths) > 0 && x.isIn(x.own.Recalled, e)
		return e.Offerable(x.now) && !hasHadItsTurn && (isOwner || from == "" || from == vault.Everywhere)
	}
	for _, name := range names {
		target := checkout.NewTarget(name, files)
		for e := range here.Visible.All() {
			if strength := target.NamedBy(e); strength > 0 && counts(e) {
				hits = append(hits, vault.Hit{Entry: e, Score: float64(strength)})
			}
		}
	}
	slices.SortStableFunc(hits, func(a, b vault.Hit) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.Entry.UpdatedAt, a.Entry.UpdatedAt))
	})
	hits = hits[:min(len(hits), len(names)*(maxOffered+len(x.own.InBlock)))]
	hits = firstOffered(x.notInBlock(hits))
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
