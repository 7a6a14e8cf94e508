package exchange

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"mcp-memory/internal/merge"
	"mcp-memory/internal/storage"
)

// FolderName is that of our own folder in a place, which may have other things too.
const FolderName = "mcp-memory-sync"

// A Folder has a subfolder of files for each machine.
type Folder string

// A File is one in a Folder.
type File struct {
	Machine, Path string
	// Stamp changes when the file does.
	Stamp string
}

// List returns the files by their groups. It passes over all that has another name or is a link.
func (f Folder) List() (map[string][]File, error) {
	groups := map[string][]File{}
	machines, err := os.ReadDir(string(f))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, machine := range machines {
		if !machine.IsDir() {
			continue
		}
		dir := filepath.Join(string(f), machine.Name())
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			match := names().file.FindStringSubmatch(entry.Name())
			if info, err := entry.Info(); match != nil && err == nil && info.Mode().IsRegular() {
				stamp := fmt.Sprint(machine.Name(), entry.Name(), info.Size(), info.ModTime().UnixNano())
				groups[match[1]] = append(groups[match[1]],
					File{machine.Name(), filepath.Join(dir, entry.Name()), stamp})
			}
		}
	}
	return groups, nil
}

// Read returns a file's versions, and the collection that they are of.
func (f File) Read() (collection string, _ []merge.Version, _ error) {
	if info, err := os.Stat(f.Path); err == nil && info.Size() > 2*storage.MaxSize {
		return "", nil, errDamaged
	}
	data, err := os.ReadFile(f.Path)
	if err != nil {
		return "", nil, err
	}
	return decode(filepath.Base(f.Path), data)
}

// Write adds a file of a machine, and returns its path.
func (f Folder) Write(machine, collection string, versions []merge.Version) (string, error) {
	name, data, err := encode(collection, versions)
	if err != nil {
		return "", err
	}
	path := filepath.Join(string(f), machine, name)
	return path, storage.WriteFile(path, data)
}
