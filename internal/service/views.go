package service

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/checkout"
	"mcp-memory/internal/project/git"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service/view"
	"mcp-memory/internal/storage"
	"mcp-memory/vault"
)

// Views returns some of a scope's entries with the reasons to doubt each.
func (s *Service) Views(ctx context.Context, here scope.Scope, entries ...vault.Entry) []view.Entry {
	if len(entries) == 0 {
		return []view.Entry{}
	}
	views, now := make([]view.Entry, len(entries)), s.now()
	newer, isElsewhere := here.Visible.Newer(entries, now), map[string]bool{"": false}
	for i, e := range entries {
		v := view.Of(e)
		v.From, v.IsExpired = here.Visible.From(e.Key), e.Expired(now)
		if _, known := isElsewhere[e.Branch]; !known {
			isElsewhere[e.Branch] = isOtherBranch(ctx, here, e.Branch)
		}
		// A rule is about how to work, on any branch. A hand-off has its branch in its key.
		if isElsewhere[e.Branch] && !e.Rule && !e.IsHandoff() {
			v.On = e.Branch
		}
		if !strings.HasPrefix(here.Subfolder()+"/", e.Folder+"/") {
			v.In = e.Folder
		}
		// What is said on one branch does not outdate what is said on another.
		for _, later := range newer[i] {
			if here.Visible.From(later.Key) == v.From && (v.On == "" || later.Branch == e.Branch) {
				v.Newer = append(v.Newer, later.Key)
			}
		}
		views[i] = v
	}
	markGone(ctx, here, views)
	s.markChanged(here, views)
	return views
}

// isOtherBranch is false for the reader's branch, the default one, and one that was here and is gone. What was written
// on the last two has most likely reached every branch.
func isOtherBranch(ctx context.Context, here scope.Scope, branch string) bool {
	if branch == here.Branch {
		return false
	}
	isDefault := git.IsUsualDefault(branch)
	if here.InOwnProject() {
		isDefault = here.Checkout.IsDefault(branch)
	}
	return !isDefault && !here.HasLost(ctx, branch)
}

// markGone notes the files and identifiers that the checkout no longer has. A file that git ignores is made on each
// machine, such as .env, so its absence says nothing.
func markGone(ctx context.Context, here scope.Scope, views []view.Entry) {
	if !slices.ContainsFunc(views, func(v view.Entry) bool { return len(v.Files) > 0 }) {
		return
	}
	var all []string
	here.InCheckout(func(files *checkout.Checkout) {
		for i, v := range views {
			if v.From == "" {
				views[i].Gone, views[i].Moved = files.Gone(v.Entry), files.Moved(v.Entry)
				all = append(all, views[i].Gone...)
			}
		}
	})
	if len(all) == 0 {
		return
	}
	ignored := here.Checkout.Ignored(ctx, all...)
	for i, v := range views {
		views[i].Gone = slices.DeleteFunc(v.Gone, func(name string) bool { return slices.Contains(ignored, name) })
	}
}

// markChanged notes the imported entries whose section has changed or gone. A file outside the project may be on
// another machine, so its absence says nothing.
func (s *Service) markChanged(here scope.Scope, views []view.Entry) {
	hashes := map[string][]string{}
	for i, v := range views {
		path, isInProject := v.ImportedFrom, filepath.IsLocal(v.ImportedFrom)
		if path == "" || isInProject && (v.From != "" || !here.InOwnProject()) || here.Caller.Remote && !isInProject {
			continue
		}
		if isInProject {
			path = filepath.Join(here.Checkout.Top, path)
		}
		switch info, err := os.Stat(path); {
		case err != nil:
			views[i].Changed = isInProject && !strings.Contains(v.ImportedFrom, ".local.") // That is in one checkout.
		case info.ModTime().UnixMilli() > v.NeededAt():
			if hashes[path] == nil {
				hashes[path] = s.hashesOfSections(path)
			}
			views[i].Changed = !slices.Contains(hashes[path], session.Hash(v.Content))
		}
	}
}

func (s *Service) hashesOfSections(path string) []string {
	return storage.Memoize(s.cache, "sections-"+vault.FolderID(path), storage.StampOf(path), func() ([]string, bool) {
		return text.Each(s.Sections(path), func(content string) string { return session.Hash(content) }), true
	})
}
