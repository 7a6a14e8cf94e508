package service

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/project/git"
	"mcp-memory/internal/service/view"
	"mcp-memory/vault"
)

// folder returns the caller's from the top of its checkout, or "" at the top.
func (a Address) folder() string {
	if a.Checkout == nil {
		return ""
	}
	folder, err := filepath.Rel(a.Checkout.Top, a.Checkout.Folder)
	if err != nil || folder == "." {
		return ""
	}
	return filepath.ToSlash(folder)
}

// storable leaves out a name that no entry may hold.
func storable(name string) string {
	if guard.Check("it", name, guard.MaxTitle) != nil {
		return ""
	}
	return name
}

// A locator tells a reader which entries were written elsewhere. It asks git about each branch once.
type locator struct {
	Address
	shown map[string]bool
}

func (a Address) locator() locator { return locator{a, map[string]bool{}} }

// mark fills in an entry's branch and folder, where they are not the reader's.
func (l locator) mark(ctx context.Context, e *view.Entry) {
	// A rule is about how to work, on any branch. A hand-off has its branch in its key.
	if e.Branch != "" && !e.Rule && !e.IsHandoff() && l.shows(ctx, e.Branch) {
		e.On = e.Branch
	}
	if !strings.HasPrefix(l.folder()+"/", e.Folder+"/") {
		e.In = e.Folder
	}
}

// shows is false for the default branch, and for one that was here and is gone. What was written on those has most
// likely reached every branch.
func (l locator) shows(ctx context.Context, branch string) bool {
	shown, known := l.shown[branch]
	if !known {
		isDefault := git.IsUsualDefault(branch)
		if l.InOwnProject() && branch != l.Branch {
			isDefault = l.Checkout.IsDefault(branch)
		}
		shown = branch != l.Branch && !isDefault && !l.HasLost(ctx, branch)
		l.shown[branch] = shown
	}
	return shown
}

// overwriteNotice tells a writer that the text which it has replaced was written elsewhere. Otherwise it is "".
func (a Address) overwriteNotice(ctx context.Context, stored vault.Stored) string {
	old, now := stored.Previous, stored.Entry
	if old == nil || old.Content == now.Content {
		return ""
	}
	var where string
	switch {
	case old.IsHandoff() && old.Session != "" && old.Session != now.Session:
		return "It overwrote the hand-off of another session. If that work is not a part of yours, keep its next " +
			"steps too."
	case old.IsHandoff() || old.Rule && old.Folder == now.Folder:
	case old.Branch != "" && old.Branch != now.Branch && !a.HasLost(ctx, old.Branch):
		where = "on the branch " + old.Branch
	case old.Folder != "" && old.Folder != now.Folder:
		where = "in " + old.Folder
	case old.Branch != "" && old.Folder != now.Folder:
		where = "at the project's top"
	}
	if where == "" {
		return ""
	}
	return fmt.Sprintf("It overwrote a text that was written %s. If that still holds there, write it back, and "+
		"give yours a key of its own.", guard.Excerpt(where, guard.MaxTitle))
}
