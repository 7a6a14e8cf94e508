package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/dev/sample"
)

// An endpoint gives vectors in which "car" and "automobile" mean the same, or fails as told.
type endpoint struct {
	url string

	mu    sync.Mutex
	fault http.HandlerFunc
	// sent has a line for each request: its key and its texts.
	sent []string
}

func newEndpoint(t *testing.T) *endpoint {
	e := &endpoint{}
	server := httptest.NewServer(e)
	t.Cleanup(server.Close)
	e.url = server.URL + "/v1"
	return e
}

func (e *endpoint) variables() []string {
	return []string{
		"MCP_MEMORY_EMBEDDINGS_URL=" + e.url, "MCP_MEMORY_EMBEDDINGS_MODEL=fake",
		"MCP_MEMORY_EMBEDDINGS_KEY=open-sesame",
	}
}

func (e *endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var req struct{ Input []string }
	_ = json.NewDecoder(r.Body).Decode(&req)
	e.mu.Lock()
	e.sent = append(e.sent, r.URL.Path+" "+r.Header.Get("Authorization")+" "+strings.Join(req.Input, "|"))
	fault := e.fault
	e.mu.Unlock()
	if fault != nil {
		fault(w, r)
		return
	}
	var data []args
	for i, text := range req.Input {
		if strings.Contains(text, "forbidden") {
			http.Error(w, "", http.StatusBadRequest)
			return
		}
		vector := []float64{0, 0, 0, 1}
		for axis, words := range [][]string{{"car", "automobile"}, {"giraffe"}, {"soup"}} {
			for _, word := range words {
				if strings.Contains(" "+text+" ", " "+word+" ") {
					vector[axis] = 3
				}
			}
		}
		// The order of a reply is free.
		data = append([]args{{"index": i, "embedding": vector}}, data...)
	}
	_ = json.NewEncoder(w).Encode(args{"data": data})
}

// next sets the fault, and returns the requests so far.
func (e *endpoint) next(fault http.HandlerFunc) (sent []string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	sent, e.sent, e.fault = e.sent, nil, fault
	return sent
}

func TestSearchBlendsInMeaning(t *testing.T) {
	t.Parallel()
	e := newEndpoint(t)
	m := newMachine(t).with(e.variables()...)
	c := m.serve("--task", "shop", "--embeddings-query-prefix", "query: ", "--embeddings-document-prefix", "passage: ")
	c.Remember("garage", "the car is red")
	c.Remember("lunch", "we had soup")
	c.Prompt("recall_memory", args{"query": "what was lunch?"})
	assert.Empty(t, e.next(nil), "writes and prompts go nowhere")

	assert.Equal(t, []string{"garage"}, c.Found("automobile"))
	assert.Contains(t, strings.Join(e.next(nil), "\n"), "passage: garage: the car is red")
	assert.Empty(t, c.Found("giraffe"))
	assert.Equal(t, []string{"/v1/embeddings Bearer open-sesame query: giraffe"}, e.next(nil), "entries are sent once")

	c.Remember("automobile", "we had soup")
	assert.Equal(t, []string{"automobile", "garage"}, c.Found("automobile"), "an exact key wins")
	assert.NotContains(t, m.Read(memtest.VaultFile("shop")), "embedding")

	c.Remember("refused", "forbidden")
	c.Remember("van", "a car too")
	assert.ElementsMatch(t, []string{"automobile", "garage", "van"}, c.Found("automobile"),
		"one refusal spoils no batch")
}

func TestAFailingEndpointGivesKeywordResultsThatSaySo(t *testing.T) {
	t.Parallel()
	e := newEndpoint(t)
	c := newMachine(t).with(e.variables()...).serve()
	c.Remember("garage", "the car is red")
	reply := func(status int, body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { http.Error(w, body, status) }
	}
	for name, fault := range map[string]http.HandlerFunc{
		"refusing":   reply(401, "open-sesame is wrong"),
		"overloaded": reply(503, ""),
		"not JSON":   reply(200, "<html>"),
		"no vectors": reply(200, `{"data": []}`),
		"too few":    reply(200, `{"data": [{"index": 0, "embedding": [1]}]}`),
		"bad index":  reply(200, `{"data": [{"index": 7, "embedding": [1]}]}`),
	} {
		e.next(fault)
		r := c.Try("memory_search", args{"query": "red"})
		assert.Regexp(t, `(?s)the car is red.*Keyword results only`, r.Text(), name)
		assert.NotContains(t, fmt.Sprint(r), "open-sesame")
	}
	e.next(nil)
	assert.Equal(t, []string{"garage"}, c.Found("automobile"), "it recovers")
}

func TestIndexFillsTheCacheInBatchesAndDoctorChecksTheEndpoint(t *testing.T) {
	t.Parallel()
	e := newEndpoint(t)
	m := newMachine(t).with(e.variables()...)
	m.WriteVault("shop", sample.Facts(25))
	assert.Contains(t, m.run("index", "--all"), "25 entries")
	for _, request := range e.next(nil) {
		assert.Less(t, strings.Count(request, "|"), 10)
	}
	m.run("search", "anything", "--task", "shop")
	assert.Len(t, e.next(nil), 1)

	assert.Contains(t, m.run("doctor"), "vectors of 4 dimensions")
	e.next(http.NotFound)
	report, err := m.command("mcp-memory", "doctor").Output()
	assert.Regexp(t, `fault +embeddings .*404`, string(report))
	assert.Error(t, err)
}
