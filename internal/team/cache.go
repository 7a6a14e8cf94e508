package team

import (
	"path/filepath"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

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
	if stamp := l.stamp(); stamp == "" || stamp != known.stamp {
		known = stamped{stamp, l.Read()}
		c.byFolder.Add(l.dir, known)
	}
	return known.facts
}

// stamp joins the names and stamps of all files. It is empty if one has none.
func (l Listing) stamp() string {
	var all strings.Builder
	for _, file := range l.files {
		stamp := storage.StampOf(filepath.Join(l.dir, file.Name()))
		if stamp == "" && file.Type().IsRegular() {
			return ""
		}
		all.WriteString(file.Name() + "/" + stamp + "/")
	}
	return all.String()
}
