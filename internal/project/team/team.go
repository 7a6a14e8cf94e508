// Package team keeps the facts that a team shares through git: one Markdown file for each, in a
// folder at the top of a checkout.
//
// A clone is a stranger's text. No link is followed, sizes are limited, and a file holds only what
// a tool could have stored. Whether to read the folder at all is the caller's decision.
package team

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/base/markdown"
	"mcp-memory/internal/base/text"
	"mcp-memory/vault"
)

// Folder is at the top of a checkout.
const Folder = ".mcp-memory"

const (
	maxFiles = 2000
	// maxSize is in bytes.
	maxSize = 64 << 10
)

// Facts are what a checkout shares. They must not be changed.
type Facts struct {
	Entries []vault.Entry
	// Problems name the files that are left out, and the fields that seem misspelt.
	Problems []error

	// layer holds Entries. It is kept with them, so that it is indexed only once.
	layer *vault.Vault
	// broken has the problems by the keys that their files seem meant for.
	broken map[string]error
	// elsewhere has the files that are not in the checkout.
	elsewhere []string
}

// IsElsewhere reports whether a file, whose entry is among the facts, is not in the checkout.
func (f Facts) IsElsewhere(file string) bool { return slices.Contains(f.elsewhere, file) }

// Vault returns the entries as a layer for [vault.Stack].
func (f Facts) Vault() *vault.Vault {
	if f.layer == nil {
		return new(vault.Vault)
	}
	return f.layer
}

// Broken returns the problem with the file that is meant to hold a key, or nil.
func (f Facts) Broken(key string) error {
	if len(f.broken) == 0 {
		return nil
	}
	key = strings.TrimSpace(key)
	return cmp.Or(f.broken[norm.NFC.String(key)], f.broken[stem(fileName(key))])
}

func (f *Facts) addProblem(name string, data []byte, err error) {
	err = fmt.Errorf("%s/%s: %w", Folder, name, err)
	f.Problems = append(f.Problems, err)
	for _, key := range likelyKeys(name, data) {
		f.broken[key] = err
	}
}

// A Listing is the files of a checkout's folder, none of which has been opened.
type Listing struct {
	dir   string
	files []fs.DirEntry
	// elsewhere has the content of further files, by their paths from the top.
	elsewhere map[string]string
}

// List returns the files that could hold facts. Most checkouts have none.
func List(top string) Listing {
	l := Listing{dir: filepath.Join(top, Folder)}
	if !isFolder(l.dir) {
		return l
	}
	all, _ := os.ReadDir(l.dir) // What cannot be listed shares nothing.
	l.files = slices.DeleteFunc(all, func(file fs.DirEntry) bool {
		name := strings.ToLower(file.Name())
		return strings.HasPrefix(name, ".") || name == "readme.md" ||
			!file.IsDir() && !strings.HasSuffix(name, extension)
	})
	return l
}

// With returns the listing with some files that the checkout does not have yet.
func (l Listing) With(elsewhere map[string]string) Listing {
	l.elsewhere = elsewhere
	return l
}

// IsEmpty reports whether there is nothing to read, here or elsewhere.
func (l Listing) IsEmpty() bool { return len(l.files)+len(l.elsewhere) == 0 }

// Len counts the files in the checkout.
func (l Listing) Len() int { return len(l.files) }

// Paths returns those of the files, from the top of the checkout.
func (l Listing) Paths() []string {
	return text.Each(l.files, func(file fs.DirEntry) string { return Folder + "/" + file.Name() })
}

// HasGained reports whether the file that [Write] gives a key has appeared since the listing was made.
func (l Listing) HasGained(key string) bool {
	if l.dir == "" {
		return false
	}
	name := fileName(strings.TrimSpace(key))
	_, err := os.Lstat(filepath.Join(l.dir, name))
	listed := func(file fs.DirEntry) bool { return strings.EqualFold(file.Name(), name) }
	return err == nil && isFolder(l.dir) && !slices.ContainsFunc(l.files, listed)
}

// isFolder is false for a link to one.
func isFolder(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.IsDir()
}

// Read returns the facts in the files.
func (l Listing) Read() (facts Facts) {
	if l.Len() > maxFiles {
		facts.Problems = []error{advice.Errorf("%s has more than %s files, and the rest are left out", Folder,
			text.Number(maxFiles)).Fix("remove some")}
	}
	holders := map[string]string{}
	facts.broken = map[string]error{}
	for _, file := range l.files[:min(l.Len(), maxFiles)] {
		data, err := l.read(file)
		var e vault.Entry
		if err == nil {
			e, err = decode(file.Name(), data)
		}
		if doc, _ := markdown.Parse(data); err == nil && doc.Front.Misspelt() != nil {
			facts.Problems = append(facts.Problems, fmt.Errorf("%s: %w", e.SharedIn, doc.Front.Misspelt()))
		}
		if holder := holders[e.Key]; err == nil && holder != "" {
			err = advice.Errorf("%s has the same key", holder).Fix("merge the two")
		}
		if err != nil {
			facts.addProblem(file.Name(), data, err)
			continue
		}
		facts.Entries, holders[e.Key] = append(facts.Entries, e), e.SharedIn
	}
	for _, file := range slices.Sorted(maps.Keys(l.elsewhere)) {
		// A problem is reported in the checkout that has the file.
		data := []byte(l.elsewhere[file])
		if e, err := decode(path.Base(file), data); err == nil && len(data) <= maxSize && holders[e.Key] == "" {
			facts.Entries, facts.elsewhere = append(facts.Entries, e), append(facts.elsewhere, file)
		}
	}
	facts.layer = vault.Of(facts.Entries)
	return facts
}

func (l Listing) read(file fs.DirEntry) ([]byte, error) {
	switch info, err := file.Info(); {
	case err != nil:
		return nil, err
	case !fspath.IsFile(info.Mode()):
		return nil, advice.New("it is a link or a folder", "put a plain file in its place")
	case info.Size() > maxSize:
		return nil, advice.New("it has more than 64 KiB", "split it up")
	}
	data, err := os.ReadFile(filepath.Join(l.dir, file.Name()))
	return data, errors.Unwrap(err)
}
