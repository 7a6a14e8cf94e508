package scope

import (
	"io/fs"
	"os"
	"path/filepath"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
)

// realPaths spares a call, which asks several times, a look at every folder above its project.
var realPaths, _ = lru.New[string, realFile](256)

type realFile struct {
	path string
	info fs.FileInfo
	seen time.Time
}

// recent bounds how long it goes unnoticed that a folder further up has become a link.
const recent = 250 * time.Millisecond

// realPath resolves symlinks and, on Windows, letter case, as far as the path exists.
func realPath(path string) string {
	known, ok := realPaths.Get(path)
	if ok && time.Since(known.seen) < recent && known.isAt(os.Lstat(known.path)) {
		if path == known.path || known.isAt(os.Stat(path)) {
			return known.path
		}
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		info, _ := os.Lstat(resolved) // Nil is no file's.
		realPaths.Add(path, realFile{resolved, info, time.Now()})
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(realPath(parent), filepath.Base(path))
	}
	return path
}

// isAt looks at the type too, since a link may get the number of a file that was just deleted.
func (f realFile) isAt(found fs.FileInfo, err error) bool {
	return err == nil && os.SameFile(f.info, found) && f.info.Mode().Type() == found.Mode().Type()
}
