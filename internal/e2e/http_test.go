package e2e

import (
	"cmp"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/harness"
	"mcp-memory/internal/memtest"
	"mcp-memory/vault"
)

type response struct {
	status int
	header http.Header
	body   string
}

func post(t testing.TB, url string, body any, header http.Header) response {
	req, err := http.NewRequestWithContext(t.Context(), http.MethodPost, url, strings.NewReader(memtest.Encode(t, body)))
	require.NoError(t, err)
	req.Header.Set("Content-Type", "application/json")
	maps.Copy(req.Header, header)
	req.Host = cmp.Or(header.Get("Host"), req.Host)
	resp, err := http.DefaultClient.Do(req)
	require.NoError(t, err)
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	require.NoError(t, err)
	return response{resp.StatusCode, resp.Header, string(data)}
}

func (m machine) serveHTTP(flags ...string) string {
	url, _, _ := m.listen("mcp-memory", append([]string{"serve", "--http", "127.0.0.1:0"}, flags...)...)
	return url
}

// token returns the headers of a new token's holder.
func (m machine) token(name string, flags ...string) http.Header {
	return http.Header{"Authorization": {"Bearer " + m.run(append([]string{"token", "add", name}, flags...)...)}}
}

func plus(header http.Header, name, value string) http.Header {
	more := http.Header{name: {value}}
	maps.Copy(more, header)
	return more
}

func remote(url string, header http.Header) harness.Remote {
	return harness.Remote{Client: http.DefaultClient, URL: url, Header: header}
}

// answer returns all that a call gave, or its error.
func answer(t testing.TB, r harness.Remote, method, name string, params args) string {
	var result any
	if err := r.Request(t.Context(), method, name, params, &result); err != nil {
		return "failed: " + err.Error()
	}
	return memtest.Encode(t, result)
}

func toolAnswer(t testing.TB, r harness.Remote, tool string, a args) string {
	return answer(t, r, "tools/call", tool, args{"name": tool, "arguments": a})
}

type withHeader http.Header

func (h withHeader) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	maps.Copy(r.Header, h)
	return http.DefaultTransport.RoundTrip(r)
}

func TestTheOfficialClientUsesEverythingOverHTTP(t *testing.T) {
	for _, era := range eras {
		t.Run(era, func(t *testing.T) {
			m := newMachine(t)
			client := &http.Client{Transport: withHeader(plus(m.token("ana"), "Mcp-Memory-Task", "shop"))}
			tour(t, connectSDK(t, &mcp.StreamableClientTransport{Endpoint: m.serveHTTP(), HTTPClient: client}, era))
		})
	}
}

func TestEachTokenGetsWhatItWasGrantedAndNoMore(t *testing.T) {
	m := newMachine(t)
	m.run("remember", "region", "We deploy to Frankfurt.", "--task", "shop")
	m.run("notes", "add", "The office is in Frankfurt.")
	m.run("notes", "add", "Lives in Frankfurt.", "--target", "user")
	url, before := m.serveHTTP("--task", "shop"), m.run("export", "--all")
	nobody, reader, stranger := remote(url, nil), remote(url, m.token("reader", "--read-only")), remote(url, m.token("stranger", "--tasks", "blog-*"))

	type request struct {
		method, name string
		params       args
	}
	var requests []request
	for _, step := range toolTour {
		requests = append(requests, request{"tools/call", step.name, args{"name": step.name, "arguments": step.a}})
	}
	for _, name := range promptTour {
		requests = append(requests, request{"prompts/get", name, args{"name": name, "arguments": promptArguments(name)}})
	}
	for _, uri := range append(resourceTour, "memory://tasks") {
		requests = append(requests, request{"resources/read", uri, args{"uri": uri}})
	}
	requests = append(requests,
		request{"tools/call", "memory", args{"name": "memory", "arguments": args{"action": "list"}}},
		request{"completion/complete", "", args{"ref": args{"type": "ref/prompt", "name": "task_memory"}, "argument": args{"name": "taskId", "value": ""}}})

	for _, r := range requests {
		assert.Equal(t, "failed: HTTP status 401", answer(t, nobody, r.method, r.name, r.params), r.name)
		assert.NotRegexp(t, "Frankfurt|shop|region", answer(t, stranger, r.method, r.name, r.params), r.name)
		want := "Frankfurt|shop"
		if slices.Contains([]string{"memory_bind_task", "memory_clear_task", "memory_forget", "memory_remember"}, r.name) || strings.Contains(memtest.Encode(t, r.params), "target") {
			want = "read-only"
		}
		assert.Regexp(t, want, answer(t, reader, r.method, r.name, r.params), r.name)
	}
	assert.Equal(t, before, m.run("export", "--all"))
	assert.Contains(t, toolAnswer(t, stranger, "memory_remember", args{"taskId": "blog-1", "key": "k", "content": "x"}), "Remembered")
	assert.Contains(t, toolAnswer(t, remote(url, m.token("noted", "--tasks", "blog-*", "--notes")), "memory", args{"action": "list"}), "Frankfurt")
}

func TestRequestsAreCheckedAtTheDoorAndLoggedWithoutContent(t *testing.T) {
	m := newMachine(t)
	url, _, log := m.listen("mcp-memory", "serve", "--http", "127.0.0.1:0")
	ana := m.token("ana")
	write := args{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": args{"name": "memory", "arguments": args{"content": "private words"}}}
	status := func(header http.Header) int { return post(t, url, write, header).status }

	assert.Equal(t, 200, status(ana))
	assert.Equal(t, 401, status(http.Header{"Authorization": {ana.Get("Authorization") + "A"}}))
	assert.Equal(t, 403, status(plus(ana, "Origin", "https://site.example")))
	assert.Equal(t, 403, status(plus(ana, "Host", "site.example")))
	assert.Equal(t, 400, status(plus(ana, "Mcp-Memory-Task", "100%")))
	assert.Equal(t, 413, post(t, url, strings.Repeat("x", 4<<20), ana).status)
	m.run("token", "revoke", "ana")
	assert.Equal(t, 401, status(ana))

	secret := strings.TrimPrefix(ana.Get("Authorization"), "Bearer ")
	assert.Contains(t, log.String(), "token=ana")
	assert.NotRegexp(t, "private words|"+secret, log.String())
	assert.NotContains(t, fmt.Sprint(m.Files()), secret)
}

func TestATokenOverItsRateIsRefusedAndOthersAreNot(t *testing.T) {
	m := newMachine(t)
	url, eager := m.serveHTTP("--rate-limit", "1"), m.token("eager")
	errs := make(chan error)
	for range 20 {
		go func() {
			_, err := remote(url, eager).Call(t.Context(), "memory_list_tasks", args{})
			errs <- err
		}()
	}
	var all []error
	for range 20 {
		all = append(all, <-errs)
	}
	assert.Contains(t, all, harness.StatusError(429))
	assert.Contains(t, toolAnswer(t, remote(url, m.token("calm")), "memory_list_tasks", args{}), "No task")
}

func TestSessionsOverHTTPBelongToTheirTokenAndOutliveAServer(t *testing.T) {
	m := newMachine(t)
	first, second, ana, bo := m.serveHTTP(), m.serveHTTP(), m.token("ana"), m.token("bo")
	current := func(url string, header http.Header) string {
		return toolAnswer(t, remote(url, header), "memory_current_task", args{})
	}
	assert.Contains(t, toolAnswer(t, remote(first, ana), "memory_bind_task", args{"taskId": "one"}), `"bound":false`)
	assert.Contains(t, current(first, ana), "Pass `taskId`")
	assert.Contains(t, current(first, plus(ana, "Mcp-Memory-Task", url.PathEscape("支付 重构"))), "支付-重构")
	assert.Contains(t, current(first, plus(ana, "Mcp-Memory-Cwd", `C:%5Csrc%5Cshop`)), vault.FolderID(`C:\src\shop`))

	toolAnswer(t, remote(first, plus(ana, "Mcp-Memory-Session", "s")), "memory_bind_task", args{"taskId": "named"})
	assert.Contains(t, current(second, plus(ana, "Mcp-Memory-Session", "s")), "task named")
	assert.Contains(t, current(second, plus(bo, "Mcp-Memory-Session", "s")), "Pass `taskId`")

	rpc := func(method string, params args) args {
		return args{"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
	}
	id := post(t, first, rpc("initialize", args{"protocolVersion": eras[0]}), ana).header.Get("Mcp-Session-Id")
	post(t, first, rpc("tools/call", args{"name": "memory_bind_task", "arguments": args{"taskId": "older"}}), plus(ana, "Mcp-Session-Id", id))
	ask := rpc("tools/call", args{"name": "memory_current_task"})
	assert.Contains(t, post(t, second, ask, plus(ana, "Mcp-Session-Id", id)).body, "task older")
	assert.Equal(t, 404, post(t, second, ask, plus(bo, "Mcp-Session-Id", id)).status)
	assert.Equal(t, 404, post(t, second, ask, plus(ana, "Mcp-Session-Id", "made-up")).status)
}

func TestNotesBelongToAUser(t *testing.T) {
	m := newMachine(t)
	url := m.serveHTTP()
	toolAnswer(t, remote(url, m.token("laptop", "--user", "Ana")), "memory", args{"content": "for one person"})
	assert.Contains(t, m.run("notes", "--user", "ana"), "for one person")
	assert.NotContains(t, m.run("notes"), "for one person")
	assert.NotContains(t, toolAnswer(t, remote(url, m.token("other", "--user", "bo")), "memory_context", args{}), "for one person")
}

func TestTLS(t *testing.T) {
	// The standard library's test server lends its certificate, and a client that trusts it.
	lender := httptest.NewTLSServer(nil)
	defer lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	require.NoError(t, err)
	m := newMachine(t)
	m.Write("cert.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw})))
	m.Write("key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))

	url := m.serveHTTP("--tls-cert", m.Path("cert.pem"), "--tls-key", m.Path("key.pem"))
	resp, err := lender.Client().Get(strings.Replace(url, "/mcp", "/healthz", 1))
	require.NoError(t, err)
	defer resp.Body.Close()
	assert.Equal(t, 200, resp.StatusCode)
	assert.NotNil(t, resp.TLS)
}
