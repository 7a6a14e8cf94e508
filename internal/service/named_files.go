package service

import (
	"context"
	"fmt"
	"slices"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/project/checkout"
	"mcp-memory/vault"
)

// inCheckout runs fn if the caller has a copy of the task's project.
func (a Address) inCheckout(fn func(*checkout.Checkout)) {
	if !a.InOwnProject() {
		return
	}
	// A folder that cannot be opened says nothing about its files.
	if files, err := checkout.Open(a.Checkout.Top, a.Checkout.Folder); err == nil {
		defer files.Close()
		fn(files)
	}
}

// noteFiles finds the project's files that an entry's new text names. They are nil if the caller has no copy
// of the project.
//
// The text may still name a file that the entry had and that is gone. If that has plainly moved, it stays
// among the files with its new path. The notices tell the writer of each.
func (a Address) noteFiles(ctx context.Context, e vault.Entry, content string) (noted *vault.Noted, notices []string) {
	if guard.Length("content", content, guard.MaxContent) != nil {
		return nil, nil
	}
	e.Content = content
	a.inCheckout(func(files *checkout.Checkout) {
		noted = new(files.Note(content))
		noted.Branch, noted.Folder = storable(a.Branch), storable(a.folder())
		for _, file := range files.Missing(e, noted.Files) {
			file.MovedTo = a.Checkout.MovedTo(ctx, file.Path)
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
