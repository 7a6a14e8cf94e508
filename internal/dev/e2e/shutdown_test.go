//go:build unix

package e2e

import (
	"net/http"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
)

func TestAShutdownFinishesTheCallInProgress(t *testing.T) {
	t.Parallel()
	e := newEndpoint(t)
	m := newMachine(t).with(e.variables()...)
	m.run("remember", "garage", "the car is red", "--task", "shop")
	url, server, _ := m.listen("mcp-memory", "serve", "--http", "127.0.0.1:0", "--no-auth")

	// The signal comes while the search waits for the endpoint, which then never answers.
	e.next(func(_ http.ResponseWriter, r *http.Request) {
		assert.NoError(t, server.Process.Signal(syscall.SIGTERM))
		<-r.Context().Done()
	})
	assert.Contains(t, memtest.ToolAnswer(t, memtest.Remote(url, nil), "memory_search",
		args{"taskId": "shop", "query": "red"}), "the car is red")
	require.NoError(t, server.Wait())
}
