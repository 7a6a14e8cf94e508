package service

import (
	"context"
	"os"
	"slices"

	"mcp-memory/internal/storage"
)

// inOtherFiles deals with what only a look at the folders can find: temporary files, and
// files that are not ours.
func (p *purge) inOtherFiles(ctx context.Context) {
	for _, folder := range p.stores.folders(ctx) {
		leftovers := folder.Leftovers()
		for _, path := range leftovers {
			// One that is gone or cannot be read belongs to a write in progress.
			if data, _ := os.ReadFile(path); p.inBytes(data) {
				p.found(path, "a temporary file", func() error { return os.Remove(path) })
			}
		}
		files, _ := os.ReadDir(folder.Dir) // A folder that is missing holds no copy.
		for _, file := range files {
			path := folder.Locate(file.Name())
			if !slices.Contains(leftovers, path) && !p.searched[path] && !p.isHistory(folder, file.Name()) && hasContent(path) {
				p.inDamaged(ctx, folder, file.Name())
			}
		}
	}
}

func (p *purge) isHistory(folder *storage.Files, name string) bool {
	log, ok := p.stores.history.(*storage.FileLog)
	return ok && folder == &log.Files && folder.Owns(name)
}

func hasContent(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() > 0
}

// inVectors drops the vectors, which hold no text but are derived from it.
func (p *purge) inVectors(dir string) {
	if _, err := os.Stat(dir); err == nil && len(p.copies) > 0 {
		p.found(dir, "vectors, which are made again when needed", func() error { return os.RemoveAll(dir) })
	}
}
