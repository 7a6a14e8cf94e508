//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPurgeBesideWritersLeavesNoCopyInTwoHundredRuns(t *testing.T) {
	m, db := newMachine(t), startDatabase(t)
	purgeBesideWriters(m, 200, func() string { return fmt.Sprint(m.Files()) })
	conn := db.connect()
	purgeBesideWriters(db.machine(), 200, func() string { return db.everything(conn) })
}

func TestPurgeReachesTheFilesFromBeforeTheDatabase(t *testing.T) {
	t.Parallel()
	m := startDatabase(t).machine()
	m.run("remember", "k", "hunter2-prod", "--store=")
	m.run("notes", "add", "hunter2-prod", "--store=", "--user=")
	m.run("remember", "k", "hunter2-prod")
	assert.Contains(t, m.run("purge", "hunter2", "--yes"), "before PostgreSQL")
	assert.NotContains(t, fmt.Sprint(m.Files()), "hunter2")
}

// failure returns what a command that must fail has printed.
func (m machine) failure(arguments ...string) string {
	output, err := m.command("mcp-memory", arguments...).CombinedOutput()
	require.Error(m, err, string(output))
	return string(output)
}

func TestARoleIsToldTheGrantThatItLacksAndKeepsItsTables(t *testing.T) {
	t.Parallel()
	db := startDatabase(t)
	db.sql(fmt.Sprintf("CREATE ROLE ana LOGIN PASSWORD '%s'", databasePassword))
	m := newMachine(t).with("MCP_MEMORY_STORE=" + strings.Replace(db.url, "test:", "ana:", 1))
	grant := regexp.MustCompile(`GRANT .*"ana"`).FindString(m.failure("remember", "k", "x"))
	require.NotEmpty(t, grant)
	db.sql(grant)
	m.run("remember", "k", "kept")

	db.sql("CREATE SCHEMA ana AUTHORIZATION ana")
	assert.Equal(t, "kept", m.run("recall", "k"))

	db.sql("REVOKE ALL ON mcp_memory_log FROM ana")
	assert.Contains(t, m.serve().Remember("k", "unrecorded")["warning"], "cannot be undone")
	assert.Equal(t, "unrecorded", m.run("recall", "k"))
}

func TestIdleServersHoldNoConnection(t *testing.T) {
	t.Parallel()
	db := startDatabase(t)
	db.sql("ALTER SYSTEM SET max_connections = 8")
	db.crash()
	db.start()
	m := db.machine()
	for i := range 16 {
		m.serve().Remember(fmt.Sprint(i), "x")
	}
	assert.Eventually(t, func() bool {
		held, _ := exec.Command("psql", "-XAt", db.url, "-c",
			`SELECT count(*) FROM pg_stat_activity WHERE application_name = 'mcp-memory'`).Output()
		return string(held) == "0\n"
	}, time.Minute, 100*time.Millisecond)
}

// signal sends one to all of the database's processes.
func (db database) signal(name string) {
	postmaster, err := os.ReadFile(filepath.Join(db.dir, "data", "postmaster.pid"))
	require.NoError(db.t, err)
	pid := strings.Fields(string(postmaster))[0]
	db.run("kill", name, pid)
	db.run("pkill", name, "-P", pid)
}

func TestAFrozenDatabaseIsToldFromABusyOne(t *testing.T) {
	t.Parallel()
	db := startDatabase(t)
	m := db.machine()
	c := m.serve("--task", "shop", "--store", db.url+"?pool_max_conn_idle_time=1h")
	c.Remember("k", "x")

	// Another client holds the vault's lock for longer than the 3 seconds that a silent database is given.
	holder, err := pgx.Connect(t.Context(), db.url)
	require.NoError(t, err)
	_, err = holder.Exec(t.Context(), `SELECT pg_advisory_lock(hashtextextended('vaults/shop.json', 0))`)
	require.NoError(t, err)
	time.AfterFunc(4*time.Second, func() { holder.Close(t.Context()) })
	c.Remember("k", "after the wait")

	db.signal("-STOP")
	r := c.Try("memory_recall", args{"key": "k"})
	db.signal("-CONT")
	assert.Contains(t, r.Text(), "it does not answer", "it did not wait for the call's own deadline")
	assert.Eventually(t, func() bool {
		return !c.Try("memory_recall", args{"key": "k"}).IsError
	}, time.Minute, 100*time.Millisecond)
}
