package session

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/storage"
)

func newStore(t *testing.T) (*Store, *time.Time) {
	clock := new(time.Now())
	files := &storage.Files{Dir: t.TempDir(), Owns: func(name string) bool { return filepath.Ext(name) == ".json" }}
	return NewStore(files, func() time.Time { return *clock }), clock
}

func get(t *testing.T, s *Store, key Key) State {
	state, err := s.Get(t.Context(), key)
	require.NoError(t, err)
	return state
}

func TestABindingUnusedForAYearIsPruned(t *testing.T) {
	s, clock := newStore(t)
	used, idle := Key{ID: "used"}, Key{ID: "idle"}
	for _, key := range []Key{used, idle} {
		require.NoError(t, s.Change(t.Context(), key, func(s *State) { s.Task = "shop" }))
	}
	for _, want := range []string{"shop", ""} {
		*clock = clock.Add(200 * day)
		require.NoError(t, s.Arrive(t.Context(), used))
		require.NoError(t, s.Prune(t.Context()))
		assert.Equal(t, "shop", get(t, s, used).Task)
		assert.Equal(t, want, get(t, s, idle).Task)
	}
}

func TestADamagedSessionStartsAfreshButOneOfALaterFormatIsKept(t *testing.T) {
	s, _ := newStore(t)
	key := Key{ID: "s"}
	file := s.stored.Locate(key.document())
	for _, content := range []string{"", "\x00\x00\x00", `{"version": 1, "task": "sh`, "[]"} {
		require.NoError(t, os.WriteFile(file, []byte(content), 0o600))
		require.NoError(t, s.Change(t.Context(), key, func(s *State) { s.Task = "shop" }))
		assert.Equal(t, "shop", get(t, s, key).Task)
		assert.True(t, get(t, s, key).Lost)
	}
	require.NoError(t, os.WriteFile(file, []byte(`{"version": 2}`), 0o600))
	assert.ErrorContains(t, s.Change(t.Context(), key, func(*State) {}), "upgrade")
}
