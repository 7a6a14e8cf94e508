// Package fspath compares and resolves paths on this machine.
package fspath

import (
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
)

// Real resolves the symlinks in a path and, on Windows, its letter case. Any part that does not
// exist stays as it is written.
func Real(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if IsDiskRoot(path) {
		return path
	}
	return filepath.Join(Real(filepath.Dir(path)), filepath.Base(path))
}

// Within reports whether a path is a folder itself or lies below it.
func Within(folder, path string) bool {
	inside, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(inside)
}

// IsDiskRoot reports whether a folder has no parent.
func IsDiskRoot(folder string) bool { return filepath.Dir(folder) == folder }

// IsHome reports whether a folder is the user's home folder, by whatever path.
func IsHome(folder string) bool {
	home, _ := os.UserHomeDir() // Without one, Stat fails.
	return IsSame(home, folder)
}

// IsSame reports whether two paths lead to one file or folder.
func IsSame(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// FolderOfURI returns the absolute path of the project that a file URI names, or "". Hosts also give
// plain paths, on Windows in a URI's form: /c:/src/shop.
func FolderOfURI(uri string) string {
	path := uri
	if parsed, err := url.Parse(uri); err == nil && parsed.Scheme == "file" {
		path = parsed.Path
		if parsed.Host != "" && parsed.Host != "localhost" {
			path = "//" + parsed.Host + path
		}
	}
	if len(path) > 1 && filepath.VolumeName(path[1:]) != "" {
		path = path[1:]
	}
	path = filepath.Clean(path)
	// A host that has no project may name the root of the disk.
	if !filepath.IsAbs(path) || IsDiskRoot(path) {
		return ""
	}
	return path
}

// IsFile reports whether a mode is that of a file which can be read to its end. Go calls a file in OneDrive
// irregular, though it reads like any other.
func IsFile(mode fs.FileMode) bool { return mode.Type()&^fs.ModeIrregular == 0 }

// IsGone reports whether nothing has a path.
func IsGone(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}
