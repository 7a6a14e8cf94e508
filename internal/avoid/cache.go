package avoid

import (
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json"

	"mcp-memory/internal/storage"
)

// A Cache is a folder that has, for each vault and each checkout's shared facts, only the patterns in it. The hook
// runs before every command, as a new process, and this spares it reading all entries each time.
//
// A list is stale as soon as its source has another stamp. Deleting the folder loses nothing.
type Cache string

// A List is the patterns that some source had at a stamp.
type List struct {
	Stamp    string   `json:"stamp"`
	Patterns []string `json:"patterns"`
}

func (c Cache) path(name string) string { return filepath.Join(string(c), name+".json") }

// Get returns the zero List for one that is missing or damaged.
func (c Cache) Get(name string) (l List) {
	if data, err := os.ReadFile(c.path(name)); err != nil || json.Unmarshal(data, &l) != nil {
		return List{}
	}
	return l
}

// Put never fails: at worst, the source is read again.
func (c Cache) Put(name string, l List) {
	if data, err := json.Marshal(l); err == nil && l.Stamp != "" {
		_ = storage.WriteFile(c.path(name), data)
	}
}

// Clear removes all lists.
func (c Cache) Clear() error { return os.RemoveAll(string(c)) }
