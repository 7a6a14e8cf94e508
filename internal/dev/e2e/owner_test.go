//go:build e2e

package e2e

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"mcp-memory/internal/dev/memtest"
)

func TestRootLeavesAUsersMemoryToTheUser(t *testing.T) {
	t.Parallel()
	const user = 65534
	m := newMachine(t)
	m.Write(memtest.MemoryFile, "old\n")
	m.output(m.command("chown", "-R", fmt.Sprint(user, ":", user), m.Root))
	m.run("notes", "add", "new")
	m.run("remember", "k", "x")
	m.run("link", "shop")
	m.run("setup", "cursor")
	assert.Contains(t, m.Files(), memtest.HistoryFile("notes"))
	assert.Empty(t, m.output(m.command("find", m.Root, "-not", "-uid", fmt.Sprint(user), "-o", "-not", "-gid",
		fmt.Sprint(user))))
}
