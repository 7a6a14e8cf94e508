package vault_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/vault"
)

func TestZeroValuesWork(t *testing.T) {
	assert.Empty(t, new(vault.Vault).Search(vault.Query{Text: "x"}))

	s := newShop(t)
	s.fill("a", "b")
	stored, err := s.put(vault.Fact{Key: "a", Content: "about a"}, vault.Limit{})
	require.NoError(t, err)
	assert.Empty(t, stored.Evicted)
	assert.Len(t, s.load().Search(vault.Query{}), 2)
}
