package storage

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// retry repeats op for about half a second while it fails for a passing reason.
func retry(op func() error, passing func(error) bool) error {
	for wait := time.Millisecond; ; wait *= 2 {
		err := op()
		if err == nil || !passing(err) || wait > time.Second/2 {
			return err
		}
		time.Sleep(wait)
	}
}

// replaceWithRetry is replace for Windows, where a rename fails while a reader
// or a virus scanner has either file open. It builds everywhere so that it is
// tested everywhere.
func replaceWithRetry(
	path string, mode fs.FileMode, fill func(*os.File) error, rename func(from, to string) error,
	passing func(error) bool,
) error {
	temp, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+"*")
	if err != nil {
		return err
	}
	err = errors.Join(fill(temp), temp.Chmod(mode), temp.Sync(), temp.Close())
	if err == nil {
		err = retry(func() error { return rename(temp.Name(), path) }, passing)
	}
	if err != nil {
		_ = os.Remove(temp.Name())
	}
	return err
}
