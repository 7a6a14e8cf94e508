package scope

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/project/checkout"
	"mcp-memory/internal/project/git"
	"mcp-memory/vault"
)

// InCheckout runs fn if the caller has a copy of the task's project.
func (here Scope) InCheckout(fn func(*checkout.Checkout)) {
	if !here.InOwnProject() {
		return
	}
	// A folder that cannot be opened says nothing about its files.
	if files, err := checkout.Open(here.Checkout.Top, here.Checkout.Folder); err == nil {
		defer files.Close()
		fn(files)
	}
}

// NoteFiles finds the project's files that an entry's new text names. They are nil if the caller has no copy
// of the project.
//
// The text may still name a file that the entry had and that is gone. If that has plainly moved, it stays
// among the files with its new path. The notices tell the writer of each.
func (here Scope) NoteFiles(ctx context.Context, e vault.Entry, content string) (noted *vault.Noted, notices []string) {
	if guard.Length("content", content, guard.MaxContent) != nil {
		return nil, nil
	}
	e.Content = content
	here.InCheckout(func(files *checkout.Checkout) {
		noted = new(files.Note(content))
		noted.Branch, noted.Folder = storable(here.Branch), storable(here.Subfolder())
		for _, file := range files.Missing(e, noted.Files) {
			file.MovedTo = here.Checkout.MovedTo(ctx, file.Path)
			named := fmt.Sprintf("%q names %s, which ", quote.Key(e.Key), quote.Key(file.Path))
			switch {
			case file.MovedTo == "":
				notices = append(notices, named+"is missing from this checkout.")
			case !slices.ContainsFunc(noted.Files, func(f vault.File) bool { return f.Path == file.MovedTo }):
				noted.Files = append(noted.Files, file)
				notices = append(notices, fmt.Sprintf(
					"%shas moved to %s. It stays marked until its text has the new path.",
					named, quote.Key(file.MovedTo)))
			}
		}
	})
	return noted, notices
}

// Subfolder returns the caller's folder from the top of its checkout, or "" at the top.
func (here Scope) Subfolder() string {
	if here.Checkout == nil {
		return ""
	}
	folder, err := filepath.Rel(here.Checkout.Top, here.Checkout.Folder)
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

// InProject returns a file's path from the top of the checkout, and reports whether it is inside. Without a checkout
// the path stays as it is given.
func (here Scope) InProject(file string) (name string, inside bool) {
	name = strings.ReplaceAll(file, `\`, "/")
	if here.Checkout == nil {
		return name, true
	}
	return here.Checkout.Inside(filepath.FromSlash(name))
}

// IsElsewhere reports whether a folder is in a repository that has nothing to do with the checkout. Another worktree
// of it is not, nor a repository inside it or around it.
func (here Scope) IsElsewhere(folder string) bool {
	if here.Checkout == nil || !filepath.IsAbs(folder) || fspath.Within(here.Checkout.Top, folder) {
		return false
	}
	w, ours := git.Locate(folder), here.Checkout
	return w.IsRepository() && w.CommonDir != ours.CommonDir &&
		!fspath.Within(w.Top, ours.Top) && !fspath.Within(ours.Top, w.Top)
}
