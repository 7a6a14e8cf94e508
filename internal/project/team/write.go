package team

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/storage"
	"mcp-memory/vault"
)

// PathOf returns the file that [Write] gives a key, from the top of the checkout.
func PathOf(key string) string { return Folder + "/" + fileName(key) }

// Write gives each entry a file, or none of them. It overwrites nothing, and a file that is there as it would
// write it counts as done. It returns the entries whose files it has created.
//
// The caller must hold the lock of the entries' vault.
func Write(top string, entries []vault.Entry) (created []vault.Entry, err error) {
	if len(entries) == 0 {
		return nil, nil
	}
	dir := filepath.Join(top, Folder)
	created = slices.DeleteFunc(slices.Clone(entries), func(e vault.Entry) bool { return hasCopy(dir, e) })
	if err := checkRoom(top, created); err != nil {
		return nil, err
	}
	if err := os.Mkdir(dir, 0o755); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	removeLeftovers(dir)
	for _, e := range created {
		err = storage.WriteFile(filepath.Join(dir, fileName(e.Key)), encode(e))
		if err != nil {
			Remove(top, created)
			return nil, err
		}
	}
	// Unlike a vault, they are for all who can read the project. Some file systems have no modes.
	for _, e := range entries {
		_ = os.Chmod(filepath.Join(dir, fileName(e.Key)), 0o644)
	}
	return created, nil
}

// removeLeftovers deletes the temporary files of a write that was killed.
func removeLeftovers(dir string) {
	files := storage.Files{Dir: dir, Owns: func(name string) bool { return strings.HasSuffix(name, extension) }}
	for _, path := range files.Leftovers() {
		_ = os.Remove(path) // It does no harm where it is.
	}
}

// checkRoom says why some entries cannot get new files.
func checkRoom(top string, entries []vault.Entry) error {
	dir := filepath.Join(top, Folder)
	if info, err := os.Lstat(dir); err == nil && !info.IsDir() {
		return advice.Errorf("%s is a link or a file", dir).Fix("put a folder in its place")
	}
	listing := List(top)
	if listing.Len()+len(entries) > maxFiles {
		return advice.Errorf("%s would have more than %d files", Folder, maxFiles).Fix("remove some")
	}
	shared := listing.Read()
	for _, e := range entries {
		if err := checkWritable(top, e, shared); err != nil {
			return fmt.Errorf("cannot share %q: %w", e.Key, err)
		}
	}
	return nil
}

// hasCopy reports whether a folder has an entry's file as [Write] makes it. Git may have changed the line ends.
func hasCopy(dir string, e vault.Entry) bool {
	path := filepath.Join(dir, fileName(e.Key))
	if info, err := os.Lstat(path); err != nil || !fspath.IsFile(info.Mode()) || info.Size() > maxSize {
		return false
	}
	data, _ := os.ReadFile(path) // What cannot be read equals nothing.
	return bytes.Equal(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), encode(e))
}

// CountCopies counts the entries whose files are there as [Write] makes them.
func (l Listing) CountCopies(entries []vault.Entry) (n int) {
	for _, e := range entries {
		if l.Len() > 0 && hasCopy(l.dir, e) {
			n++
		}
	}
	return n
}

func checkWritable(top string, e vault.Entry, shared Facts) error {
	other, _ := shared.Vault().Get(e.Key)
	taken := cmp.Or(other.SharedIn, PathOf(e.Key))
	if _, err := os.Lstat(filepath.Join(top, taken)); !errors.Is(err, fs.ErrNotExist) {
		return advice.Errorf("%s is there already", taken).Fix("edit that file")
	}
	// The private entry goes, so the file must load.
	_, err := decode(fileName(e.Key), encode(e))
	return err
}

// Remove deletes the files that [Write] has made for some entries. It returns those that stay,
// because someone has edited them.
func Remove(top string, entries []vault.Entry) (edited []string) {
	dir := filepath.Join(top, Folder)
	if !isFolder(dir) {
		return nil
	}
	for _, e := range entries {
		path := filepath.Join(top, PathOf(e.Key))
		_, err := os.Lstat(path)
		if !errors.Is(err, fs.ErrNotExist) && (!hasCopy(dir, e) || os.Remove(path) != nil) {
			edited = append(edited, PathOf(e.Key))
		}
	}
	_ = os.Remove(dir) // It stays unless it is empty.
	return edited
}
