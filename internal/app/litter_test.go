package app

import (
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/base/config"
	"mcp-memory/internal/service"
	"mcp-memory/internal/storage"
)

func TestLitterIsToldByWhoseItIs(t *testing.T) {
	home := t.TempDir()
	settings := &config.Settings{
		Home: home, StorageRoot: filepath.Join(home, "vaults"), Dir: filepath.Join(home, "notes"),
	}
	want := map[string]service.LitterKind{
		"vaults/.shop.json12": service.Temporary, "vaults/old/shop.json": service.Unknown,
		"notes/users/ana/MEMORY.md.orig": service.Unknown, "storages/mcp-memory/cache/vectors": service.Derived,
	}
	for _, name := range append(slices.Collect(maps.Keys(want)), "storages/mcp-memory/history/notes.jsonl") {
		if want[name] == service.Derived {
			name += "/x"
		}
		require.NoError(t, storage.WriteFile(filepath.Join(home, name), []byte("x")))
	}
	got := map[string]service.LitterKind{}
	for _, l := range newFolders(settings).litter(t.Context()) {
		got[filepath.ToSlash(l.Location[len(home)+1:])] = l.Kind
	}
	assert.Equal(t, want, got)
}
