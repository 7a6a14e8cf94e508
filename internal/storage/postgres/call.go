package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/storage"
)

const takeLock = `SELECT pg_advisory_xact_lock(hashtextextended($1, 0))`

// inTransaction is the key of a context within [DB.transact]. Its value is the pgx.Tx.
type inTransaction struct{ db *DB }

func (db *DB) transaction(ctx context.Context) (pgx.Tx, bool) {
	tx, ok := ctx.Value(inTransaction{db}).(pgx.Tx)
	return tx, ok
}

// use runs fn on a connection, and words its failure. Errors that fn's caller made
// come wrapped in a callerError, and pass unchanged.
func (db *DB) use(ctx context.Context, fn func(context.Context, *pgx.Conn) error) error {
	if tx, ok := db.transaction(ctx); ok {
		return db.explain(ctx, fn(ctx, tx.Conn()))
	}
	ctx, cancel := context.WithTimeout(ctx, callWait)
	defer cancel()
	ctx, stop := db.pulse.watch(ctx)
	defer stop()
	conn, err := db.acquire(ctx)
	if err != nil {
		return db.explain(ctx, err)
	}
	defer conn.Release()
	err = fn(ctx, conn.Conn())
	if conn.Conn().IsClosed() && !errors.Is(err, context.Canceled) {
		db.pool.Reset() // Whatever broke this one has broken the idle ones too.
	}
	return db.explain(ctx, err)
}

// acquire waits a little for a database that is full, since other servers soon let go.
func (db *DB) acquire(ctx context.Context) (*pgxpool.Conn, error) {
	for deadline := time.Now().Add(connectWait); ; time.Sleep(rand.N(idleWait / 2)) {
		conn, err := db.pool.Acquire(ctx)
		if codeOf(err) != tooManyConnections || time.Now().After(deadline) {
			return conn, err
		}
	}
}

type callerError struct{ error }

// transact runs fn with a lock held, and commits unless fn fails. Calls with fn's context
// join its transaction.
func (db *DB) transact(ctx context.Context, lock string, fn func(context.Context, pgx.Tx) error) error {
	locked := func(ctx context.Context, tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, takeLock, lock); err != nil {
			return err
		}
		return fn(ctx, tx)
	}
	if tx, ok := db.transaction(ctx); ok {
		return db.explain(ctx, locked(ctx, tx))
	}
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
		if err := locked(context.WithValue(ctx, inTransaction{db}, tx), tx); err != nil {
			return err
		}
		if conn.IsClosed() {
			return errors.New("the connection was lost")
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

// PostgreSQL's codes for the failures that we tell apart.
const (
	lockNotAvailable   = "55P03"
	tooManyConnections = "53300"
	notAllowed         = "42501"
	noSchema           = "3F000"
	noDatabase         = "3D000"
	wrongPassword      = "28P01"
	wrongRole          = "28000"
)

func codeOf(err error) string {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		return failure.Code
	}
	return ""
}

func (db *DB) explain(ctx context.Context, err error) error {
	if own, ok := errors.AsType[callerError](err); ok || err == nil {
		return own.error
	}
	if errors.Is(context.Cause(ctx), errSilent) {
		err = errSilent
	}
	if codeOf(err) == lockNotAvailable {
		return storage.ErrBusy
	}
	cure := cmp.Or(db.cure(err), "check that it is running and try again")
	return advice.Errorf("cannot use %s (%s)", db.name, text.OneLine(err.Error())).Fix("%s", cure)
}

func (db *DB) cure(err error) string {
	role := pgx.Identifier{db.pulse.config.User}.Sanitize()
	_, creating := errors.AsType[creationError](err)
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	switch code := codeOf(err); {
	case code == noSchema || code == notAllowed && creating:
		return "have the database's owner run GRANT USAGE, CREATE ON SCHEMA public TO " + role
	case code == notAllowed && connecting:
		return "have its owner run GRANT CONNECT ON DATABASE " + pgx.Identifier{db.pulse.config.Database}.Sanitize() +
			" TO " + role
	case code == notAllowed:
		return "have the tables' owner run GRANT SELECT, INSERT, UPDATE, DELETE ON " +
			"mcp_memory_documents, mcp_memory_log, mcp_memory_schema TO " + role
	case code == noDatabase:
		return "create that database, or correct its name in the store setting"
	case code == wrongPassword || code == wrongRole:
		return "correct the role and the password in the store setting"
	case code == tooManyConnections:
		return "try again, or raise its max_connections"
	}
	return ""
}
