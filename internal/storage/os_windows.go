package storage

import (
	"errors"
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

// renameFlushed returns once the rename is on the disk.
func renameFlushed(from, to string) error {
	source, err := windows.UTF16PtrFromString(from)
	if err != nil {
		return err
	}
	target, err := windows.UTF16PtrFromString(to)
	if err != nil {
		return err
	}
	return windows.MoveFileEx(source, target, windows.MOVEFILE_REPLACE_EXISTING|windows.MOVEFILE_WRITE_THROUGH)
}

// syncDir has nothing to do: Windows cannot flush a folder, and renameFlushed
// stands in for it.
func syncDir(string) error { return nil }

func stat(path string) (status, error) {
	var info fs.FileInfo
	err := retry(func() (err error) {
		info, err = os.Stat(path)
		return err
	}, heldByAnother)
	if err != nil {
		return status{}, err
	}
	// Cloud placeholders, such as OneDrive's, count as irregular but read well.
	return status{size: info.Size(), modified: info.ModTime(), regular: !info.IsDir()}, nil
}

func heldByAnother(err error) bool {
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) ||
		errors.Is(err, windows.ERROR_LOCK_VIOLATION) ||
		errors.Is(err, windows.ERROR_ACCESS_DENIED)
}

// takeOwner and precreate have nothing to do: a new file inherits its folder's rights.
func takeOwner(func(uid, gid int) error, ...string) {}
func precreate(string)                              {}
