package exchange

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"mcp-memory/internal/advice"
	"mcp-memory/internal/config"
)

// A Place is where the machines meet.
type Place interface {
	// Open returns the folder with the place's files as they are now.
	Open(ctx context.Context) (Folder, error)
	// Send passes on what has changed in that folder. After [ErrBehind], start again with Open.
	Send(ctx context.Context) error
	// Check is for a place that is about to be chosen. It reports whether that has other things than ours.
	Check(ctx context.Context) (hasOthers bool, _ error)
}

var isURL = regexp.MustCompile(`^(?:[a-z][a-z+]+://|[^/\\:]{2,}:)`)

// Address returns the form in which a place that a user has typed is kept.
func Address(typed string) (string, error) {
	switch typed = strings.TrimSpace(typed); {
	case typed == "" || strings.HasPrefix(typed, "-") || strings.Contains(typed, "::"):
		return "", advice.Errorf("%q is no place", typed).Fix("give a git remote or a folder")
	case isURL.MatchString(typed):
		return typed, nil
	}
	return config.AbsolutePath(typed, "")
}

// IsGit tells the address of a git remote, which may be a bare repository on this machine, from that of a folder.
func IsGit(address string) bool {
	_, noHead := os.Stat(filepath.Join(address, "HEAD"))
	_, noObjects := os.Stat(filepath.Join(address, "objects"))
	return isURL.MatchString(address) || strings.HasSuffix(address, ".git") || noHead == nil && noObjects == nil
}

// InFolder returns the place in a folder that another program keeps in step.
func InFolder(dir string) Place { return synced(dir) }

type synced string

func (s synced) Open(context.Context) (Folder, error) {
	// To make it again would hide that a disk is not mounted.
	if info, err := os.Stat(string(s)); err != nil || !info.IsDir() {
		return "", advice.Errorf("there is no folder %s", s).
			Fix("mount it, or choose another with `mcp-memory sync --to`")
	}
	return Folder(filepath.Join(string(s), FolderName)), nil
}

func (synced) Send(context.Context) error { return nil }

func (s synced) Check(context.Context) (hasOthers bool, _ error) {
	_ = os.Mkdir(string(s), 0o700) // Reading it says what is wrong.
	entries, err := os.ReadDir(string(s))
	if err != nil {
		return false, fmt.Errorf("cannot use the folder: %w", err)
	}
	for _, entry := range entries {
		hasOthers = hasOthers || entry.Name() != FolderName && !strings.HasPrefix(entry.Name(), ".")
	}
	return hasOthers, nil
}
