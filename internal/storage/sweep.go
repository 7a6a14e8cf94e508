package storage

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"mcp-memory/internal/base/lazy"
)

// temporary matches ".<file><digits>", which is ours, and
// "<file>.<digits>[.<digits>].tmp", which is the DSH plugins'.
var temporary = lazy.Regexp(`^(?:\.(.+?)\d+|(.+?)(?:\.\d+){1,2}\.tmp)$`)

// Leftovers returns the paths of the temporary files of this store's documents.
// A recent one may belong to a write in progress; the rest are from crashes.
func (f *Files) Leftovers() []string {
	return leftovers(f.Dir, f.Owns, true)
}

func leftovers(dir string, owns func(string) bool, follow bool) []string {
	entries, _ := os.ReadDir(dir) // A folder that cannot be listed has nothing to offer.
	var paths []string
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		if follow && entry.Type()&fs.ModeSymlink != 0 && owns(name) {
			if target, err := followLinks(path); err == nil {
				isTarget := func(name string) bool { return name == filepath.Base(target) }
				paths = append(paths, leftovers(filepath.Dir(target), isTarget, false)...)
			}
		}
		if !entry.Type().IsRegular() || owns(name) || strings.HasSuffix(name, lockSuffix) {
			continue
		}
		if m := temporary().FindStringSubmatch(name); m != nil && owns(strings.TrimSuffix(m[1]+m[2], BackupSuffix)) {
			paths = append(paths, path)
		}
	}
	return paths
}
