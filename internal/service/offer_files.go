package service

import (
	"cmp"
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mcp-memory/internal/checkout"
	"mcp-memory/internal/guard"
	"mcp-memory/internal/scope"
	"mcp-memory/vault"
)

// maxTargets is how many of a patch's or a command's files count.
const maxTargets = 8

// OfferForFiles returns what names some files of the project, or a small folder that holds one.
func (s *Service) OfferForFiles(ctx context.Context, c Caller, files ...string) (Offer, error) {
	for _, file := range files {
		if err := guard.Length("path", file, guard.MaxQuery); err != nil {
			return Offer{}, err
		}
	}
	if !s.settings.RecallOnTools || len(files) == 0 {
		return Offer{}, nil
	}
	if filepath.IsAbs(files[0]) {
		c.AgentFolder = filepath.Dir(files[0])
	}
	targets := s.targets(ctx, c, files)
	if len(targets.names) == 0 {
		return Offer{}, nil
	}
	return s.offer(ctx, c, func(v *vault.Vault, shown scope.State) []vault.Hit { return s.naming(v, targets, shown) })
}

// targets are files by their paths in a worktree, which is zero if the caller has none.
type targets struct {
	tree  scope.Worktree
	names []string
}

// targets leaves out the files that are outside the caller's worktree.
func (s *Service) targets(ctx context.Context, c Caller, files []string) (t targets) {
	if len(files) == 0 {
		return t
	}
	tree, hasTree := s.scope.Worktree(ctx, c.Request)
	for _, file := range files[:min(len(files), maxTargets)] {
		name, inside := strings.ReplaceAll(file, `\`, "/"), true
		if hasTree {
			name, inside = tree.Inside(filepath.FromSlash(name))
		}
		if inside {
			t.names = append(t.names, name)
		}
	}
	t.tree = tree
	return t
}

// naming returns the entries that name some files: the most exactly, and then the newest, first.
func (s *Service) naming(v *vault.Vault, t targets, shown scope.State) (hits []vault.Hit) {
	if len(t.names) == 0 {
		return nil
	}
	// Without a checkout, folders are judged by their depth.
	files, err := checkout.Open(t.tree.Top, t.tree.Folder)
	if err == nil {
		defer files.Close()
	}
	now := s.now()
	for _, name := range t.names {
		target := checkout.NewTarget(name, files)
		for e := range v.All() {
			if strength := target.NamedBy(e); strength > 0 && e.Offerable(now) {
				hits = append(hits, vault.Hit{Entry: e, Score: float64(strength)})
			}
		}
	}
	slices.SortStableFunc(hits, func(a, b vault.Hit) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.Entry.UpdatedAt, a.Entry.UpdatedAt))
	})
	hits = hits[:min(len(hits), len(t.names)*(maxOffered+len(shown.InBlock)))]
	hits = firstOffered(without(hits, v.ID(), shown.InBlock))
	for i, hit := range hits {
		hits[i] = hit.Entry.HitFor(path.Base(t.names[0]), hit.Score)
	}
	return hits
}
