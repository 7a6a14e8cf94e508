package service_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/budget"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/dev/sample"
)

func TestUndoingAClearKeepsWhatWasStoredSince(t *testing.T) {
	m := memtest.Parallel(t, "shop")
	m.WriteVault("shop", sample.Facts(397))
	_, err := m.Clear(t.Context(), m.Here(), false)
	require.NoError(t, err)
	m.Put("fact-7", "stored again")
	records, err := m.History(t.Context(), m.Owner)
	require.NoError(t, err)

	undone, err := m.Undo(t.Context(), m.Owner, records[1].ID)
	require.NoError(t, err)
	assert.Equal(t, []string{"fact-7"}, undone.Kept)
	assert.Len(t, m.Contents(), 397)
	assert.Equal(t, "stored again", m.Contents()["fact-7"])
}

func TestUndoTakesBackTheLatestChangeThoughAnEarlierOneIsAhead(t *testing.T) {
	m := memtest.Parallel(t, "")
	m.Clock.Advance(5 * time.Minute)
	_, err := m.EditNotes(t.Context(), m.Owner, budget.Memory, budget.Op{Content: "a note"})
	require.NoError(t, err)
	m.Put("right", "x")
	m.Clock.Advance(-5 * time.Minute)
	m.Put("mistake", "x")

	_, err = m.Undo(t.Context(), m.Owner, "")
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"right": "x"}, m.Contents())
	assert.Equal(t, "a note\n", m.Read(memtest.MemoryFile))
}

func TestAChangeThatCannotBeRecordedSaysSo(t *testing.T) {
	for _, inTheWay := range []string{memtest.HistoryFile("task-shop") + "/x", ".dsh/storages/mcp-memory/history"} {
		m := memtest.NewHome(t).Open("task=shop")
		m.Write(inTheWay, "")
		r := m.Serve().Try("memory_remember", memtest.Args{"key": "k", "content": "x"})
		assert.Regexp(t, "(?s)cannot be undone.*Remembered", r.Text())
		assert.Contains(t, r.StructuredContent["warning"], "cannot be undone")
		assert.Equal(t, map[string]string{"k": "x"}, m.Contents())
	}
}

func TestUndoDoesNotReachPastAChangeThatIsNotOnRecord(t *testing.T) {
	m := memtest.Parallel(t, "shop")
	m.Put("a", "1")
	recorded := m.Read(memtest.HistoryFile("task-shop"))
	m.Clock.Advance(time.Second)
	m.Put("b", "2")
	m.Write(memtest.HistoryFile("task-shop"), recorded)
	_, err := m.Undo(t.Context(), m.Owner, "")
	require.ErrorContains(t, err, "not on record")
	assert.Len(t, m.Contents(), 2)
}

func TestASecretIsNotTakenForATaskOrKeptInHistory(t *testing.T) {
	m := memtest.NewHome(t).Open("task=" + memtest.Token)
	_, err := m.Locate(t.Context(), m.Owner)
	require.True(t, guard.IsSecret(err))
	assert.Empty(t, m.Files())

	m = memtest.NewHome(t).Open()
	m.Owner.Session.ID = memtest.Token
	m.Put("k", "x")
	assert.NotContains(t, fmt.Sprint(m.Files(), m.Settings().Origins()), memtest.Token)
}

func TestUndoStepsBackThroughTheNotesAndStopsAtAPurge(t *testing.T) {
	m, ctx := memtest.Parallel(t, ""), t.Context()
	m.Put("k", "hunter2")
	_, err := m.Purger.Purge(ctx, m.Here(), "hunter2", true)
	require.NoError(t, err)
	_, err = m.EditNotes(ctx, m.Owner, budget.User, budget.Op{Content: "one"}, budget.Op{Content: "two"})
	require.NoError(t, err)
	m.Write(memtest.UserFile, "one\n§\ntwo, edited\n")

	undone, err := m.Undo(ctx, m.Owner, "")
	require.NoError(t, err)
	assert.Equal(t, []string{"two"}, undone.Kept)
	assert.Equal(t, "two, edited\n", m.Read(memtest.UserFile))
	for id, want := range map[string]string{
		"": "a purge cannot be undone", undone.ID: "undone already", "x": "no change",
	} {
		_, err = m.Undo(ctx, m.Owner, id)
		require.ErrorContains(t, err, want)
	}
}

func TestARenameIsUndoneWholeOrNotAtAll(t *testing.T) {
	m := memtest.Parallel(t, "")
	m.Put("db", "Postgres 15")
	_, err := m.Rename(t.Context(), m.Here(), "db", "db-old")
	require.NoError(t, err)
	m.Put("db", "MySQL")
	records, err := m.History(t.Context(), m.Owner)
	require.NoError(t, err)

	_, err = m.Undo(t.Context(), m.Owner, records[1].ID)
	require.ErrorContains(t, err, `"db"`)
	assert.Equal(t, map[string]string{"db": "MySQL", "db-old": "Postgres 15"}, m.Contents())
}
