package storage

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/zeebo/xxh3"

	"mcp-memory/internal/base/advice"
)

// Files is a Store with one file per document. The folder appears with the first
// write.
type Files struct {
	Dir string
	// Owns tells this store's documents from the other files in Dir.
	Owns func(name string) bool
	// OneLock makes all documents share a lock file. Lock files can never be
	// deleted safely, so this suits documents that come and go.
	OneLock bool

	turns Turns
}

// Locate returns the document's path.
func (f *Files) Locate(name string) string { return filepath.Join(f.Dir, name) }

func (f *Files) path(name string) (string, error) {
	if !filepath.IsLocal(name) || filepath.Base(name) != name {
		return "", advice.Errorf("%q cannot be a file name on this system", name).
			Fix("choose another name")
	}
	return f.Locate(name), nil
}

// Read implements [Store].
func (f *Files) Read(_ context.Context, name string, known Version) (Document, error) {
	path, err := f.path(name)
	if err != nil {
		return Document{}, err
	}
	if known.Stamp != "" && StampOf(path) == known.Stamp {
		return Document{Exists: true, Version: known, Unchanged: true}, nil
	}
	doc, err := readFile(path, known)
	return doc, explain(err)
}

// explain adds the cure to an error that is the caller's to mend.
func explain(err error) error {
	if errors.Is(err, syscall.ENAMETOOLONG) {
		return advice.For(err).Fix("choose a shorter name")
	}
	return err
}

// Update implements [Store]. It trusts no stamp: a write builds on the bytes
// that are in the file.
func (f *Files) Update(
	ctx context.Context, name string, known Version, fn func(Document) (Revision, error),
) (Version, error) {
	path, unlock, err := f.lock(ctx, name)
	if err != nil {
		return Version{}, explain(err)
	}
	defer unlock()

	doc, err := readFile(path, known)
	if err != nil {
		return Version{}, err
	}
	rev, err := fn(doc)
	switch {
	case err != nil:
		return Version{}, err
	case rev.Remove && doc.Exists:
		return Version{}, removeFile(path)
	case rev.Data == nil:
		return doc.Version, nil
	case rev.Unflushed:
		return Version{sum: xxh3.Hash(rev.Data)}, f.writeUnflushed(name, rev.Data)
	}
	version, err := saveFile(path, rev)
	return version, explain(err)
}

// List implements [Store].
func (f *Files) List(context.Context) ([]Info, error) {
	entries, err := os.ReadDir(f.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var infos []Info
	for _, entry := range entries {
		if entry.IsDir() || !f.Owns(entry.Name()) {
			continue
		}
		// A file that cannot be examined is listed, so that reading it says why.
		info := Info{Name: entry.Name()}
		switch s, err := stat(f.Locate(info.Name)); {
		case errors.Is(err, fs.ErrNotExist):
			continue
		case err == nil:
			info.Stamp, info.Modified = s.stamp(), s.modified
		}
		infos = append(infos, info)
	}
	return infos, nil
}
