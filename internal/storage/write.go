package storage

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/zeebo/xxh3"

	"mcp-memory/internal/base/advice"
)

const (
	fileMode = 0o600
	dirMode  = 0o700
)

// WriteFile replaces a file as Update does, for one that has no lock of ours.
func WriteFile(path string, data []byte) error {
	_, err := saveFile(path, Revision{Data: data})
	return err
}

// WriteOver puts a file in the place of whatever has its path, in one step. It follows no link.
func WriteOver(path string, data []byte, mode fs.FileMode) error {
	return replace(path, Revision{Data: data}, mode, time.Time{})
}

// replace fills a temporary file beside path, and renames it over path. A zero time leaves the current one.
func replace(path string, rev Revision, mode fs.FileMode, modified time.Time) error {
	temp, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+"*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	takeOwner(temp.Chown, path, filepath.Dir(path))
	_, err = temp.Write(rev.Data)
	// Some file systems have no modes or times. The file then stays private, and reads compare its content.
	_, _ = temp.Chmod(mode), os.Chtimes(temp.Name(), time.Time{}, modified)
	rename := os.Rename
	if !rev.Unflushed {
		rename, err = renameFlushed, cmp.Or(err, temp.Sync())
	}
	if err := cmp.Or(err, temp.Close()); err != nil {
		return err
	}
	return retry(func() error { return rename(temp.Name(), path) }, heldByAnother)
}

// retry repeats op for about half a second while it fails for a passing reason. On Windows, a rename does so while a
// reader or a virus scanner has either file open.
func retry(op func() error, passing func(error) bool) error {
	for wait := time.Millisecond; ; wait *= 2 {
		err := op()
		if err == nil || !passing(err) || wait > time.Second/2 {
			return err
		}
		time.Sleep(wait)
	}
}

func saveFile(path string, rev Revision) (Version, error) {
	if len(rev.Data) > MaxSize {
		return Version{}, fmt.Errorf("cannot save %s: %w", path, ErrTooLarge)
	}
	// An edit from outside gets the current time, so a file dated one tick back
	// cannot be mistaken for it, and its stamp is good at once.
	mode, modified := fs.FileMode(fileMode), time.Now().Add(-tick)
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
		// On Windows the clock may not have moved since the last write, and the time is
		// all that tells two files of one size apart.
		if next := info.ModTime().Add(time.Microsecond); next.After(modified) && next.Sub(modified) < time.Millisecond {
			modified = next
		}
	}
	if rev.Backup != nil {
		if _, err := replaceFile(path+BackupSuffix, rev.Backup, mode, modified); err != nil {
			return Version{}, fmt.Errorf("cannot back up %s: %w", path, err)
		}
	}
	dir, err := replaceFile(path, rev.Data, mode, modified)
	if errors.Is(err, syscall.EBUSY) {
		return Version{}, advice.Errorf("cannot replace %s, which seems to be mounted by itself: %w", path, err).
			Fix("mount its folder instead")
	}
	if err != nil {
		return Version{}, fmt.Errorf("cannot save %s: %w", path, err)
	}
	version := Version{sum: xxh3.Hash(rev.Data)}
	if s, err := stat(path); err == nil && modified.Sub(s.modified).Abs() < time.Microsecond {
		version.Stamp = s.stamp()
	}
	return version, confirm(dir)
}

// replaceFile swaps the content of the file that path leads to, and returns that
// file's folder.
func replaceFile(path string, data []byte, mode fs.FileMode, modified time.Time) (dir string, err error) {
	target, err := followLinks(path)
	if err != nil {
		return "", err
	}
	dir = filepath.Dir(target)
	if err := makeDir(dir); err != nil {
		return "", err
	}
	return dir, replace(target, Revision{Data: data}, mode, modified)
}

// removeFile leaves a link in place, so that the file comes back where it was.
func removeFile(link string) error {
	path, err := followLinks(link)
	if err != nil {
		return err
	}
	if err := retry(func() error { return os.Remove(path) }, heldByAnother); err != nil {
		return err
	}
	return confirm(filepath.Dir(path))
}

// confirm flushes a folder: until then, a power cut can undo a rename in it.
func confirm(dir string) error {
	if err := syncDir(dir); err != nil {
		return fmt.Errorf("%w: %w", ErrUnconfirmed, err)
	}
	return nil
}

// followLinks returns the file that path leads to, which need not exist yet.
func followLinks(path string) (string, error) {
	for range 40 {
		if info, err := os.Lstat(path); err != nil || info.Mode()&fs.ModeSymlink == 0 {
			return path, nil //nolint:nilerr // The write that follows reports what is wrong.
		}
		target, err := os.Readlink(path)
		if err != nil {
			return "", err
		}
		if !filepath.IsAbs(target) {
			dir, err := filepath.EvalSymlinks(filepath.Dir(path))
			if err != nil {
				return "", err
			}
			target = filepath.Join(dir, target)
		}
		path = target
	}
	return "", syscall.ELOOP
}

// makeDir creates a folder and its parents so that they survive a power cut.
func makeDir(dir string) error {
	parent := filepath.Dir(dir)
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || parent == dir {
		return err
	}
	if err := makeDir(parent); err != nil {
		return err
	}
	switch err := os.Mkdir(dir, dirMode); {
	case err == nil:
		takeOwner(func(uid, gid int) error { return os.Lchown(dir, uid, gid) }, parent)
	case !errors.Is(err, fs.ErrExist):
		return err
	}
	return syncDir(parent)
}

func (f *Files) writeUnflushed(name string, data []byte) error {
	path, err := f.path(name)
	if err := cmp.Or(err, makeDir(f.Dir)); err != nil {
		return err
	}
	return replace(path, Revision{Data: data, Unflushed: true}, fileMode, time.Time{})
}
