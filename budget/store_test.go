package budget_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/budget"
)

func notesIn(t *testing.T, content string) (store *budget.Store, path string) {
	path = filepath.Join(t.TempDir(), "MEMORY.md")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return budget.Open(filepath.Dir(path), budget.Limits{Memory: 30}), path
}

func TestAPurgeClearsTheBackupToo(t *testing.T) {
	store, path := notesIn(t, "hunter2 is it\n§\nkept\n")
	require.NoError(t, os.WriteFile(path+".bak", []byte("was hunter2"), 0o600))
	find := func() []any {
		entries, inBackup, err := store.Find(t.Context(), budget.Memory, "hunter2")
		return []any{entries, inBackup, err}
	}
	assert.Equal(t, []any{1, true, nil}, find())
	require.NoError(t, store.Purge(t.Context(), budget.Memory, "hunter2"))
	assert.Equal(t, []any{0, false, nil}, find())
}

func TestAMergeAddsWhatIsNewAndFits(t *testing.T) {
	notes := budget.Notes{Target: budget.User, Entries: []string{"one"}, Limit: 12}
	merged := notes.Merge([]string{"one", "two", "far too long"})
	assert.Equal(t, []string{"one", "two"}, notes.Entries)
	require.ErrorIs(t, merged[0], budget.ErrPresent)
	assert.ErrorContains(t, merged[2], "its budget is 12")
}

func TestFlawsAndConflictCopiesAreNamed(t *testing.T) {
	store, path := notesIn(t, "one\r\n<<<<<<< HEAD\r\ntwo\r\n")
	require.NoError(t, os.WriteFile(strings.Replace(path, "MEMORY.md", "USER (conflicted copy).md", 1), nil, 0o600))
	flaws, err := store.Flaws(t.Context(), budget.Memory)
	require.NoError(t, err)
	require.Len(t, flaws, 1)
	assert.Equal(t, 2, flaws[0].Line)
	assert.Contains(t, fmt.Sprint(store.Strays()), "--target user")
}

func TestALimitOfZeroIsTheDefault(t *testing.T) {
	notes, err := budget.Open(t.TempDir(), budget.Limits{}).Load(t.Context(), budget.User)
	require.NoError(t, err)
	assert.Equal(t, 1500, notes.Limit)
}
