package vault_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/vault"
)

func TestAZeroValueWorksOrSaysWhatIsMissing(t *testing.T) {
	var store vault.Store
	_, err := store.Load(t.Context(), "shop")
	require.ErrorIs(t, err, vault.ErrNotOpen)
	_, err = store.List(t.Context())
	require.ErrorIs(t, err, vault.ErrNotOpen)
	assert.Empty(t, new(vault.Vault).Search(vault.Query{Text: "x"}))

	s := newShop(t)
	s.fill("a", "b")
	stored, err := s.put(vault.Fact{Key: "a", Content: "about a"}, vault.Limit{})
	require.NoError(t, err)
	assert.Empty(t, stored.Evicted)
	assert.Len(t, s.load().Search(vault.Query{}), 2)
}
