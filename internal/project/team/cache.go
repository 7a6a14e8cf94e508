package team

import (
	"fmt"
	"io/fs"
	"path/filepath"

	lru "github.com/hashicorp/golang-lru/v2"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/storage"
)

// A Cache spares a server from parsing and indexing a checkout's facts in each call. They are stale as soon as
// the name or the [storage.StampOf] of any file differs. It is safe for concurrent use.
type Cache struct {
	byFolder *lru.Cache[string, storage.Memo[Facts]]
}

// NewCache returns an empty one.
func NewCache() Cache {
	const checkouts = 8
	byFolder, _ := lru.New[string, storage.Memo[Facts]](checkouts) // Only a size below 1 fails.
	return Cache{byFolder}
}

// Read is [Listing.Read].
func (c Cache) Read(l Listing) Facts {
	known, _ := c.byFolder.Get(l.dir)
	if stamp := l.Stamp(); stamp == "" || stamp != known.Stamp {
		known = storage.Memo[Facts]{Stamp: stamp, Value: l.Read()}
		c.byFolder.Add(l.dir, known)
	}
	return known.Value
}

// Stamp changes whenever the name or the stamp of any file does. It is empty if one has none.
func (l Listing) Stamp() string {
	paths := text.Each(l.files, func(file fs.DirEntry) string { return filepath.Join(l.dir, file.Name()) })
	stamp := storage.StampOfAll(paths)
	if stamp == "" {
		return ""
	}
	return text.Digest(fmt.Sprintf("%s %q", stamp, l.elsewhere), 16)
}
