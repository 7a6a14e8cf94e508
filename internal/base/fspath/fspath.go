// Package fspath compares and resolves paths on this machine.
package fspath

import (
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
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

// Exists is false also for a path that cannot be examined.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// StartsAtHome reports whether a path has a leading ~ that [Absolute] expands.
func StartsAtHome(path string) bool {
	return path == "~" || strings.HasPrefix(path, "~/") || strings.HasPrefix(path, `~\`)
}

// WithHome expands a leading ~. Without a home folder, the path stays as it is.
func WithHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && StartsAtHome(path) {
		return filepath.Join(home, strings.TrimLeft(path[1:], `/\`))
	}
	return path
}

// Absolute expands a leading ~, and starts a relative path from base or, if
// that is empty, the working folder.
func Absolute(path, base string) (string, error) {
	if path = WithHome(path); StartsAtHome(path) {
		return "", errors.New("starts with ~, but there is no home folder")
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(base, path)
	}
	return filepath.Abs(path)
}
