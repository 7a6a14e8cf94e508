package memtest

import (
	"cmp"
	"crypto/rand"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"mcp-memory/internal/app"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/dev/processtest"
	"mcp-memory/internal/front/mcpserver"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service"
	"mcp-memory/vault"
)

// A Clock runs with the real one, at a distance that a test sets.
type Clock struct {
	ahead   atomic.Int64
	stopped atomic.Pointer[time.Time]
}

// Now returns its time.
func (c *Clock) Now() time.Time {
	return cmp.Or(c.stopped.Load(), new(time.Now())).Add(time.Duration(c.ahead.Load()))
}

// Stop leaves it to Advance alone to move it.
func (c *Clock) Stop() { c.stopped.Store(new(time.Now())) }

// Advance moves it, forward or back.
func (c *Clock) Advance(d time.Duration) { c.ahead.Add(int64(d)) }

// A Memory is the service on a home folder, in this process.
type Memory struct {
	Home
	*app.App
	Clock *Clock
	// Owner is a caller in the process's folder.
	Owner scope.Caller
}

// Enter makes this the process's home folder, without any variable that hosts or users set,
// and starts in its folder "shop".
func (h Home) Enter() {
	setHome(h.Root, h.Setenv)
	require.NoError(h, os.MkdirAll(h.Path("shop"), 0o700))
	h.Chdir(h.Path("shop"))
}

func setHome(root string, set func(name, value string)) {
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		for prefix := range strings.FieldsSeq("MCP_MEMORY_ CLAUDE_ CODEX_ GEMINI_ DSH_ OPENCODE_ XDG_ WORKSPACE_") {
			if strings.HasPrefix(name, prefix) && os.Getenv(name) != "" {
				set(name, "")
			}
		}
	}
	set("HOME", root)
	set("USERPROFILE", root)
	set("APPDATA", filepath.Join(root, ".config"))
}

// leaveHome gives the process, for good, a home folder that does not exist.
var leaveHome = sync.OnceFunc(func() {
	setHome(filepath.Join(os.TempDir(), rand.Text()), func(name, value string) { _ = os.Setenv(name, value) })
})

// Parallel runs a test beside others, on a memory of its own. The owner calls from the folder "shop", in a task of
// that folder's unless one is named. A test that needs the process's folder or variables uses [Home.Open].
func Parallel(t *testing.T, task string) Memory {
	leaveHome()
	t.Parallel()
	h := NewHome(t)
	require.NoError(t, os.MkdirAll(h.Path("shop"), 0o700))
	settings := &config.Settings{Home: h.Path(".dsh"), Task: task}
	require.NoError(t, settings.Resolve("home", "task"))
	return h.open(settings, scope.Caller{Folder: h.Path("shop")})
}

// Open enters the home folder and returns its memory, with settings such as "task=shop".
func (h Home) Open(settings ...string) Memory {
	h.Enter()
	for _, setting := range settings {
		flag, value, _ := strings.Cut(setting, "=")
		h.Setenv(config.Variable(flag), value)
	}
	var resolved config.Settings
	require.NoError(h, resolved.Resolve())
	return h.open(&resolved, scope.Caller{InProcessFolder: true})
}

func (h Home) open(settings *config.Settings, owner scope.Caller) Memory {
	m := Memory{Home: h, Clock: &Clock{}, Owner: owner}
	var err error
	m.App, err = app.Open(settings, m.Clock.Now)
	require.NoError(h, err)
	h.Cleanup(m.Close)
	return m
}

// Here returns the owner's scope, as it is now.
func (m Memory) Here() scope.Scope { return m.At(m.Owner) }

// At returns a caller's scope.
func (m Memory) At(c scope.Caller) scope.Scope {
	m.Helper()
	here, err := m.Locate(m.Context(), c)
	require.NoError(m, err)
	return here
}

// Put stores a fact in the owner's task.
func (m Memory) Put(key, content string) service.Remembered {
	m.Helper()
	r, err := m.Remember(m.Context(), m.Here(), vault.Fact{Key: key, Content: content})
	require.NoError(m, err)
	return r
}

// Contents returns the content of each key in the owner's task.
func (m Memory) Contents() map[string]string {
	contents := map[string]string{}
	for e := range m.Here().Own.All() {
		contents[e.Key] = e.Content
	}
	return contents
}

// Serve returns a client of the stdio server, over pipes.
func (m Memory) Serve() Client {
	serverIn, in := io.Pipe()
	out, serverOut := io.Pipe()
	done := make(chan error)
	go func() { done <- mcpserver.ServeStdio(m.Context(), m.App, "test", serverIn, serverOut) }()
	m.Cleanup(func() {
		in.Close()
		out.Close()
		require.NoError(m, <-done)
	})
	c, err := processtest.Connect(in, out, Args{})
	require.NoError(m, err)
	return Client{c, m.TB, Args{}}
}
