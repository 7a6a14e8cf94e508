package purge_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
)

func TestTidyingRemovesOnlyWhatIsOld(t *testing.T) {
	m := memtest.Parallel(t, "shop")
	m.Put("k", "x")
	const leftover = ".dsh/storages/task-memory/.shop.json123"
	m.Write(leftover, "{")
	require.NoError(t, m.Purger.Tidy(t.Context()))
	assert.FileExists(t, m.Path(leftover))

	m.Clock.Advance(100 * 24 * time.Hour)
	require.NoError(t, m.Purger.Tidy(t.Context()))
	assert.NoFileExists(t, m.Path(leftover))
	assert.NoFileExists(t, m.Path(memtest.HistoryFile("task-shop")))
	assert.Len(t, m.Contents(), 1)
}

func TestPurgeErasesWhatIsOursAndNamesWhatIsNot(t *testing.T) {
	m := memtest.Parallel(t, "shop")
	const leftover, copied = ".dsh/storages/task-memory/.shop.json12", ".dsh/storages/task-memory/old/copy.json"
	for _, file := range []string{leftover, copied, ".dsh/memories/users/ana/MEMORY.md.orig"} {
		m.Write(file, leak)
	}
	assert.ElementsMatch(t, []string{"copy.json", "MEMORY.md.orig"}, purge(m))
	assert.NoFileExists(t, m.Path(leftover))
	assert.Equal(t, leak, m.Read(copied))
}
