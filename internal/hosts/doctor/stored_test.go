package doctor

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/vault"
)

func TestWhatNoWriteCouldHaveStoredIsNamed(t *testing.T) {
	m := memtest.NewHome(t).Open()
	m.WriteVault("shop", []vault.Entry{
		{Key: "ci", Content: memtest.Token}, {Key: "nul", Content: "a\x00b"}, {Key: "fine", Content: "x"},
	})
	m.Write(memtest.VaultFile("shop (conflicted copy)"), "{}")
	m.Write(memtest.MemoryFile, "one\n<<<<<<< HEAD\ntwo\n=======\nthree\n>>>>>>> theirs\n§\na\U000E0041")
	m.Write(".dsh/memories/USER.sync-conflict-20261101-101010-ABCDEFG.md", "x")

	var report strings.Builder
	for _, f := range append(checkVaults(t.Context(), m.App, m.Owner),
		checkNotes(t.Context(), m.App, m.Owner)...) {
		fmt.Fprintln(&report, f.Level, f.Subject, f.Text, f.Fix)
	}
	for _, want := range []string{
		`warning .*"ci" of task shop.*GitHub token.*mcp-memory purge`, `warning .*"nul".*U\+0000`,
		`warning .*conflict copy.*import`,
		`warning MEMORY.md line 2 .*merge conflict`, `warning MEMORY.md line 8 .*U\+E0041`,
		`warning .*USER\.sync-conflict`,
	} {
		assert.Regexp(t, want, report.String())
	}
	assert.NotRegexp(t, `fine|ok MEMORY.md|`+memtest.Token, report.String())
	assert.Contains(t, m.Serve().Prompt("budget_memory", memtest.Args{}), "unresolved merge conflict")
}
