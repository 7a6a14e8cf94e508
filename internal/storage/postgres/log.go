package postgres

import (
	"context"

	"github.com/jackc/pgx/v5"

	"mcp-memory/internal/storage"
)

// Log returns the database's main log.
func (db *DB) Log() storage.Log { return log{db, ""} }

// NamedLog returns a further one.
func (db *DB) NamedLog(name string) storage.Log { return log{db, name + "/"} }

// All logs share a table, in which a prefix tells their lists apart.
type log struct {
	db     *DB
	prefix string
}

const appendRecord = `
	INSERT INTO mcp_memory_log (name, size, record)
	SELECT $1, coalesce(max(size), 0) + length($2::bytea) + 1, $2 FROM mcp_memory_log WHERE name = $1
	RETURNING size`

// Hold makes one transaction of all that fn does.
func (l log) Hold(ctx context.Context, name string, fn func(context.Context) error) error {
	name = l.prefix + name
	return l.db.transact(ctx, "log/"+name, func(ctx context.Context, _ pgx.Tx) error {
		if err := fn(ctx); err != nil {
			return callerError{err}
		}
		return nil
	})
}

// send runs a batch, in one round trip. Its failure leaves a holder's transaction whole.
func (l log) send(ctx context.Context, fill func(*pgx.Batch)) error {
	var batch pgx.Batch
	fill(&batch)
	return l.db.use(ctx, func(ctx context.Context, conn *pgx.Conn) error {
		if _, held := l.db.transaction(ctx); !held {
			return conn.SendBatch(ctx, &batch).Close()
		}
		if _, err := conn.Exec(ctx, `SAVEPOINT log`); err != nil {
			return err
		}
		err := conn.SendBatch(ctx, &batch).Close()
		if err != nil {
			_, _ = conn.Exec(ctx, `ROLLBACK TO log`) // If this fails, so does the commit.
		}
		return err
	})
}

func (l log) Append(ctx context.Context, name string, record []byte) (size int64, err error) {
	name = l.prefix + name
	err = l.send(ctx, func(batch *pgx.Batch) {
		batch.Queue(takeLock, "log/"+name)
		batch.Queue(appendRecord, name, record).QueryRow(func(row pgx.Row) error { return row.Scan(&size) })
	})
	return size, err
}

func (l log) Last(ctx context.Context, names ...string) (records [][]byte, err error) {
	err = l.send(ctx, func(batch *pgx.Batch) {
		batch.Queue(`
			SELECT record FROM unnest($1::text[]) AS wanted,
			LATERAL (SELECT record FROM mcp_memory_log WHERE name = $2 || wanted ORDER BY size DESC LIMIT 1) AS last`,
			names, l.prefix,
		).Query(func(rows pgx.Rows) (err error) {
			records, err = pgx.CollectRows(rows, pgx.RowTo[[]byte])
			return err
		})
	})
	return records, err
}

func (l log) Records(ctx context.Context, name string, most int) ([][]byte, error) {
	return query(ctx, l.db, pgx.RowTo[[]byte], `
		SELECT record FROM mcp_memory_log WHERE name = $1 ORDER BY size LIMIT $2`, l.prefix+name, most)
}

func (l log) Rewrite(ctx context.Context, name string, fn func([][]byte) [][]byte) error {
	name = l.prefix + name
	return l.db.transact(ctx, "log/"+name, func(ctx context.Context, tx pgx.Tx) error {
		rows, _ := tx.Query(ctx, `
			WITH old AS (DELETE FROM mcp_memory_log WHERE name = $1 RETURNING size, record)
			SELECT record FROM old ORDER BY size`, name) // CollectRows reports the error.
		records, err := pgx.CollectRows(rows, pgx.RowTo[[]byte])
		if err != nil {
			return err
		}
		var batch pgx.Batch
		size := 0
		for _, record := range fn(records) {
			// Asking for the size would pass over all the deleted rows, each time.
			size += len(record) + 1
			batch.Queue(`INSERT INTO mcp_memory_log (name, size, record) VALUES ($1, $2, $3)`, name, size, record)
		}
		return tx.SendBatch(ctx, &batch).Close()
	})
}

func (l log) Names(ctx context.Context) ([]string, error) {
	return query(ctx, l.db, pgx.RowTo[string], `
		SELECT DISTINCT substr(name, length($1) + 1) FROM mcp_memory_log
		WHERE starts_with(name, $1) AND strpos(substr(name, length($1) + 1), '/') = 0 ORDER BY 1`, l.prefix)
}
