package postgres

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"mcp-memory/internal/base/advice"
)

// migrations[i] takes the schema from version i to i+1. Released ones never change.
var migrations = []string{`
	CREATE TABLE mcp_memory_documents (
		collection text COLLATE "C" NOT NULL,
		name       text COLLATE "C" NOT NULL,
		-- Random, so that no stamp returns after a restore or a failover.
		stamp      uuid NOT NULL DEFAULT gen_random_uuid(),
		modified   timestamptz NOT NULL DEFAULT now(),
		data       bytea NOT NULL,
		PRIMARY KEY (collection, name)
	);
	-- A vault is rewritten whole, and compressing it would take most of that time.
	ALTER TABLE mcp_memory_documents ALTER data SET STORAGE EXTERNAL;

	-- A trigger, so that servers also notice an edit made in SQL.
	CREATE FUNCTION mcp_memory_stamp() RETURNS trigger LANGUAGE plpgsql AS $$
	BEGIN
		NEW.stamp := gen_random_uuid();
		NEW.modified := now();
		RETURN NEW;
	END $$;
	CREATE TRIGGER stamp BEFORE UPDATE ON mcp_memory_documents FOR EACH ROW EXECUTE FUNCTION mcp_memory_stamp();

	CREATE TABLE mcp_memory_log (
		name   text COLLATE "C" NOT NULL,
		-- The size of the list up to and including this record, which also orders it.
		size   bigint NOT NULL,
		record bytea NOT NULL,
		PRIMARY KEY (name, size)
	)`,
}

// migrate brings the schema up to date. The lock lets servers start together.
func migrate(ctx context.Context, conn *pgx.Conn) error {
	return pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, takeLock, "mcp_memory_schema"); err != nil {
			return err
		}
		version, err := schemaVersion(ctx, tx)
		if err != nil {
			return err
		}
		if version > len(migrations) {
			return advice.Errorf("its schema is version %d and this program knows %d", version, len(migrations)).
				Fix("upgrade mcp-memory")
		}
		for ; version < len(migrations); version++ {
			if _, err := tx.Exec(ctx, migrations[version]); err != nil {
				return fmt.Errorf("upgrading the schema to version %d: %w", version+1, creationError{err})
			}
			if _, err := tx.Exec(ctx, `INSERT INTO mcp_memory_schema VALUES ($1)`, version+1); err != nil {
				return err
			}
		}
		return nil
	})
}

// A creationError is a failure to make a table.
type creationError struct{ error }

func (e creationError) Unwrap() error { return e.error }

// schemaVersion creates its table only when the whole search path lacks it. So a role that
// may not create tables can use them, and one that gains a schema of its own keeps them.
func schemaVersion(ctx context.Context, tx pgx.Tx) (version int, err error) {
	var exists bool
	if err := tx.QueryRow(ctx, `SELECT to_regclass('mcp_memory_schema') IS NOT NULL`).Scan(&exists); err != nil {
		return 0, err
	}
	if !exists {
		const create = `CREATE TABLE mcp_memory_schema (
			version integer PRIMARY KEY, applied timestamptz NOT NULL DEFAULT now())`
		if _, err := tx.Exec(ctx, create); err != nil {
			return 0, creationError{err}
		}
		return 0, nil
	}
	err = tx.QueryRow(ctx, `SELECT coalesce(max(version), 0) FROM mcp_memory_schema`).Scan(&version)
	return version, err
}
