package postgres

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"mcp-memory/internal/storage"
)

// Collection returns the store of one kind of document.
func (db *DB) Collection(name string) storage.Store { return collection{db, name} }

// Collections returns what follows a prefix in the names of the collections in use.
func (db *DB) Collections(ctx context.Context, prefix string) ([]string, error) {
	return query(ctx, db, pgx.RowTo[string], `
		SELECT DISTINCT substr(collection, length($1) + 1) FROM mcp_memory_documents
		WHERE starts_with(collection, $1) ORDER BY 1`, prefix)
}

type collection struct {
	db   *DB
	name string
}

func (c collection) Locate(name string) string {
	return fmt.Sprintf("%s/%s in %s", c.name, name, c.db.name)
}

func (c collection) Read(ctx context.Context, name string, known storage.Version) (doc storage.Document, err error) {
	err = c.db.use(ctx, func(ctx context.Context, conn *pgx.Conn) error {
		doc, err = c.read(ctx, conn, name, known)
		return err
	})
	return doc, err
}

func (c collection) read(
	ctx context.Context, conn *pgx.Conn, name string, known storage.Version,
) (storage.Document, error) {
	doc := storage.Document{Exists: true}
	err := conn.QueryRow(ctx, `
		SELECT stamp::text, CASE WHEN stamp::text <> $3 THEN data END
		FROM mcp_memory_documents WHERE collection = $1 AND name = $2`,
		c.name, name, known.Stamp).Scan(&doc.Version.Stamp, &doc.Data)
	if errors.Is(err, pgx.ErrNoRows) {
		return storage.Document{}, nil
	}
	doc.Unchanged = doc.Version == known
	return doc, err
}

func (c collection) Update(
	ctx context.Context, name string, known storage.Version, fn func(storage.Document) (storage.Revision, error),
) (version storage.Version, err error) {
	err = c.db.transact(ctx, c.name+"/"+name, func(ctx context.Context, tx pgx.Tx) error {
		doc, err := c.read(ctx, tx.Conn(), name, known)
		if err != nil {
			return err
		}
		rev, err := fn(doc)
		switch {
		case err != nil:
			return callerError{err}
		case len(rev.Data) > storage.MaxSize:
			return callerError{fmt.Errorf("cannot save %s: %w", c.Locate(name), storage.ErrTooLarge)}
		case rev.Remove:
			_, err = tx.Exec(ctx, `DELETE FROM mcp_memory_documents WHERE collection = $1 AND name = $2`, c.name, name)
			return err
		case rev.Data == nil:
			version = doc.Version
			return nil
		case rev.Backup != nil:
			if _, err := c.save(ctx, tx, name+storage.BackupSuffix, rev.Backup); err != nil {
				return err
			}
		}
		version, err = c.save(ctx, tx, name, rev.Data)
		return err
	})
	return version, err
}

func (c collection) save(
	ctx context.Context, tx pgx.Tx, name string, data []byte,
) (version storage.Version, err error) {
	err = tx.QueryRow(ctx, `
		INSERT INTO mcp_memory_documents (collection, name, data) VALUES ($1, $2, $3)
		ON CONFLICT (collection, name) DO UPDATE SET data = excluded.data
		RETURNING stamp::text`, c.name, name, data).Scan(&version.Stamp)
	return version, err
}

func (c collection) List(ctx context.Context) ([]storage.Info, error) {
	return query(ctx, c.db, pgx.RowToStructByPos[storage.Info], `
		SELECT name, stamp::text, modified FROM mcp_memory_documents
		WHERE collection = $1 AND name NOT LIKE '%' || $2 ORDER BY name`, c.name, storage.BackupSuffix)
}
