package team

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path/filepath"

	lru "github.com/hashicorp/golang-lru/v2"

	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/storage"
)

// A Cache spares a server from parsing and indexing a checkout's facts in each call. They are stale as soon as
// the name or the [storage.StampOf] of any file differs. It is safe for concurrent use.
type Cache struct{ byFolder *lru.Cache[string, stamped] }

type stamped struct {
	stamp string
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
	if stamp := l.Stamp(); stamp == "" || stamp != known.stamp {
		known = stamped{stamp, l.Read()}
		c.byFolder.Add(l.dir, known)
	}
	return known.facts
}

// Stamp changes whenever the name or the stamp of any file does. It is empty if one has none.
func (l Listing) Stamp() string {
	all := sha256.New()
	for _, file := range l.files {
		stamp := storage.StampOf(filepath.Join(l.dir, file.Name()))
		if stamp == "" && fspath.IsFile(file.Type()) {
			return ""
		}
		all.Write([]byte(file.Name() + "/" + stamp + "/"))
	}
	fmt.Fprintf(all, "%q", l.elsewhere)
	return hex.EncodeToString(all.Sum(nil))
}
