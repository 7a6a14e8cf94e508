package e2e

import (
	"crypto/x509"
	"encoding/pem"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
)

func (m machine) serveHTTP(flags ...string) string {
	url, _, _ := m.listen("mcp-memory", append([]string{"serve", "--http", "127.0.0.1:0"}, flags...)...)
	return url
}

// token returns the headers of a new token's holder.
func (m machine) token(name string, flags ...string) http.Header {
	return http.Header{"Authorization": {"Bearer " + m.run(append([]string{"token", "add", name}, flags...)...)}}
}

type withHeader http.Header

func (h withHeader) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	maps.Copy(r.Header, h)
	return http.DefaultTransport.RoundTrip(r)
}

func TestTheOfficialClientUsesEverythingOverHTTP(t *testing.T) {
	t.Parallel()
	for _, era := range eras {
		t.Run(era, func(t *testing.T) {
			m := newMachine(t)
			client := &http.Client{Transport: withHeader(memtest.Plus(m.token("ana"), "Mcp-Memory-Task", "shop"))}
			tour(t, connectSDK(t, &mcp.StreamableClientTransport{Endpoint: m.serveHTTP(), HTTPClient: client}, era))
		})
	}
}

func TestEachTokenGetsWhatItWasGrantedAndNoMore(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.run("remember", "region", "We deploy to Frankfurt.", "--task", "shop")
	m.run("notes", "add", "The office is in Frankfurt.")
	m.run("notes", "add", "Lives in Frankfurt.", "--target", "user")
	url, before := m.serveHTTP("--task", "shop"), m.run("export", "--all")
	nobody, reader, stranger := memtest.Remote(url, nil), memtest.Remote(url, m.token("reader", "--read-only")),
		memtest.Remote(url, m.token("stranger", "--tasks", "blog-*"))

	type request struct {
		method, name string
		params       args
	}
	var requests []request
	for _, step := range toolTour {
		requests = append(requests, request{"tools/call", step.name, args{"name": step.name, "arguments": step.a}})
	}
	for _, name := range promptTour {
		requests = append(requests, request{
			"prompts/get", name, args{"name": name, "arguments": promptArguments(name)},
		})
	}
	for _, uri := range append(resourceTour, "memory://tasks") {
		requests = append(requests, request{"resources/read", uri, args{"uri": uri}})
	}
	requests = append(requests,
		request{"tools/call", "memory", args{"name": "memory", "arguments": args{"action": "list"}}},
		request{"completion/complete", "", args{
			"ref": args{"type": "ref/prompt", "name": "task_memory"}, "argument": args{"name": "taskId", "value": ""},
		}})

	for _, r := range requests {
		assert.Equal(t, "failed: HTTP status 401", memtest.Answer(t, nobody, r.method, r.name, r.params), r.name)
		assert.NotRegexp(t, "Frankfurt|shop|region", memtest.Answer(t, stranger, r.method, r.name, r.params), r.name)
		want := "Frankfurt|shop"
		if slices.Contains([]string{"memory_bind_task", "memory_clear_task", "memory_forget", "memory_remember"},
			r.name) || strings.Contains(memtest.Encode(t, r.params), "target") {
			want = "read-only"
		}
		assert.Regexp(t, want, memtest.Answer(t, reader, r.method, r.name, r.params), r.name)
	}
	assert.Equal(t, before, m.run("export", "--all"))
	assert.Contains(t, memtest.ToolAnswer(t, stranger, "memory_remember",
		args{"taskId": "blog-1", "key": "k", "content": "x"}), "Remembered")
	assert.Contains(t, memtest.ToolAnswer(t, memtest.Remote(url, m.token("noted", "--tasks", "blog-*", "--notes")),
		"memory", args{"action": "list"}), "Frankfurt")
}

func TestTLS(t *testing.T) {
	t.Parallel()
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
