package team

import (
	"io/fs"
	"iter"
	"os"
	"path/filepath"

	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/storage"
)

// Holding yields the paths of a checkout's shared files whose name or bytes pass a test, whether or not they
// would load. A file that cannot be searched comes with the reason.
func Holding(top string, test func([]byte) bool) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		dir := filepath.Join(top, Folder)
		if !isFolder(dir) {
			return
		}
		_ = filepath.WalkDir(dir, func(path string, file fs.DirEntry, err error) error {
			var data []byte
			if err == nil && fspath.IsFile(file.Type()) {
				data, err = readWhole(path, file)
			}
			if (err != nil || test(data) || test([]byte(file.Name()))) && !yield(path, err) {
				return fs.SkipAll
			}
			return nil
		})
	}
}

func readWhole(path string, file fs.DirEntry) ([]byte, error) {
	if info, err := file.Info(); err == nil && info.Size() > storage.MaxSize {
		return nil, storage.ErrTooLarge
	}
	return os.ReadFile(path)
}
