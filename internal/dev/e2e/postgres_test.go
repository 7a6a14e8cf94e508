//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/storage"
	"mcp-memory/internal/storage/postgres"
	"mcp-memory/internal/storage/storagetest"
)

const databasePassword = "correct-horse"

// A database is a PostgreSQL server of one test's own.
type database struct {
	t        testing.TB
	dir, url string
	port     int
	// owner is the user that runs PostgreSQL when the test runs as root, since PostgreSQL refuses to run as root.
	owner *syscall.Credential
}

func startDatabase(t *testing.T) database {
	template := once(t, "database", func(m machine) string {
		db := newDatabase(m.TB)
		require.NoError(m, os.WriteFile(filepath.Join(db.dir, "password"), []byte(databasePassword), 0o644))
		db.run("initdb", "-D", "data", "-U", "test", "-A", "scram-sha-256", "--pwfile", "password", "-E",
			"UTF8", "--no-sync")
		return filepath.Join(db.dir, "data")
	})
	db := newDatabase(t)
	db.run("cp", "-a", template, "data")
	db.port = reservePort(t)
	db.url = fmt.Sprintf("postgres://test:%s@127.0.0.1:%d/postgres", databasePassword, db.port)
	db.start()
	t.Cleanup(db.crash)
	return db
}

// newDatabase returns a database that has only an empty folder.
func newDatabase(t testing.TB) database {
	dir, err := os.MkdirTemp("", "postgres") //nolint:usetesting // Another user must be able to enter it.
	require.NoError(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	db := database{t: t, dir: dir}
	if os.Getuid() == 0 {
		nobody, err := user.Lookup("nobody")
		require.NoError(t, err)
		id, _ := strconv.Atoi(nobody.Uid)
		require.NoError(t, os.Chown(dir, id, id))
		db.owner = &syscall.Credential{Uid: uint32(id), Gid: uint32(id)}
	}
	return db
}

// reservePort returns a loopback port that stays the test's own, also while its database is down. A socket is
// bound to it and never listens. Linux then gives the port to nobody who asks for a free one, but lets PostgreSQL
// listen on it, since both set SO_REUSEADDR.
func reservePort(t *testing.T) int {
	socket, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	require.NoError(t, err)
	t.Cleanup(func() { syscall.Close(socket) })
	require.NoError(t, syscall.SetsockoptInt(socket, syscall.SOL_SOCKET, syscall.SO_REUSEADDR, 1))
	require.NoError(t, syscall.Bind(socket, &syscall.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}}))
	address, err := syscall.Getsockname(socket)
	require.NoError(t, err)
	return address.(*syscall.SockaddrInet4).Port
}

func (db database) run(name string, arguments ...string) {
	cmd := exec.Command(name, arguments...)
	cmd.Dir, cmd.SysProcAttr = db.dir, &syscall.SysProcAttr{Credential: db.owner}
	output, err := cmd.CombinedOutput()
	require.NoError(db.t, err, string(output))
}

// start turns fsync off with -F. A test crashes only PostgreSQL and not the machine, so what was written is kept.
func (db database) start() {
	db.run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", fmt.Sprintf("-F -h 127.0.0.1 -p %d -k ''", db.port))
}

func (db database) crash() { db.run("pg_ctl", "stop", "-D", "data", "-m", "immediate") }

func (db database) sql(statements string) {
	output, err := exec.Command("psql", "-XAtq", "-v", "ON_ERROR_STOP=1", db.url, "-c", statements).CombinedOutput()
	require.NoError(db.t, err, string(output))
}

// connect returns a client of the database that lasts until the test ends.
func (db database) connect() *pgx.Conn {
	conn, err := pgx.Connect(db.t.Context(), db.url)
	require.NoError(db.t, err)
	db.t.Cleanup(func() { conn.Close(context.WithoutCancel(db.t.Context())) })
	return conn
}

// everything returns all documents and records as one text.
func (db database) everything(conn *pgx.Conn) string {
	var all []byte
	require.NoError(db.t, conn.QueryRow(db.t.Context(), `SELECT string_agg(data, '') FROM
		(SELECT data FROM mcp_memory_documents UNION ALL SELECT record FROM mcp_memory_log) AS stored`).Scan(&all))
	require.NotEmpty(db.t, all)
	return string(all)
}

// machine returns a new machine whose settings name the database.
func (db database) machine() machine {
	m := newMachine(db.t)
	m.Write(".dsh/mcp-memory.json", memtest.Encode(db.t, args{"store": db.url, "user": "ana"}))
	return m
}

func TestPostgresKeepsTheContract(t *testing.T) {
	t.Parallel()
	url := startDatabase(t).url
	open := func() *postgres.DB {
		db, err := postgres.Open(url)
		require.NoError(t, err)
		t.Cleanup(db.Close)
		return db
	}
	storagetest.TestStore(t, func() storage.Store { return open().Collection("test") })
	storagetest.TestLog(t, func() storage.Log { return open().Log() })
}

func TestTwoMachinesShareOneMemoryThroughPostgres(t *testing.T) {
	t.Parallel()
	db := startDatabase(t)
	laptop, desktop := db.machine(), db.machine().in("elsewhere")
	laptop.run("link", "shop")
	desktop.run("link", "shop")
	tour(t, connectSDK(t, &mcp.CommandTransport{Command: laptop.command("mcp-memory")}, eras[1]))

	assert.Contains(t, desktop.hook(args{"hook_event_name": "SessionStart", "session_id": "s"}),
		"We deploy to Frankfurt")
	page, _, _ := desktop.listen("mcp-memory", "ui")
	assert.Contains(t, memtest.Post(t, page+"api/entries", args{"limit": 5}, nil).Body, "Frankfurt")
	assert.Contains(t, memtest.ToolAnswer(t, memtest.Remote(desktop.serveHTTP(), laptop.token("ci")), "memory",
		args{"action": "list"}), "Frankfurt")
	assert.Contains(t, desktop.run("undo"), "USER.md")
	assert.NotContains(t, desktop.run("doctor"), databasePassword)
	assert.Contains(t, laptop.serve("--user=").Refusal("memory", args{"content": "x"}), "notes belong to a user")
	for path := range laptop.Files() {
		assert.Regexp(t, `mcp-memory\.json|links\.json|projects\.json|/cache/|/sync/(\.lock|at-home\.json)`, path)
	}

	files, export := newMachine(t), desktop.run("export", "--all")
	files.pipe(export, "import", "-")
	assert.Equal(t, export, files.run("export", "--all"))
	desktop.run("purge", "Frankfurt", "--yes")
	assert.NotContains(t, db.everything(db.connect()), "Frankfurt")
	desktop.pipe(export, "import", "-")
	assert.Contains(t, laptop.run("context"), "We deploy to Frankfurt")
}

func TestThreeServersLoseNothingWhenTheDatabaseCrashes(t *testing.T) {
	t.Parallel()
	db := startDatabase(t)
	health := strings.Replace(db.machine().serveHTTP(), "/mcp", "/healthz", 1)
	status := func() int {
		resp, err := http.Get(health)
		require.NoError(t, err)
		defer resp.Body.Close()
		return resp.StatusCode
	}
	const each = 100
	var halfway, refused, finished sync.WaitGroup
	halfway.Add(3)
	refused.Add(3)
	for server := range 3 {
		c := db.machine().serve("--task", "shop", "--max-entries", "99999")
		reachHalfway, refuse := sync.OnceFunc(halfway.Done), sync.OnceFunc(refused.Done)
		// Each server goes on until it has met the crash, and then for as long again.
		finished.Go(func() {
			// A writer that gives up must not leave the test waiting for it.
			defer reachHalfway()
			defer refuse()
			var acknowledged []string
			deadline := time.Now().Add(2 * time.Minute)
			for n, left := 0, -1; left != 0; n++ {
				if time.Now().After(deadline) {
					t.Error("the server has not met the crash, or has not recovered from it")
					return
				}
				key := fmt.Sprint(server, "-", n)
				r, err := c.Call("memory_remember", args{"key": key, "content": key})
				if err != nil {
					t.Error(err)
					return
				}
				if r.IsError {
					assert.Regexp(t, `PostgreSQL at 127\.0\.0\.1`, r.Text())
					assert.NotContains(t, r.Text(), databasePassword)
					refuse()
					left = each / 2
					time.Sleep(20 * time.Millisecond)
					continue
				}
				acknowledged, left = append(acknowledged, key), left-1
				if len(acknowledged) == each/2 {
					reachHalfway()
				}
			}
			for _, key := range acknowledged {
				r, err := c.Call("memory_recall", args{"key": key})
				assert.True(t, err == nil && r.StructuredContent["found"] == true, key)
			}
		})
	}
	halfway.Wait()
	db.crash()
	refused.Wait()
	assert.Equal(t, 503, status())
	db.start()
	finished.Wait()
	assert.Equal(t, 200, status())
	assert.GreaterOrEqual(t, len(db.machine().stored("shop")), 3*each)
}

// This test runs beside no other, because its load would make the other tests' calls time out.
func TestTwoHundredClientsOnEachStore(t *testing.T) {
	for name, store := range map[string]string{"files": "", "PostgreSQL": startDatabase(t).url} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := newMachine(t)
			report := m.goCommand("run", "./internal/dev/bench", "load", m.install(), "--rounds=10", "--store="+store)
			t.Log(report)
			assert.Contains(t, report, "8000 calls, no error, no lost write")
		})
	}
}

func TestNoEntryCrossesATaskInPostgres(t *testing.T) {
	t.Parallel()
	url := startDatabase(t).url
	for seed := range uint64(4) {
		checkIsolation(t, seed, url)
	}
}
