//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/dev/processtest"
)

// With -v, it also shows how long each refusal took.
func TestInputPastEachLimitIsRefusedInLittleMemory(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	program := m.install()
	m.Write(memtest.VaultFile("deep"), strings.Repeat("[", 20<<20))
	m.Write(memtest.VaultFile("huge"), "")
	require.NoError(t, os.Truncate(m.Path(memtest.VaultFile("huge")), 64<<20+1))
	long := strings.Repeat("x", 4<<20-200)
	many := func(item string) string { return "[" + strings.Repeat(item+",", len(long)/(len(item)+1)) + item + "]" }

	for _, c := range []struct{ tool, arguments, want string }{
		{"memory_remember", `{"content": "x", "key": "` + long + `"}`, "limit is 120"},
		{"memory_remember", `{"key": "k", "content": "` + long + `"}`, "limit is 10,000"},
		{"memory_remember", `{"key": "k", "content": "x", "tags": ` + many(`"a"`) + `}`, "limit of 32"},
		{"memory_remember", `{"key": "k", "content": "x", "tags": "` + strings.Repeat("a,",
			len(long)/2) + `"}`, "limit of 32"},
		{"memory_search", `{"query": "` + long + `"}`, "limit is 2,000"},
		{"memory", `{"operations": ` + many(`{}`) + `}`, "limit of 200"},
		{"memory", `{"operations": ` + many(`{"content":"x"}`) + `}`, "limit of 200"},
		{"memory", `{"content": "` + strings.Repeat(long, 25) + `"}`, "limit of 4 MiB"},
		{"memory_search", `{"taskId": "huge"}`, "limit of 64 MiB"},
		{"memory_search", `{"taskId": "deep"}`, "more than 10000 deep"},
	} {
		server, started := m.connect(m.command(program), args{}), time.Now()
		_, err := fmt.Fprintf(server.In,
			`{"jsonrpc": "2.0", "id": 9, "method": "tools/call", "params": {"name": %q, "arguments": %s}}`+"\n",
			c.tool, c.arguments)
		require.NoError(t, err)
		reply, err := server.Receive()
		require.NoError(t, err)
		took := time.Since(started)
		assert.Contains(t, fmt.Sprint(string(reply.Result), reply.Error), c.want)

		_, peak, err := processtest.Megabytes(server.Cmd.Process)
		require.NoError(t, err)
		t.Logf("%-22s %4d ms %4.0f MB", c.want, took.Milliseconds(), peak)
		assert.Less(t, peak, 150.0, c.want)
		server.Remember("k", "it goes on")
		require.NoError(t, server.Close())
	}
}
