package exchange

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/storage"
)

// InFolder returns the place in a folder that another program keeps in step.
func InFolder(dir string) Place { return folder(dir) }

type folder string

func (f folder) locate(file *File) string { return filepath.Join(string(f), file.Path()) }

func (f folder) Check(context.Context) (hasOthers bool, _ error) {
	_ = os.Mkdir(string(f), 0o700) // Reading it says what is wrong.
	entries, err := os.ReadDir(string(f))
	if err != nil {
		return false, fmt.Errorf("cannot use the folder: %w", err)
	}
	for _, entry := range entries {
		hasOthers = hasOthers || entry.Name() != FolderName && !strings.HasPrefix(entry.Name(), ".")
	}
	return hasOthers, nil
}

// checkMounted keeps a write from making the folder again, which would hide that a disk is not mounted.
func (f folder) checkMounted() error {
	if info, err := os.Stat(string(f)); err != nil || !info.IsDir() {
		return advice.Errorf("there is no folder %s", f).Fix("mount it, or choose another with `mcp-memory sync --to`")
	}
	return nil
}

var errInCloud = errors.New("iCloud has not downloaded it; choose Keep Downloaded for the place's folder")

// List passes over all that has another name or is a link.
func (f folder) List(context.Context) (files []*File, _ error) {
	if err := f.checkMounted(); err != nil {
		return nil, err
	}
	return listFiles(os.DirFS(string(f)))
}

func listFiles(place fs.FS) (files []*File, _ error) {
	machines, err := fs.ReadDir(place, FolderName)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, machine := range machines {
		if !machine.IsDir() {
			continue
		}
		entries, err := fs.ReadDir(place, path.Join(FolderName, machine.Name()))
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			info, err := entry.Info()
			if err != nil || !fspath.IsFile(info.Mode()) {
				continue
			}
			// iCloud leaves .NAME.icloud in the place of a file that is only on its servers.
			name, isInCloud := strings.CutSuffix(entry.Name(), ".icloud")
			if isInCloud {
				name = strings.TrimPrefix(name, ".")
			}
			file, isOurs := fileAt(machine.Name(), name, fmt.Sprint(info.Size(), info.ModTime().UnixNano()))
			if isInCloud {
				file.Err = errInCloud
			} else if info.Size() > maxSize {
				file.Err = errDamaged
			}
			if isOurs {
				files = append(files, file)
			}
		}
	}
	return files, nil
}

func (f folder) Load(_ context.Context, files []*File) error {
	for _, file := range files {
		if file.Err == nil {
			file.Data, file.Err = os.ReadFile(f.locate(file))
		}
	}
	return nil
}

func (f folder) Update(_ context.Context, added, removed []*File) error {
	err := f.checkMounted()
	for _, file := range added {
		if err == nil {
			err = storage.WriteFile(f.locate(file), file.Data)
		}
	}
	for _, file := range removed {
		placeholder := filepath.Join(filepath.Dir(f.locate(file)), "."+file.Name+".icloud")
		if err == nil {
			err = errors.Join(os.RemoveAll(f.locate(file)), os.RemoveAll(placeholder))
		}
	}
	if err != nil {
		return fmt.Errorf("cannot write to the place: %w", err)
	}
	return nil
}
