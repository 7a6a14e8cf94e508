package team

import (
	"io/fs"
	"os"
	"path/filepath"

	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/storage"
)

// Find passes on the path of each shared file of a checkout whose name or bytes pass a test, whether or not it would
// load. A file that cannot be searched comes with the reason.
func Find(top string, test func([]byte) bool, found func(path string, err error)) {
	if dir := filepath.Join(top, Folder); isFolder(dir) {
		_ = filepath.WalkDir(dir, func(path string, file fs.DirEntry, err error) error {
			var data []byte
			if err == nil && fspath.IsFile(file.Type()) {
				data, err = readWhole(path, file)
			}
			if err != nil || test(data) || test([]byte(file.Name())) {
				found(path, err)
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
