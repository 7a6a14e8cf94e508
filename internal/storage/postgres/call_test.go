package postgres

import (
	"io"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachFailureHasItsOwnCure(t *testing.T) {
	db, err := Open("postgres://ana:open-sesame@127.0.0.1/memory")
	require.NoError(t, err)
	defer db.Close()
	denied := &pgconn.PgError{Code: notAllowed}
	for want, failure := range map[string]error{
		`CREATE ON SCHEMA public TO "ana"`: creationError{denied},
		"GRANT SELECT":                     denied, "check that it is running": io.EOF,
		"create that database": &pgconn.PgError{Code: noDatabase},
		"holding the lock":     &pgconn.PgError{Code: lockNotAvailable},
	} {
		err := db.explain(t.Context(), failure)
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "sesame")
	}
}

func TestABadURLIsNotQuoted(t *testing.T) {
	_, err := Open("postgres://ana:open%sesame@127.0.0.1/memory")
	require.ErrorContains(t, err, "percent-encode")
	assert.NotContains(t, err.Error(), "open")
}
