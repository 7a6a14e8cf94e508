// Package team keeps the facts that a team shares through git: one Markdown file for each, in a
// folder at the top of a checkout.
//
// A clone is a stranger's text. No link is followed, sizes are limited, and a file holds only what
// a tool could have stored. Whether to read the folder at all is the caller's decision.
package team

import (
	"errors"
	"fmt"
	"hash/maphash"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"mcp-memory/internal/advice"
	"mcp-memory/internal/text"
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
	// Problems name the files that are left out.
	Problems []error
}

// A Listing is the files of a checkout's folder, none of which has been opened.
type Listing struct {
	dir   string
	files []fs.DirEntry
}

// List returns the files that could hold facts. Most checkouts have none.
func List(top string) Listing {
	l := Listing{dir: filepath.Join(top, Folder)}
	if info, err := os.Lstat(l.dir); err != nil || !info.IsDir() {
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

// Len counts the files.
func (l Listing) Len() int { return len(l.files) }

// Read returns the facts in the files.
func (l Listing) Read() (facts Facts) {
	if l.Len() > maxFiles {
		facts.Problems = []error{advice.Errorf("%s has more than %s files, and the rest are left out", Folder,
			text.Number(maxFiles)).Fix("remove some")}
	}
	holders := map[string]string{}
	for _, file := range l.files[:min(l.Len(), maxFiles)] {
		data, err := l.read(file)
		var e vault.Entry
		if err == nil {
			e, err = decode(file.Name(), data)
		}
		if holder := holders[e.Key]; err == nil && holder != "" {
			err = advice.Errorf("%s has the same key", holder).Fix("merge the two")
		}
		if err != nil {
			facts.Problems = append(facts.Problems, fmt.Errorf("%s/%s: %w", Folder, file.Name(), err))
			continue
		}
		facts.Entries, holders[e.Key] = append(facts.Entries, e), e.SharedIn
	}
	return facts
}

func (l Listing) read(file fs.DirEntry) ([]byte, error) {
	switch info, err := file.Info(); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, advice.New("it is a link or a folder", "put a plain file in its place")
	case info.Size() > maxSize:
		return nil, advice.New("it has more than 64 KiB", "split it up")
	}
	data, err := os.ReadFile(filepath.Join(l.dir, file.Name()))
	return data, errors.Unwrap(err)
}

// Holding returns the paths of the files whose name or bytes pass a test.
func (l Listing) Holding(test func([]byte) bool) (paths []string) {
	for _, file := range l.files {
		if data, _ := l.read(file); test(data) || test([]byte(file.Name())) {
			paths = append(paths, filepath.Join(l.dir, file.Name()))
		}
	}
	return paths
}

var seed = maphash.MakeSeed()

// stamp is 0 while a file is so fresh that another edit could land on the same time.
func (l Listing) stamp() uint64 {
	const coarsestClock = 2 * time.Second
	var h maphash.Hash
	h.SetSeed(seed)
	for _, file := range l.files {
		info, err := file.Info()
		if err != nil || time.Since(info.ModTime()).Abs() < coarsestClock {
			return 0
		}
		maphash.WriteComparable(&h, struct {
			name       string
			size, time int64
		}{file.Name(), info.Size(), info.ModTime().UnixNano()})
	}
	return h.Sum64()
}

// A Cache spares a server from reading files that have not changed. It is safe for concurrent use.
type Cache struct{ byFolder *lru.Cache[string, stamped] }

type stamped struct {
	stamp uint64
	facts Facts
}

// NewCache returns an empty one.
func NewCache() Cache {
	const checkouts = 8
	byFolder, _ := lru.New[string, stamped](checkouts) // Only a size below 1 fails.
	return Cache{byFolder}
}

// Read is [Listing.Read].
func (c Cache) Read(l Listing) Facts {
	known, _ := c.byFolder.Get(l.dir)
	if stamp := l.stamp(); stamp == 0 || stamp != known.stamp {
		known = stamped{stamp, l.Read()}
		c.byFolder.Add(l.dir, known)
	}
	return known.facts
}
