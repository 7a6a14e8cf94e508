package transfer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/upkeep/transfer"
)

func exportAll(m memtest.Memory) (transfer.Export, string) {
	export, err := m.ExportAll(m.Context())
	require.NoError(m, err)
	file, err := export.JSON()
	require.NoError(m, err)
	return export, file
}

func importFile(m memtest.Memory, data string) []transfer.Imported {
	content, err := transfer.Read(transfer.File{Data: []byte(data), Now: m.Clock.Now()})
	require.NoError(m, err)
	report, err := transfer.Import(m.Context(), m.Service, m.Owner, content, false)
	require.NoError(m, err)
	return report
}

func TestAllThatLoadsComesBackFromAnExport(t *testing.T) {
	m, long := memtest.NewHome(t).Open(), strings.Repeat("x", 20000)
	m.Write(memtest.VaultFile("shop"), `{"owner": {"team": 1}, "updatedAt": 5, "entries": [
		{"key": "long", "content": "`+long+
		`", "own": 1}, {"key": "bidi", "content": "a\u202eb"}, {"key": "empty", "content": ""},
		{"key": "twice", "content": "one"}, {"key": "twice", "content": "two", "id": "m_2"}]}`)
	m.Write(memtest.MemoryFile, long+"\n§\na\u202eb\n")
	_, file := exportAll(m)

	fresh := memtest.NewHome(t).Open()
	importFile(fresh, file)
	_, again := exportAll(fresh)
	assert.Equal(t, file, again)
	assert.Contains(t, fresh.Read(memtest.VaultFile("shop")), `"team": 1`)
}

func TestAnImportLeavesOutOnlyASecretAndNamesIt(t *testing.T) {
	m := memtest.Parallel(t, "shop")
	report := importFile(m,
		`{"entries": [{"key": "ci", "content": "`+memtest.Token+`"}, {"key": "k", "content": "x"}]}`)
	require.Len(t, report[0].Skipped, 1)
	assert.Equal(t, "ci", report[0].Skipped[0].Key)
	assert.Equal(t, map[string]string{"k": "x"}, m.Contents())
}

func TestStrayAndDamagedFilesDoNotStopAnExport(t *testing.T) {
	m := memtest.Parallel(t, "shop")
	m.Put("k", "x")
	m.Write(memtest.VaultFile("shop (conflicted copy)"), `{"entries": []}`)
	m.Write(memtest.VaultFile("._shop"), "\x00\x05\x16\x07")
	m.Write(".dsh/memories/MEMORY.sync-conflict-20261101-101010-ABCDEFG.md", "a note")
	export, _ := exportAll(m)
	require.Len(t, export.Tasks, 1)
	require.NoError(t, export.Unreadable)
	for _, want := range []string{
		`conflicted copy\)\.json' --task=shop`, `\._shop\.json is metadata`, `MEMORY\.sync-conflict.*--target memory`,
	} {
		assert.Regexp(t, want, fmt.Sprint(export.Strays))
	}

	m.Write(memtest.VaultFile("damaged"), "{")
	export, _ = exportAll(m)
	assert.Len(t, export.Tasks, 1)
	assert.ErrorContains(t, export.Unreadable, "damaged.json")
}
