package vault_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/vault"
)

func TestIDsMatchThePlugin(t *testing.T) {
	var known struct {
		Labels, PosixDirs, WindowsDirs []struct{ Label, Dir, ID string }
	}
	data, err := os.ReadFile("testdata/task-ids.json")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, &known))
	require.NotEmpty(t, known.Labels)

	for _, row := range known.Labels {
		id, err := vault.TaskID(row.Label)
		assert.Equal(t, row.ID, id, row.Label)
		assert.Equal(t, row.ID == "", err != nil, row.Label)
	}
	for _, row := range slices.Concat(known.PosixDirs, known.WindowsDirs) {
		assert.Equal(t, row.ID, vault.FolderID(row.Dir), row.Dir)
	}
}

func TestLabelsThatWouldLoseLettersNeverShareAVault(t *testing.T) {
	seen := map[string]string{}
	for _, label := range []string{"a", "проект-a", "задача-a", "проект", "café", "cafè", "caf", "プロジェクト"} {
		id, err := vault.TaskID(label)
		require.NoError(t, err)
		assert.NotContains(t, seen, id, label)
		seen[id] = label
	}
	decomposed, _ := vault.TaskID("cafe\u0301")
	assert.Equal(t, "café", seen[decomposed])
}

func FuzzTaskID(f *testing.F) {
	for _, seed := range []string{
		"My App", "../x", `..\x`, "проект", "İ", strings.Repeat("x", 99) + " " + strings.Repeat("y", 30), "/",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, label string) {
		ids := []string{vault.FolderID(label)}
		if id, err := vault.TaskID(label); err == nil {
			ids = append(ids, id)
		}
		for _, id := range ids {
			again, err := vault.TaskID(id)
			require.NoError(t, err)
			assert.Equal(t, id, again, "an ID maps to itself")
			assert.Equal(t, id+".json", filepath.Base(id+".json"), "an ID stays in its folder")
		}
	})
}
