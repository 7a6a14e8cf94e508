package mcpserver_test

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/front/mcpserver"
)

type args = memtest.Args

func TestACallThatIsCancelledInTheQueueNeitherRunsNorGetsAReply(t *testing.T) {
	m := memtest.NewHome(t).Open("task=shop")
	m.Put("k", "x")
	c := m.Serve()
	// The server cannot get past its reply to the first, which nobody reads yet.
	require.NoError(t, c.Write(args{"id": "first", "method": "ping"}))
	clearing := args{"name": "memory_clear_task", "arguments": args{"taskId": "shop", "confirm": true}}
	require.NoError(t, c.Write(args{"id": "clear", "method": "tools/call", "params": clearing}))
	require.NoError(t, c.Write(args{"method": "notifications/cancelled", "params": args{"requestId": "clear"}}))
	require.NoError(t, c.Write(args{"id": "last", "method": "ping"}))
	for _, want := range []string{"first", "last"} {
		reply, err := c.Receive()
		require.NoError(t, err)
		assert.Equal(t, want, reply.ID)
	}
	assert.Len(t, m.Contents(), 1)
}

func TestASubscriptionIsAcknowledgedBeforeItsResult(t *testing.T) {
	c := memtest.NewHome(t).Open().Serve()
	meta := args{
		"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": args{},
	}
	for range 200 {
		require.NoError(t, c.Send("subscriptions/listen", args{"_meta": meta, "notifications": args{}}))
		first, err := c.Receive()
		require.NoError(t, err)
		require.Equal(t, "notifications/subscriptions/acknowledged", first.Method)
		require.NoError(t, c.Reply(new(any)))
	}
}

func TestAnErrorDoesNotEchoAHugeName(t *testing.T) {
	c, huge := memtest.NewHome(t).Open().Serve(), strings.Repeat("x", 400_000)
	for method, params := range map[string]args{
		huge: {}, "tools/call": {"name": huge}, "resources/read": {"uri": huge},
	} {
		require.ErrorContains(t, c.Request(method, params, new(any)), "far too long")
	}
}

// A flood is a client that never stops sending large calls.
type flood struct {
	line []byte
	sent atomic.Int64
}

func (f *flood) Read(p []byte) (int, error) {
	n := copy(p, f.line[f.sent.Load()%int64(len(f.line)):])
	f.sent.Add(int64(n))
	return n, nil
}

func TestAClientThatReadsNothingNeitherFillsMemoryNorKeepsTheServerAlive(t *testing.T) {
	m := memtest.NewHome(t).Open()
	synctest.Test(t, func(t *testing.T) {
		client := &flood{
			line: []byte(`{"jsonrpc":"2.0","id":1,"method":"ping","params":{"x":"` + strings.Repeat("x",
				3<<20) + "\"}}\n"),
		}
		unread, out := io.Pipe()
		defer unread.Close()
		ctx, stop := context.WithCancel(t.Context())
		done := make(chan error)
		go func() { done <- mcpserver.ServeStdio(ctx, m.App, "test", io.LimitReader(client, 60<<20), out) }()
		synctest.Wait()
		assert.Less(t, client.sent.Load(), int64(24<<20))
		stop()
		assert.NoError(t, <-done)
	})
}

func TestBadMessagesDoNotStopTheServer(t *testing.T) {
	c := memtest.NewHome(t).Open().Serve()
	for line, want := range map[string]string{
		"not json": "arse",
		`{"method": "tools/call", "params": {"name": "memory", "arguments": {"content": "` + strings.Repeat("x",
			5<<20) + `"}}, "id": 9}`: "4 MiB",
		strings.Repeat("[", 200000): "arse",
	} {
		_, err := fmt.Fprintln(c.In, line)
		require.NoError(t, err)
		require.ErrorContains(t, c.Reply(new(any)), want)
		c.Remember("k", "still here")
	}
}
