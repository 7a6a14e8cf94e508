//go:build unix

package storage

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"
)

// renameFlushed needs nothing special here: syncDir flushes the rename.
func renameFlushed(from, to string) error { return os.Rename(from, to) }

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
	interrupted := func(err error) bool { return errors.Is(err, unix.EINTR) }
	if err := retry(func() error { return unix.Stat(path, &st) }, interrupted); err != nil {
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

// takeOwner gives what root has just made to the owner of the first of some paths that
// exists. One write under sudo would otherwise lock a user out of their own memory.
func takeOwner(chown func(uid, gid int) error, paths ...string) {
	if os.Geteuid() != 0 {
		return
	}
	for _, path := range paths {
		var st unix.Stat_t
		if unix.Stat(path, &st) == nil {
			_ = chown(int(st.Uid), int(st.Gid)) // Some file systems have no owners.
			return
		}
	}
}

// precreate makes a missing file for its folder's owner, before root opens it in place.
func precreate(path string) {
	if os.Geteuid() != 0 {
		return
	}
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, fileMode); err == nil {
		takeOwner(file.Chown, filepath.Dir(path))
		file.Close()
	}
}
