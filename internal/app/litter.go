package app

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/service"
	"mcp-memory/internal/storage"
)

// litter lists the files in all our folders, but for empty ones and the lists of history.
func (f *folders) litter(ctx context.Context) (all []service.Litter) {
	add := func(kind service.LitterKind, paths ...string) {
		for _, path := range paths {
			info, err := os.Stat(path)
			if err == nil && (kind != service.Unknown || fspath.IsFile(info.Mode()) && info.Size() > 0) {
				all = append(all, litterAt(path, kind, info))
			}
		}
	}
	for _, folder := range f.all(ctx) {
		leftovers := folder.Leftovers()
		add(service.Temporary, leftovers...)
		isLeftover := func(path string) bool { return slices.Contains(leftovers, path) }
		add(service.Unknown, slices.DeleteFunc(f.filesOf(folder), isLeftover)...)
	}
	add(service.Derived, f.settings.CacheDir("vectors"))
	return all
}

func litterAt(path string, kind service.LitterKind, info fs.FileInfo) service.Litter {
	return service.Litter{
		Location: path, Kind: kind, Modified: info.ModTime(),
		Read: func() ([]byte, error) {
			folder := storage.Files{Dir: filepath.Dir(path)}
			doc, err := folder.Read(context.Background(), filepath.Base(path), storage.Version{})
			return doc.Data, err
		},
		Remove: func() error { return os.RemoveAll(path) },
	}
}

func (f *folders) all(ctx context.Context) []*storage.Files {
	all := []*storage.Files{
		f.vaults.Documents().(*storage.Files), f.sessions, f.tokens, f.errors, f.loose, &f.history.Files,
		&f.usage.Files,
	}
	users, _ := f.users(ctx) // Whoever wants their notes meets the same failure.
	for _, user := range users {
		if notes, err := f.notes(user); err == nil {
			all = append(all, notes.Documents().(*storage.Files))
		}
	}
	return all
}

// filesOf goes one folder down among the vaults, where people put old copies.
func (f *folders) filesOf(folder *storage.Files) (paths []string) {
	for _, name := range namesIn(folder.Dir) {
		path := folder.Locate(name)
		if folder != &f.history.Files || !folder.Owns(name) {
			paths = append(paths, path)
		}
		if folder.Dir == f.settings.StorageRoot && name != ".git" {
			for _, inner := range namesIn(path) {
				paths = append(paths, filepath.Join(path, inner))
			}
		}
	}
	return paths
}

// namesIn returns nothing for what is not a folder.
func namesIn(dir string) (names []string) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}
