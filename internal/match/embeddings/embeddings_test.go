package embeddings_test

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/dev/sample"
	"mcp-memory/vault"
)

// An endpoint gives every text the same vector, unless a test says otherwise.
type endpoint struct {
	dimensions int
	// status answers a request's joined texts. 0 is no answer at all.
	status        func(texts string) int
	requests      atomic.Int32
	refusesFormat bool
}

func (e *endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var req struct {
		Input  []string
		Format string `json:"encoding_format"`
	}
	_ = json.NewDecoder(r.Body).Decode(&req)
	e.requests.Add(1)
	status := e.status(strings.Join(req.Input, "\n"))
	if e.refusesFormat && req.Format != "" {
		status = http.StatusBadRequest
	}
	if status == 0 {
		<-r.Context().Done()
		return
	}
	w.WriteHeader(status)
	item := memtest.Args{"embedding": slices.Repeat([]int{1}, e.dimensions)}
	_ = json.NewEncoder(w).Encode(memtest.Args{"data": slices.Repeat([]memtest.Args{item}, len(req.Input))})
}

func open(t *testing.T, e *endpoint, entries []vault.Entry) (m memtest.Memory, search func() (notice string)) {
	server := httptest.NewServer(e)
	t.Cleanup(server.Close)
	m = memtest.NewHome(t).Open("task=shop", "embeddings-url="+server.URL, "embeddings-model=fake")
	m.WriteVault("shop", entries)
	return m, func() string {
		found, err := m.Search(t.Context(), m.Here(), "query", 10)
		require.NoError(t, err)
		return found.Notice
	}
}

func TestAServerErrorForOneTextLeavesOutOnlyThatEntry(t *testing.T) {
	e := &endpoint{dimensions: 4, status: func(texts string) int {
		if strings.Contains(texts, "fact-3:") {
			return http.StatusInternalServerError
		}
		return http.StatusOK
	}}
	_, search := open(t, e, sample.Facts(25))
	assert.Contains(t, search(), "only for 1 entry")
	e.requests.Store(0)
	assert.Contains(t, search(), "only for 1 entry")
	assert.EqualValues(t, 1, e.requests.Load(), "it is not sent again")
}

func TestAnEndpointThatHangsIsLeftAloneForAWhile(t *testing.T) {
	var status atomic.Int32
	e := &endpoint{dimensions: 4, status: func(string) int { return int(status.Load()) }}
	m, search := open(t, e, sample.Facts(1))
	// A caller's shorter deadline stands in for the search's own.
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	_, err := m.Search(ctx, m.Here(), "query", 10)
	require.NoError(t, err)

	status.Store(http.StatusOK)
	assert.Contains(t, search(), "did not answer in time")
	m.Clock.Advance(time.Minute)
	assert.Empty(t, search())
}

func TestVectorsThatCouldNotBeSavedAreNotAskedFor(t *testing.T) {
	e := &endpoint{dimensions: 70_000, status: func(string) int { return http.StatusOK }}
	_, search := open(t, e, sample.Facts(1000))
	assert.Contains(t, search(), "over the limit of 64 MiB")
	assert.EqualValues(t, 1, e.requests.Load())
}

func TestWorktreesWithDifferentSharedFactsKeepEachOthersVectors(t *testing.T) {
	e := &endpoint{dimensions: 4, status: func(string) int { return http.StatusOK }}
	m, search := open(t, e, nil)
	for range 2 {
		e.requests.Store(0)
		for _, seen := range [][]vault.Entry{sample.Facts(5), sample.Facts(10)[5:]} {
			m.WriteVault("shop", seen)
			assert.Empty(t, search())
		}
	}
	assert.EqualValues(t, 2, e.requests.Load(), "only the queries are sent")
}

func TestAnEndpointThatRefusesAnEncodingFormatWorks(t *testing.T) {
	e := &endpoint{dimensions: 4, status: func(string) int { return http.StatusOK }, refusesFormat: true}
	_, search := open(t, e, sample.Facts(3))
	assert.Empty(t, search())
}
