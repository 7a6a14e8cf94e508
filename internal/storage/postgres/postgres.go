// Package postgres keeps documents and logs in PostgreSQL, for any number of
// servers at once.
//
// A document is stored as the bytes that its file would have. The pool connects on
// demand, so a server outlives the database's restarts, and every call has a
// deadline, so none hangs while it is away.
package postgres

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"mcp-memory/internal/storage"
	"mcp-memory/internal/text"
)

const (
	connectWait = 3 * time.Second
	// callWait leaves time for a call's work after it has waited for a lock.
	callWait = storage.LockWait + 5*time.Second
	// poolSize applies unless the URL has pool_max_conns.
	poolSize = 8
)

// A DB is a pool of connections. It is safe for concurrent use.
type DB struct {
	pool *pgxpool.Pool
	// name has no password.
	name     string
	migrated atomic.Bool
	turns    storage.Turns
}

// Open prepares a pool, without connecting.
func Open(url string) (*DB, error) {
	cfg, err := pgxpool.ParseConfig(url)
	if err != nil {
		// pgx's own message may quote a part of the password.
		return nil, errors.New("--store is not a valid PostgreSQL URL; percent-encode any special characters in the password")
	}
	conn := cfg.ConnConfig
	if conn.ConnectTimeout == 0 {
		conn.ConnectTimeout = connectWait
	}
	if !strings.Contains(url, "pool_max_conns") {
		cfg.MaxConns = poolSize
	}
	conn.RuntimeParams["application_name"] = "mcp-memory"
	db := &DB{name: fmt.Sprintf("PostgreSQL at %s:%d/%s", conn.Host, conn.Port, conn.Database)}
	cfg.PingTimeout = connectWait
	cfg.AfterConnect = db.prepare
	db.pool, err = pgxpool.NewWithConfig(context.Background(), cfg)
	return db, err
}

// Close ends all connections.
func (db *DB) Close() { db.pool.Close() }

// prepare readies a new connection. The settings keep a write's promise whatever the
// server's defaults, and free the locks of a client that has vanished.
func (db *DB) prepare(ctx context.Context, conn *pgx.Conn) error {
	_, err := conn.Exec(ctx, fmt.Sprintf(`
		SET lock_timeout = %d; SET idle_in_transaction_session_timeout = %d; SET default_transaction_isolation = 'read committed';
		SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`,
		storage.LockWait.Milliseconds(), callWait.Milliseconds()))
	if err == nil && !db.migrated.Load() {
		err = migrate(ctx, conn)
		db.migrated.Store(err == nil)
	}
	return err
}

// use runs fn on a connection, and words its failure. Errors that fn's caller made
// come wrapped in a callerError, and pass unchanged.
func (db *DB) use(ctx context.Context, fn func(context.Context, *pgx.Conn) error) error {
	ctx, cancel := context.WithTimeout(ctx, callWait)
	defer cancel()
	err := db.pool.AcquireFunc(ctx, func(conn *pgxpool.Conn) error {
		err := fn(ctx, conn.Conn())
		if conn.Conn().IsClosed() && !errors.Is(err, context.Canceled) {
			db.pool.Reset() // Whatever broke this one has broken the idle ones too.
		}
		return err
	})
	if own, ok := errors.AsType[callerError](err); ok || err == nil {
		return own.error
	}
	const lockNotAvailable = "55P03"
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok && failure.Code == lockNotAvailable {
		return storage.ErrBusy
	}
	return fmt.Errorf("cannot use %s (%s); check that it is running and try again", db.name, text.OneLine(err.Error()))
}

type callerError struct{ error }

// transact runs fn with a lock held, and commits unless fn fails.
func (db *DB) transact(ctx context.Context, lock string, fn func(context.Context, pgx.Tx) error) error {
	// Goroutines queue here, so that a busy document takes one connection, not all.
	queued, cancel := context.WithTimeout(ctx, storage.LockWait)
	defer cancel()
	done, err := db.turns.Take(queued, lock)
	if err != nil {
		return err
	}
	defer done()
	return db.use(ctx, func(ctx context.Context, conn *pgx.Conn) error {
		tx, err := conn.Begin(ctx)
		if err != nil {
			return err
		}
		defer tx.Rollback(ctx) //nolint:errcheck // After a commit there is nothing to roll back.
		if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock(hashtextextended($1, 0))`, lock); err != nil {
			return err
		}
		if err := fn(ctx, tx); err != nil {
			return err
		}
		if err := tx.Commit(ctx); err != nil {
			// The commit may have arrived although its answer did not.
			return callerError{fmt.Errorf("%w: %s: %w", storage.ErrUnconfirmed, db.name, err)}
		}
		return nil
	})
}

// query returns all rows of a statement.
func query[T any](ctx context.Context, db *DB, scan pgx.RowToFunc[T], sql string, args ...any) (all []T, err error) {
	err = db.use(ctx, func(ctx context.Context, conn *pgx.Conn) error {
		rows, _ := conn.Query(ctx, sql, args...) // CollectRows reports the error.
		all, err = pgx.CollectRows(rows, scan)
		return err
	})
	return all, err
}
