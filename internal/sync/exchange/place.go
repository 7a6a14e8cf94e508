package exchange

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/base/lazy"
	"mcp-memory/internal/storage"
)

// FolderName names our own folder in a place, which may have other things too. It has a subfolder for each
// machine.
const FolderName = "mcp-memory-sync"

// maxSize is the size of the largest file that is read, in bytes.
const maxSize = 2 * storage.MaxSize

// A Place is where the machines meet. One goroutine may use it at a time.
type Place interface {
	// Check is for a place that is about to be chosen. It reports whether that has other things than ours.
	Check(ctx context.Context) (hasOthers bool, _ error)
	// List returns our files as they are now.
	List(ctx context.Context) ([]*File, error)
	// Load gives each of some listed files its Data or its Err.
	Load(ctx context.Context, files []*File) error
	// Update adds some files and then removes some listed ones. Once it returns nil, the place has the bytes. After
	// [ErrAgain], start again with List.
	Update(ctx context.Context, added, removed []*File) error
}

// ErrAgain marks a failure that a new attempt may not have, as when another machine's push has come first.
var ErrAgain = errors.New("the place has not taken the changes")

var isURL = lazy.Regexp(`^(?:[a-z][a-z+]+://|[^/\\:]{2,}:)`)

// Address returns the form in which a place that a user has typed is kept.
func Address(typed string) (string, error) {
	switch typed = strings.TrimSpace(typed); {
	case typed == "" || strings.HasPrefix(typed, "-") || strings.Contains(typed, "::"):
		return "", advice.Errorf("%q is no place", typed).Fix("give a git remote or a folder")
	case isURL().MatchString(typed):
		return typed, nil
	}
	return fspath.Absolute(typed, "")
}

// IsGit tells the address of a git remote, which may be a bare repository on this machine, from that of a folder.
func IsGit(address string) bool {
	isBare := fspath.Exists(filepath.Join(address, "HEAD")) && fspath.Exists(filepath.Join(address, "objects"))
	return isURL().MatchString(address) || strings.HasSuffix(address, ".git") || isBare
}
