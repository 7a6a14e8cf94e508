package setup

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/fspath"
)

// A fileChange turns a file from before into after. The first backup is never replaced.
type fileChange struct {
	path          string
	before, after content
	// restores means that after is the backup, which is then of no more use.
	restores bool
	// keepsLatest and dropsLatest are about the second backup.
	keepsLatest, dropsLatest bool
	// hostsFolders are as in a configFile.
	hostsFolders []string
}

// steps returns the step that makes the change, if it is one.
func (c fileChange) steps() []Step {
	if c.before == c.after {
		return nil
	}
	// The lines around ours may hold other servers' keys, so the diff shows none.
	diff, _ := udiff.ToUnified(c.path, c.path, c.before.text, udiff.Lines(c.before.text, c.after.text), 0)
	return []Step{{c.describe(), diff, c.make}}
}

func (c fileChange) describe() string {
	what := "edit " + c.path
	switch {
	case !c.before.exists:
		what = "create " + c.path
	case !c.after.exists:
		what = "delete " + c.path
	}
	if c.needsBackup() {
		what += " (backup: " + c.path + backupSuffix + ")"
	}
	return what
}

func (c fileChange) needsBackup() bool {
	return c.before.exists && !c.restores && !fspath.Exists(c.path+backupSuffix)
}

func (c fileChange) make(context.Context) error {
	// A running host rewrites its own file from time to time.
	if now, err := readContent(c.path); err != nil || now != c.before {
		return advice.New("it has just changed", "try again")
	}
	if c.needsBackup() {
		if err := c.before.save(c.path + backupSuffix); err != nil {
			return err
		}
	}
	if c.keepsLatest {
		if err := c.before.save(c.path + latestSuffix); err != nil {
			return err
		}
	}
	err := c.after.save(c.path)
	if err == nil && c.dropsLatest {
		_ = os.Remove(c.path + latestSuffix) // There is seldom one.
	}
	if err == nil && c.restores {
		_ = os.Remove(c.path + backupSuffix) // There may have been none.
	}
	if err == nil && !c.after.exists {
		removeEmptyFolders(filepath.Dir(c.path), c.hostsFolders...)
	}
	return err
}

// droppingBackups returns the step that deletes the backups that are there after the change, if any are.
func (c fileChange) droppingBackups() []Step {
	first, latest := c.path+backupSuffix, c.path+latestSuffix
	changes := c.before != c.after
	if changes && c.restores || !changes && !fspath.Exists(first) && !fspath.Exists(latest) {
		return nil
	}
	return []Step{{What: "delete " + first, Do: func(context.Context) error {
		return errors.Join(os.RemoveAll(first), os.RemoveAll(latest))
	}}}
}

// removeEmptyFolders removes a folder and then each around it, up to one that has something or is to be kept.
func removeEmptyFolders(folder string, kept ...string) {
	for ; !slices.Contains(kept, folder); folder = filepath.Dir(folder) {
		// Remove would also take a link to a folder, however full that is.
		if info, err := os.Lstat(folder); err != nil || !info.IsDir() || os.Remove(folder) != nil {
			return
		}
	}
}
