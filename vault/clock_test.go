package vault_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/vault"
)

func TestTimesAheadOfTheClockDoNotPickWhatIsEvictedOrShown(t *testing.T) {
	s, ahead := newShop(t), noon.Add(time.Hour).UnixMilli()
	var entries []string
	for i := range 8 {
		entries = append(entries, fmt.Sprintf(`{"key": "old%d", "content": "x", "updatedAt": %d}`, i, ahead+int64(i)))
	}
	s.write(fmt.Sprintf(`{"updatedAt": %d, "entries": [%s]}`, ahead+8, strings.Join(entries, ",")))
	for i := range 5 {
		// Each write comes from another process.
		s.store = vault.Open(filepath.Dir(s.file))
		stored, err := s.put(vault.Fact{Key: fmt.Sprint("new", i), Content: "x"}, vault.Limit{Max: 8})
		require.NoError(t, err)
		assert.Equal(t, []string{fmt.Sprint("old", i)}, keysOf(stored.Evicted))
		assert.WithinDuration(t, noon, time.UnixMilli(stored.Entry.UpdatedAt), time.Second, "its date stays true")
	}
	assert.Equal(t, []string{"new4", "new3", "new2", "new1", "new0", "old7"}, keysOf(s.load().Top(6)))
}

func TestALoadedVaultCannotBeChanged(t *testing.T) {
	s := newShop(t)
	s.fill("a")
	assert.Panics(t, func() { s.load().Forget("a", noon) })
	assert.Panics(t, func() { _, _ = s.load().Put(vault.Fact{Key: "b", Content: "x"}, noon, vault.Limit{}) })
	assert.Equal(t, []string{"a"}, s.keys())
}
