package purge

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/service/history"
	"mcp-memory/internal/storage"
)

// Tidy removes what crashes have left behind, and sessions and history that have expired.
func (s Purger) Tidy(ctx context.Context) (err error) {
	const abandoned = time.Hour // A temporary file of this age surely has no writer.
	for _, folder := range cmp.Or(s.Stores.LeftBehind, &s.Stores).Folders(ctx) {
		for _, path := range folder.Leftovers() {
			if info, statErr := os.Stat(path); statErr == nil && s.Now().Sub(info.ModTime()) > abandoned {
				err = errors.Join(err, os.Remove(path))
			}
		}
	}
	if unpruned := s.Stores.Sessions.Prune(ctx); unpruned != nil {
		return errors.Join(err, unpruned)
	}
	return errors.Join(err, (&history.Book{Log: s.Stores.History, Now: s.Now}).Prune(ctx))
}

// inOtherFiles looks at the files in our folders that no store has searched.
func (p *purge) inOtherFiles(ctx context.Context, vaultsDir string) {
	for _, folder := range p.stores.Folders(ctx) {
		leftovers := folder.Leftovers()
		for _, path := range leftovers {
			// One that cannot be read belongs to a write in progress.
			if data, _ := os.ReadFile(path); p.inBytes(data) {
				p.found(path, "a temporary file", func() error { return os.Remove(path) })
			}
		}
		// Among the vaults this goes one folder down, where people put old copies.
		for _, path := range filesIn(folder.Dir, folder.Dir == vaultsDir) {
			if !p.searched[path] && !slices.Contains(leftovers, path) && !p.isHistory(path) {
				p.inForeign(ctx, &storage.Files{Dir: filepath.Dir(path)}, filepath.Base(path))
			}
		}
	}
}

func (p *purge) isHistory(path string) bool {
	log, inFiles := p.stores.History.(*storage.FileLog)
	return inFiles && filepath.Dir(path) == log.Dir && log.Owns(path)
}

// filesIn returns those of a folder that are not empty.
func filesIn(dir string, goesDown bool) (paths []string) {
	entries, _ := os.ReadDir(dir) // A folder that cannot be listed shows in its store's search.
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		switch info, err := os.Stat(path); {
		case err != nil:
		case info.IsDir() && goesDown && entry.Name() != ".git":
			paths = append(paths, filesIn(path, false)...)
		case fspath.IsFile(info.Mode()) && info.Size() > 0:
			paths = append(paths, path)
		}
	}
	return paths
}
