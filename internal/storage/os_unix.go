//go:build unix

package storage

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/google/renameio/v2"
	"golang.org/x/sys/unix"
)

// replace fills a temporary file beside path, syncs it and renames it over path.
func replace(path string, mode fs.FileMode, fill func(*os.File) error) error {
	temp, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)), renameio.WithStaticPermissions(mode))
	if err != nil {
		return err
	}
	defer temp.Cleanup() //nolint:errcheck // A leftover is swept later.
	if err := fill(temp.File); err != nil {
		return err
	}
	return temp.CloseAtomicallyReplace()
}

func syncDir(dir string) error {
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	// Some network and FUSE file systems have no way to sync a folder.
	if err := folder.Sync(); !errors.Is(err, unix.EINVAL) && !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	return nil
}

func stat(path string) (status, error) {
	var st unix.Stat_t
	if err := retry(func() error { return unix.Stat(path, &st) }, func(err error) bool { return errors.Is(err, unix.EINTR) }); err != nil {
		return status{}, &fs.PathError{Op: "stat", Path: path, Err: err}
	}
	return status{
		size:     st.Size,
		modified: time.Unix(st.Mtim.Unix()),
		regular:  st.Mode&unix.S_IFMT == unix.S_IFREG,
		inode:    st.Ino,
		changed:  st.Ctim.Nano(),
	}, nil
}

// heldByAnother is never true here: an open file hinders no one.
func heldByAnother(error) bool { return false }
