package team

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/text/unicode/norm"

	"mcp-memory/internal/advice"
	"mcp-memory/internal/storage"
	"mcp-memory/vault"
)

// PathOf returns the file that [Write] gives an entry, from the top of the checkout.
func PathOf(e vault.Entry) string { return Folder + "/" + fileName(e.Key) }

// Write makes a file for each entry, or for none. It overwrites nothing.
func Write(top string, entries []vault.Entry) error {
	if len(entries) == 0 {
		return nil
	}
	dir := filepath.Join(top, Folder)
	if info, err := os.Lstat(dir); err == nil && !info.IsDir() {
		return advice.Errorf("%s is a link or a file", dir).Fix("put a folder in its place")
	}
	listing := List(top)
	if listing.Len()+len(entries) > maxFiles {
		return advice.Errorf("%s would have more than %d files", Folder, maxFiles).Fix("remove some")
	}
	shared := listing.Read().Entries
	for _, e := range entries {
		if err := checkWritable(top, e, shared); err != nil {
			return fmt.Errorf("cannot share %q: %w", e.Key, err)
		}
	}
	// Unlike a vault, they are for all who can read the project.
	err := os.Mkdir(dir, 0o755)
	if errors.Is(err, fs.ErrExist) {
		err = nil
	}
	for _, e := range entries {
		if path := filepath.Join(top, PathOf(e)); err == nil {
			err = errors.Join(storage.WriteFile(path, encode(e)), os.Chmod(path, 0o644))
		}
	}
	if err != nil {
		Remove(top, entries)
	}
	return err
}

func checkWritable(top string, e vault.Entry, shared []vault.Entry) error {
	taken := PathOf(e)
	at := slices.IndexFunc(shared, func(other vault.Entry) bool { return other.Key == norm.NFC.String(e.Key) })
	if at >= 0 {
		taken = shared[at].SharedIn
	}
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
	if info, err := os.Lstat(dir); err != nil || !info.IsDir() {
		return nil
	}
	for _, e := range entries {
		path := filepath.Join(top, PathOf(e))
		data, err := os.ReadFile(path)
		// Git may have changed the line ends.
		asWritten := bytes.Equal(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), encode(e))
		if !errors.Is(err, fs.ErrNotExist) && (!asWritten || os.Remove(path) != nil) {
			edited = append(edited, PathOf(e))
		}
	}
	_ = os.Remove(dir) // It stays unless it is empty.
	return edited
}
