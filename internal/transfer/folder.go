package transfer

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mcp-memory/internal/advice"
	"mcp-memory/internal/storage"
	"mcp-memory/internal/text"
	"mcp-memory/vault"
)

// These limits tell a folder of memory from a home folder or a whole disk.
const (
	maxPages       = 2000
	maxPageBytes   = 16 << 20
	maxFolderItems = 20_000
)

func isMarkdown(name string) bool {
	return slices.Contains([]string{".md", ".mdc", ".markdown", ".cursorrules"}, strings.ToLower(path.Ext(name)))
}

// Open reads the file or the folder that f names, or stdin for "-".
func Open(f File, stdin *os.File) (Content, error) {
	file := stdin
	if f.Name != "-" {
		opened, err := os.Open(f.Name)
		if err != nil {
			return Content{}, errors.Unwrap(err)
		}
		defer opened.Close()
		file, f.Beside = opened, beside(os.DirFS(filepath.Dir(f.Name)), ".")
	}
	switch info, err := file.Stat(); {
	case err != nil:
	case info.IsDir():
		return readFolder(f)
	case info.Size() > storage.MaxSize:
		return Content{}, storage.ErrTooLarge
	case info.Mode().IsRegular():
		f.Modified = info.ModTime()
	}
	var err error
	switch f.Data, err = io.ReadAll(io.LimitReader(file, storage.MaxSize+1)); {
	case err != nil:
		return Content{}, err
	case len(f.Data) > storage.MaxSize:
		return Content{}, storage.ErrTooLarge
	}
	return Read(f)
}

func beside(files fs.FS, folder string) func(string) bool {
	return func(name string) bool {
		_, err := fs.Stat(files, path.Join(folder, name))
		return err == nil
	}
}

// readFolder takes the Markdown in a folder and below. A file that cannot be read is named, and
// the rest comes in.
func readFolder(folder File) (Content, error) {
	if folder.Target != "" {
		return Content{}, advice.New("--target takes one file", "name that file, or leave --target out")
	}
	// A link in a stranger's repository must not bring in the user's other files.
	root, err := os.OpenRoot(folder.Name)
	if err != nil {
		return Content{}, err
	}
	defer root.Close()
	names, err := listPages(root.FS())
	if err != nil {
		return Content{}, err
	}
	all, task, seen := Content{Format: markdownFormat}, Task{}, map[string]bool{}
	for _, name := range names {
		f, err := folder.page(root, name)
		if err == nil && (seen[string(f.Data)] || strings.TrimSpace(string(f.Data)) == "") {
			continue // CLAUDE.md is often a link to AGENTS.md.
		}
		seen[string(f.Data)] = true
		var content Content
		if err == nil {
			content, err = readMarkdown(f, f.Data)
		}
		switch {
		case errors.Is(err, errIndex):
			all.Remarks = append(all.Remarks, fmt.Sprintf("Left out, as only an index: %s.", name))
		case err != nil:
			task.Refused = append(task.Refused, vault.Skipped{Key: name, Reason: err.Error()})
		case len(content.Tasks) > 0:
			task = task.Add(content.Tasks[0])
		}
		all.Notes, all.Remarks = append(all.Notes, content.Notes...), append(all.Remarks, content.Remarks...)
	}
	if len(all.Notes) == 0 || task.IsForeign() || len(task.Refused) > 0 {
		all.Tasks = []Task{task}
	}
	return all, nil
}

func (folder File) page(root *os.Root, name string) (File, error) {
	f := File{Name: name, ForTask: folder.ForTask, Now: folder.Now, inFolder: true}
	f.Beside = beside(root.FS(), path.Dir(name))
	info, err := root.Stat(name)
	switch {
	case err != nil:
		return f, err
	case !info.Mode().IsRegular() || info.Size() > maxPageBytes:
		return f, errors.New("it is not a text file")
	}
	f.Modified = info.ModTime()
	f.Data, err = root.ReadFile(name)
	return f, err
}

// ruleFolders are the hidden ones in which hosts keep a project's rules.
var ruleFolders = []string{".cursor", ".claude"}

func listPages(files fs.FS) (names []string, err error) {
	var items, size int64
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		base := entry.Name()
		isHidden := name != "." && strings.HasPrefix(base, ".") && !slices.Contains(ruleFolders, base)
		switch items++; {
		case entry.IsDir() && (isHidden || base == "node_modules" || name == ".claude/worktrees"):
			return fs.SkipDir
		case !entry.IsDir() && isMarkdown(base) && !strings.HasPrefix(base, "._"):
			names = append(names, name)
			if info, err := entry.Info(); err == nil {
				size += info.Size()
			}
		}
		if len(names) > maxPages || size > maxPageBytes || items > maxFolderItems {
			return advice.Errorf("a folder may have %s Markdown files of 16 MiB in all, among %s files",
				text.Number(maxPages), text.Number(maxFolderItems)).Fix("name the folder that holds the memory")
		}
		return nil
	})
	if err == nil && len(names) == 0 {
		err = advice.New("the folder has no Markdown", "name another, or one file by itself")
	}
	return names, err
}
