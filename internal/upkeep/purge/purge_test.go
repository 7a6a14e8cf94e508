package purge_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/budget"
	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/upkeep/transfer"
)

const leak = "hunter2-密码"

func purge(m memtest.Memory) (remaining []string) {
	copies, err := m.Purger.Purge(m.Context(), m.Here(), leak, true)
	require.NoError(m, err)
	for _, c := range copies {
		if c.Problem != "" {
			remaining = append(remaining, filepath.Base(c.Where))
		}
	}
	return remaining
}

func TestPurgeSeesThroughEscapes(t *testing.T) {
	const escaped = `hunter2-\u5bc6\u7801`
	m := memtest.NewHome(t).Open("task=shop")
	m.Write(memtest.VaultFile("shop"), `{"own": "`+escaped+`", "entries": [
		{"key": "a", "content": "`+escaped+`"}, {"key": "b", "content": "x", "own": ["`+escaped+
		`"]}, {"key": "c", "content": "x"}]}`)
	m.Write(memtest.VaultFile("damaged"), `{"entries": [{"key": "`+escaped)
	m.Write(memtest.VaultFile("shop (conflicted copy)"), m.Read(memtest.VaultFile("shop")))
	m.Put("b", "recorded in history")

	assert.Equal(t, []string{"damaged.json", "shop (conflicted copy).json"}, purge(m))
	assert.NotContains(t, m.Read(memtest.VaultFile("shop"))+m.Read(memtest.HistoryFile("task-shop")), "hunter2")
	assert.Equal(t, map[string]string{"c": "x"}, m.Contents())
}

func TestPurgeAndExportFollowALinkToAUsersNotes(t *testing.T) {
	m := memtest.Parallel(t, "")
	m.Write("elsewhere/USER.md", leak+"\n§\nlikes tea\n")
	m.Write(".dsh/memories/users/.keep", "")
	require.NoError(t, os.Symlink(m.Path("elsewhere"), m.Path(".dsh/memories/users/ana")))

	assert.Empty(t, purge(m))
	assert.NotContains(t, fmt.Sprint(m.Files()), "hunter2")
	export, err := m.ExportAll(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []transfer.Notes{{User: "ana", Target: budget.User, Entries: []string{"likes tea"}}}, export.Notes)
}
