package scope

import (
	"io/fs"
	"os"
	"path/filepath"

	lru "github.com/hashicorp/golang-lru/v2"
)

// realPaths spares each call a look at every folder above its project. If one of those is
// moved and a link left in its place, a running server goes on with the path that it knew.
var realPaths, _ = lru.New[string, realFile](256)

type realFile struct {
	path string
	info fs.FileInfo
}

// realPath resolves symlinks and, on Windows, letter case, as far as the path exists.
func realPath(path string) string {
	if known, ok := realPaths.Get(path); ok && known.isAt(os.Lstat(known.path)) {
		if path == known.path || known.isAt(os.Stat(path)) {
			return known.path
		}
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		info, _ := os.Lstat(resolved) // Nil is no file's.
		realPaths.Add(path, realFile{resolved, info})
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
