package token

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/storage"
)

func newStore(t *testing.T) Store {
	return NewStore(&storage.Files{
		Dir: t.TempDir(), Owns: func(name string) bool { return strings.HasSuffix(name, ".json") },
	})
}

func TestATokenWorksUntilItIsRevoked(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	secret, err := s.Add(ctx, Grant{Name: "CI"})
	require.NoError(t, err)
	_, err = s.Add(ctx, Grant{Name: "ci"})
	require.ErrorContains(t, err, "exists")
	grant, err := s.Check(ctx, secret)
	require.NoError(t, err)
	assert.Equal(t, "ci", grant.Name)

	for _, wrong := range []string{"", secret + "A", "mcpm_../../x_y"} {
		_, err = s.Check(ctx, wrong)
		require.ErrorIs(t, err, ErrInvalid)
	}
	require.NoError(t, s.Revoke(ctx, "ci"))
	_, err = s.Check(ctx, secret)
	require.ErrorIs(t, err, ErrInvalid)
}

func TestAGrantOfSomeTasksHasNoNotesUnlessItSaysSo(t *testing.T) {
	g := &Grant{Tasks: []string{"shop-*"}}
	assert.Equal(t, []bool{true, false, false}, []bool{g.AllowsTask("shop-api"), g.AllowsTask("blog"), g.AllowsNotes()})
	_, err := newStore(t).Add(t.Context(), Grant{Name: "ci", Tasks: []string{""}})
	require.ErrorContains(t, err, "not a pattern")
}
