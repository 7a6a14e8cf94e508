// Package postgres keeps documents and logs in PostgreSQL, for any number of
// servers at once.
//
// A document is stored as the bytes that its file would have. The pool connects on
// demand, so a server outlives the database's restarts, and every call has a
// deadline, so none hangs while it is away. An idle server holds no connection.
package postgres

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/rescue"
	"mcp-memory/internal/storage"
)

const (
	connectWait = 3 * time.Second
	// callWait leaves time for a call's work after it has waited for a lock.
	callWait = storage.LockWait + 5*time.Second
	// poolSize applies unless the URL has pool_max_conns.
	poolSize = 8
	// idleWait is how long a connection is kept for the next call. Hosts run a server
	// for each session, and most of those are idle.
	idleWait = 500 * time.Millisecond
)

// A DB is a pool of connections. It is safe for concurrent use.
type DB struct {
	pool *pgxpool.Pool
	// name has no password.
	name     string
	migrated atomic.Bool
	turns    storage.Turns
	pulse    pulse
}

// Open prepares a pool, without connecting.
func Open(url string) (*DB, error) {
	cfg, err := pgxpool.ParseConfig(url)
	if err != nil {
		// pgx's own message may quote a part of the password.
		return nil, advice.New("--store is not a valid PostgreSQL URL",
			"percent-encode any special characters in the password")
	}
	conn := cfg.ConnConfig
	if conn.ConnectTimeout == 0 {
		conn.ConnectTimeout = connectWait
	}
	if !strings.Contains(url, "pool_max_conns") {
		cfg.MaxConns = poolSize
	}
	if !strings.Contains(url, "pool_max_conn_idle_time") {
		cfg.MaxConnIdleTime, cfg.HealthCheckPeriod = idleWait, idleWait/2
	}
	conn.RuntimeParams["application_name"] = "mcp-memory"
	db := &DB{name: fmt.Sprintf("PostgreSQL at %s:%d/%s", conn.Host, conn.Port, conn.Database)}
	db.pulse.config = conn.Config.Copy()
	cfg.PingTimeout = connectWait
	cfg.AfterConnect = db.prepare
	db.pool, err = pgxpool.NewWithConfig(context.Background(), cfg)
	return db, err
}

// Close ends all connections. It does not wait for a database that is silent.
func (db *DB) Close() {
	closed := make(chan struct{})
	go func() {
		rescue.Do("closing the database", db.pool.Close)
		close(closed)
	}()
	select {
	case <-closed:
	case <-time.After(100 * time.Millisecond):
	}
}

// prepare readies a new connection. The settings keep a write's promise whatever the
// server's defaults, and free the locks of a client that has vanished.
func (db *DB) prepare(ctx context.Context, conn *pgx.Conn) error {
	_, err := conn.Exec(ctx, fmt.Sprintf(`
		SET lock_timeout = %d; SET idle_in_transaction_session_timeout = %d;
		SET default_transaction_isolation = 'read committed';
		SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`,
		storage.LockWait.Milliseconds(), callWait.Milliseconds()))
	if err == nil && !db.migrated.Load() {
		err = migrate(ctx, conn)
		db.migrated.Store(err == nil)
	}
	return err
}
