package memtest

import (
	"cmp"
	"log/slog"
	"maps"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/processtest"
	"mcp-memory/internal/front/httpserver"
	"mcp-memory/internal/service/token"
)

// Post sends JSON.
func Post(t testing.TB, url string, body any, header http.Header) processtest.Response {
	resp, err := processtest.Post(t.Context(), url, body, header)
	require.NoError(t, err)
	return resp
}

// Plus returns headers with one more.
func Plus(header http.Header, name, value string) http.Header {
	more := http.Header{name: {value}}
	maps.Copy(more, header)
	return more
}

// Remote returns a client of an HTTP server.
func Remote(url string, header http.Header) processtest.Remote {
	return processtest.Remote{URL: url, Header: header}
}

// Answer returns all that a call gave, or its error.
func Answer(t testing.TB, r processtest.Remote, method, name string, params Args) string {
	var result any
	if err := r.Request(t.Context(), method, name, params, &result); err != nil {
		return "failed: " + err.Error()
	}
	return Encode(t, result)
}

// ToolAnswer is Answer for a tool.
func ToolAnswer(t testing.TB, r processtest.Remote, tool string, a Args) string {
	return Answer(t, r, "tools/call", tool, Args{"name": tool, "arguments": a})
}

// A Log collects what several goroutines write.
type Log struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *Log) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *Log) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

// Listen starts the HTTP server on loopback, and returns its URL and its log.
func (m Memory) Listen(opts httpserver.Options) (url string, log *Log) {
	opts.HTTP, opts.RateLimit, log = "127.0.0.1:0", cmp.Or(opts.RateLimit, 1000), &Log{}
	done := make(chan error)
	go func() {
		done <- httpserver.Serve(m.Context(), m.App, "test", opts, slog.New(slog.NewTextHandler(log, nil)))
	}()
	m.Cleanup(func() {
		http.DefaultClient.CloseIdleConnections()
		require.NoError(m, <-done)
	})
	address := regexp.MustCompile(`https?://\S+/mcp`)
	require.Eventually(m, func() bool { return address.MatchString(log.String()) }, time.Minute, time.Millisecond)
	return address.FindString(log.String()), log
}

// Bearer returns the headers of a new token's holder.
func (m Memory) Bearer(grant token.Grant) http.Header {
	secret, err := m.Tokens.Add(m.Context(), grant)
	require.NoError(m, err)
	return http.Header{"Authorization": {"Bearer " + secret}}
}
