package httpserver_test

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/dev/processtest"
	"mcp-memory/internal/front/httpserver"
	"mcp-memory/internal/service/token"
	"mcp-memory/vault"
)

type args = memtest.Args

func listen(m memtest.Memory, rate int) string {
	url, _ := m.Listen(httpserver.Options{RateLimit: rate})
	return url
}

func TestRequestsAreCheckedAtTheDoorAndLoggedWithoutContent(t *testing.T) {
	m := memtest.NewHome(t).Open()
	url, log := m.Listen(httpserver.Options{})
	ana := m.Bearer(token.Grant{Name: "ana"})
	write := args{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": args{
		"name": "memory", "arguments": args{"content": "private words"},
	}}
	status := func(header http.Header) int { return memtest.Post(t, url, write, header).Status }

	assert.Equal(t, 200, status(ana))
	assert.Equal(t, 401, status(http.Header{"Authorization": {ana.Get("Authorization") + "A"}}))
	assert.Equal(t, 403, status(memtest.Plus(ana, "Origin", "https://site.example")))
	assert.Equal(t, 403, status(memtest.Plus(ana, "Host", "site.example")))
	assert.Equal(t, 400, status(memtest.Plus(ana, "Mcp-Memory-Task", "100%")))
	assert.Equal(t, 413, memtest.Post(t, url, strings.Repeat("x", 4<<20), ana).Status)
	require.NoError(t, m.Tokens.Revoke(t.Context(), "ana"))
	assert.Equal(t, 401, status(ana))

	secret := strings.TrimPrefix(ana.Get("Authorization"), "Bearer ")
	assert.Contains(t, log.String(), "token=ana")
	assert.NotRegexp(t, "private words|"+secret, log.String())
	assert.NotContains(t, fmt.Sprint(m.Files()), secret)
}

func TestATokenOverItsRateIsRefusedAndOthersAreNot(t *testing.T) {
	m := memtest.NewHome(t).Open()
	url, eager := listen(m, 1), m.Bearer(token.Grant{Name: "eager"})
	errs := make(chan error)
	for range 20 {
		go func() {
			_, err := memtest.Remote(url, eager).Call(t.Context(), "memory_list_tasks", args{})
			errs <- err
		}()
	}
	var all []error
	for range 20 {
		all = append(all, <-errs)
	}
	assert.Contains(t, all, processtest.StatusError(429))
	assert.Contains(t, memtest.ToolAnswer(t, memtest.Remote(url, m.Bearer(token.Grant{Name: "calm"})),
		"memory_list_tasks", args{}), "No task")
}

func TestSessionsOverHTTPBelongToTheirTokenAndOutliveAServer(t *testing.T) {
	m := memtest.NewHome(t).Open()
	first, second, ana, bo := listen(m, 0), listen(m, 0), m.Bearer(token.Grant{Name: "ana"}),
		m.Bearer(token.Grant{Name: "bo"})
	current := func(url string, header http.Header) string {
		return memtest.ToolAnswer(t, memtest.Remote(url, header), "memory_current_task", args{})
	}
	assert.Contains(t, memtest.ToolAnswer(t, memtest.Remote(first, ana), "memory_bind_task", args{"taskId": "one"}),
		`"bound":false`)
	assert.Contains(t, current(first, ana), "Pass `taskId`")
	assert.Contains(t, current(first, memtest.Plus(ana, "Mcp-Memory-Task", url.PathEscape("支付 重构"))), "支付-重构")
	assert.Contains(t, current(first, memtest.Plus(ana, "Mcp-Memory-Cwd", `C:%5Csrc%5Cshop`)),
		vault.FolderID(`C:\src\shop`))

	memtest.ToolAnswer(t, memtest.Remote(first, memtest.Plus(ana, "Mcp-Memory-Session", "s")), "memory_bind_task",
		args{"taskId": "named"})
	assert.Contains(t, current(second, memtest.Plus(ana, "Mcp-Memory-Session", "s")), "task named")
	assert.Contains(t, current(second, memtest.Plus(bo, "Mcp-Memory-Session", "s")), "Pass `taskId`")

	rpc := func(method string, params args) args {
		return args{"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
	}
	id := memtest.Post(t, first, rpc("initialize", args{"protocolVersion": "2025-11-25"}), ana).Header.Get(
		"Mcp-Session-Id")
	memtest.Post(t, first, rpc("tools/call", args{"name": "memory_bind_task", "arguments": args{"taskId": "older"}}),
		memtest.Plus(ana, "Mcp-Session-Id", id))
	ask := rpc("tools/call", args{"name": "memory_current_task"})
	assert.Contains(t, memtest.Post(t, second, ask, memtest.Plus(ana, "Mcp-Session-Id", id)).Body, "task older")
	assert.Equal(t, 404, memtest.Post(t, second, ask, memtest.Plus(bo, "Mcp-Session-Id", id)).Status)
	assert.Equal(t, 404, memtest.Post(t, second, ask, memtest.Plus(ana, "Mcp-Session-Id", "made-up")).Status)
}

func TestNotesBelongToAUser(t *testing.T) {
	m := memtest.NewHome(t).Open()
	url := listen(m, 0)
	memtest.ToolAnswer(t, memtest.Remote(url, m.Bearer(token.Grant{Name: "laptop", User: "ana"})), "memory",
		args{"content": "for one person"})
	assert.Equal(t, "for one person\n", m.Read(".dsh/memories/users/ana/MEMORY.md"))
	assert.NoFileExists(t, m.Path(memtest.MemoryFile))
	assert.NotContains(t, memtest.ToolAnswer(t, memtest.Remote(url, m.Bearer(token.Grant{Name: "other", User: "bo"})),
		"memory_context", args{}), "for one person")
}

func TestOptionsThatWouldLetAnyoneInAreRefused(t *testing.T) {
	m := memtest.NewHome(t).Open()
	require.ErrorContains(t, httpserver.Options{HTTP: ":0", NoAuth: true, BehindProxy: true, RateLimit: 1}.Validate(),
		"let anyone in")
	for want, opts := range map[string]httpserver.Options{
		"only on loopback": {HTTP: ":0", NoAuth: true}, "need TLS": {HTTP: ":0"},
	} {
		require.ErrorContains(t, httpserver.Serve(t.Context(), m.App, "test", opts, slog.Default()), want)
	}
}
