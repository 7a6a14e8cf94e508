// Package checkout compares what an entry says with the files of a project. It reads nothing
// outside the project, whatever paths or symlinks lead there.
package checkout

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/base/textfile"
	"mcp-memory/vault"
)

// These bound the work of one entry.
const (
	maxPaths = 200
	maxFiles = 12
	maxNames = 12
	// maxRead is in bytes. A larger file is only looked for.
	maxRead = 1 << 20
)

// A Checkout is one working copy of a project.
type Checkout struct {
	root *os.Root
	// folder is the caller's, within root.
	folder string
	// read has the content of the last few files that were read, or nil for those that could not be. Many
	// entries name the same files. It lasts for one call, so it is never stale.
	read *simplelru.LRU[string, *string]
}

// Open returns the checkout at top, as seen from a folder in it. The caller must close it.
func Open(top, folder string) (*Checkout, error) {
	inside, err := filepath.Rel(top, folder)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(top)
	if err != nil {
		return nil, err
	}
	read, err := simplelru.NewLRU[string, *string](maxFiles, nil)
	return &Checkout{root, filepath.ToSlash(inside), read}, err
}

// Close releases the folder.
func (c *Checkout) Close() { c.root.Close() }

// Note returns the paths in a text that exist, each with those of the text's identifiers that it holds.
func (c *Checkout) Note(text string) (noted vault.Noted) {
	var found, planned []string
	paths, places := Paths(text), map[string]string{}
	for _, written := range paths[:min(len(paths), maxPaths)] {
		if name, exists := c.find(written); exists {
			found, places[written] = append(found, written), name
		} else if looksLikeFile(written) {
			noted.Others = true
			// Its folder, which may exist, is not what the text is about.
			if asciiPath().FindString(written) == path.Dir(written)+"/" {
				planned = append(planned, written)
			}
		}
	}
	for _, written := range found {
		isNew := !slices.ContainsFunc(noted.Files, func(f vault.File) bool { return f.Path == places[written] })
		if isNew && len(noted.Files) < maxFiles && standsAlone(text, written, slices.Concat(found, planned)) {
			noted.Files = append(noted.Files, vault.File{Path: places[written]})
		}
	}
	names := identifiers(text, found)
	for i, file := range noted.Files {
		noted.Files[i].Names = c.namesIn(file.Path, names)
	}
	return noted
}

// namesIn returns those of some identifiers that a file's code has.
func (c *Checkout) namesIn(file string, names []string) (held []string) {
	if len(names) == 0 || c.content(file) == nil {
		return nil
	}
	code := *c.content(file)
	for _, name := range names {
		if len(held) < maxNames && holdsInCode(code, name) {
			held = append(held, name)
		}
	}
	return held
}

// standsAlone is false for a path that a text has only as a piece of a longer one.
func standsAlone(text, written string, all []string) bool {
	text = strings.ReplaceAll(text, `\`, "/")
	for _, longer := range all {
		if longer != written && strings.Contains(longer, written) {
			text = strings.ReplaceAll(text, longer, " ")
		}
	}
	return strings.Contains(text, written)
}

// find returns a path from the top, for one that is absolute or starts at a folder around the caller.
func (c *Checkout) find(written string) (name string, exists bool) {
	for _, name := range c.readings(written) {
		if _, err := c.root.Stat(name); err == nil {
			return name, true
		}
	}
	return "", false
}

// readings returns the paths from the top that a written one may stand for, the likeliest first.
func (c *Checkout) readings(written string) (names []string) {
	if native := filepath.FromSlash(written); filepath.IsAbs(native) {
		// The way to the project may lead through a symlink. The file itself is known by its own name.
		if !fspath.Within(c.root.Name(), native) && !strings.HasPrefix(written, "//") {
			native = filepath.Join(fspath.Real(filepath.Dir(native)), filepath.Base(native))
		}
		inside, _ := filepath.Rel(c.root.Name(), native) // Empty text is no name.
		names = []string{filepath.ToSlash(inside)}
	} else if !strings.HasPrefix(written, "/") {
		for folder := c.folder; folder != "." && fs.ValidPath(folder); folder = path.Dir(folder) {
			names = append(names, path.Join(folder, written))
		}
		names = append(names, path.Clean(written))
	}
	return slices.DeleteFunc(names, func(name string) bool {
		return !fs.ValidPath(name) || name == "." || name == ".git" || strings.HasPrefix(name, ".git/")
	})
}

// content returns nil for what is no text file of a fair size.
func (c *Checkout) content(name string) *string {
	content, known := c.read.Get(name)
	if !known {
		content = c.readText(name)
		c.read.Add(name, content)
	}
	return content
}

func (c *Checkout) readText(name string) *string {
	if info, err := c.root.Stat(name); err != nil || !fspath.IsFile(info.Mode()) || info.Size() > maxRead {
		return nil
	}
	data, err := c.root.ReadFile(name)
	if err != nil {
		return nil
	}
	// Identifiers are ASCII, so they show in the bytes of any other encoding too.
	if decoded, err := textfile.Decode(data); err == nil {
		data = decoded
	}
	return new(string(data))
}

func (c *Checkout) lacks(name string) bool {
	_, err := c.root.Stat(name)
	return fs.ValidPath(name) && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR))
}

// Gone returns the noted files of an entry that are missing, and the identifiers that none of
// its files holds any more. It passes over what the entry's text no longer names.
func (c *Checkout) Gone(e vault.Entry) (gone []string) {
	var present []vault.File
	for _, file := range e.Files[:min(len(e.Files), maxFiles)] {
		switch {
		case !strings.Contains(e.Content, path.Base(file.Path)):
		case c.lacks(file.Path):
			gone = append(gone, file.Path)
		default:
			present = append(present, file)
		}
	}
	for _, file := range present {
		for _, name := range file.Names {
			if holds(e.Content, name) && !slices.Contains(gone, name) && c.lost(name, file, present) {
				gone = append(gone, name)
			}
		}
	}
	return gone
}

// Missing returns the noted files of an entry that its text still names and that are missing. A file is not
// missing if one of the same name is among those that the text has been found to name now.
func (c *Checkout) Missing(e vault.Entry, found []vault.File) (missing []vault.File) {
	for _, file := range e.Files[:min(len(e.Files), maxFiles)] {
		isFound := slices.ContainsFunc(found, endsWith([]string{path.Base(file.Path)}))
		if !isFound && longestEnd(strings.ReplaceAll(e.Content, `\`, "/"), strings.Split(file.Path, "/")) > 0 &&
			c.lacks(file.Path) {
			missing = append(missing, file)
		}
	}
	return missing
}

// Moved returns the new paths of an entry's missing files, by their old ones, as far as they are known.
func (c *Checkout) Moved(e vault.Entry) (moved map[string]string) {
	for _, file := range e.Files {
		if file.MovedTo != "" && c.lacks(file.Path) && !c.lacks(file.MovedTo) {
			if moved == nil {
				moved = map[string]string{}
			}
			moved[file.Path] = file.MovedTo
		}
	}
	return moved
}

// lost is false for a name that has only moved among an entry's files, or whose file cannot be read.
func (c *Checkout) lost(name string, from vault.File, all []vault.File) bool {
	return c.content(from.Path) != nil && !slices.ContainsFunc(all, func(file vault.File) bool {
		content := c.content(file.Path)
		return content != nil && holds(*content, name)
	})
}

// MayBeGone guesses, for a text whose files were never noted. It returns the paths that start
// in a folder of the project and look like files, but are missing.
func (c *Checkout) MayBeGone(text string) (gone []string) {
	paths := Paths(text)
	for _, written := range paths[:min(len(paths), maxPaths)] {
		// Other letters beside a path are more often a sentence than a part of it.
		if !looksLikeFile(written) || asciiPath().FindString(written) != written {
			continue
		}
		first, _, _ := strings.Cut(path.Clean(written), "/")
		_, startsInProject := c.find(first)
		if _, exists := c.find(written); startsInProject && !exists {
			gone = append(gone, written)
		}
	}
	return gone
}
