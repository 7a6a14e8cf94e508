package service_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/dev/sample"
	"mcp-memory/internal/service"
)

func TestRestoringOneTextLeavesLaterChangesAlone(t *testing.T) {
	m := memtest.Parallel(t, "shop")
	seen := m.Put("port", "5432").Entry
	require.NoError(t, m.Discard(t.Context(), m.Here(), seen))
	m.Put("region", "Paris")
	records, err := m.History(t.Context(), m.Owner)
	require.NoError(t, err)

	_, err = m.Restore(t.Context(), m.Here(), records[1].ID, "region")
	require.ErrorIs(t, err, service.ErrNotOnRecord)
	_, err = m.Restore(t.Context(), m.Here(), records[1].ID, "port")
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"port": "5432", "region": "Paris"}, m.Contents())
}

func TestOnlyADeletedTaskIsListedAsOne(t *testing.T) {
	m := memtest.Parallel(t, "")
	for task, deletes := range map[string]bool{"emptied": false, "deleted": true} {
		m.WriteVault(task, sample.Facts(2))
		_, err := m.Clear(t.Context(), m.At(m.Owner.In(task)), deletes)
		require.NoError(t, err)
	}
	deletions, err := m.Deletions(t.Context(), m.Owner)
	require.NoError(t, err)
	require.Len(t, deletions, 1)
	assert.Equal(t, "deleted", deletions[0].Task)

	_, err = m.Undo(t.Context(), m.Owner.In("deleted"), deletions[0].ID)
	require.NoError(t, err)
	deletions, err = m.Deletions(t.Context(), m.Owner)
	require.NoError(t, err)
	assert.Empty(t, deletions)
}
