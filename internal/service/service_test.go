package service_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/budget"
	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service"
	"mcp-memory/internal/service/token"
	"mcp-memory/vault"
)

func TestAMissSuggestsKeysAndLeavesNoFile(t *testing.T) {
	m, ctx := memtest.Parallel(t, "shop"), t.Context()
	l, err := m.Pin(ctx, m.Here(), "stack", true)
	require.NoError(t, err)
	assert.False(t, l.Found)
	assert.Empty(t, m.Files())

	m.Put("stack", "Go")
	l, err = m.Forget(ctx, m.Here(), "stak")
	require.NoError(t, err)
	assert.Equal(t, []string{"stack"}, l.Near)
	l, err = m.Pin(ctx, m.Here(), "stack", true)
	require.NoError(t, err)
	assert.True(t, l.Entry.Pinned)
}

func TestAnEditOfWhatHasChangedSinceIsAConflict(t *testing.T) {
	m, ctx := memtest.Parallel(t, ""), t.Context()
	seen := m.Put("k", "seen").Entry
	m.Put("k", "an agent's")
	_, err := m.Amend(ctx, m.Here(), seen, vault.Fact{Key: "k", Content: "mine"})
	expected, found, ok := service.AsConflict(err)
	require.True(t, ok)
	assert.Equal(t, []string{"seen", "an agent's"}, []string{expected, found})

	_, err = m.EditNotes(ctx, m.Owner, budget.User, budget.Op{Content: "Likes green tea."})
	require.NoError(t, err)
	_, err = m.EditSeenNote(ctx, m.Owner, budget.User, budget.Op{OldText: "Likes green", Content: "x"})
	_, _, ok = service.AsConflict(err)
	assert.True(t, ok)
}

func TestAGrantLimitsTasksNotesAndWrites(t *testing.T) {
	m, ctx := memtest.Parallel(t, "shop"), t.Context()
	m.Put("k", "x")
	reader, stranger := scope.Caller{
		Grant: &token.Grant{ReadOnly: true},
	}, scope.Caller{Grant: &token.Grant{Tasks: []string{"blog"}}}
	_, err := m.Clear(ctx, m.At(reader), false)
	require.ErrorContains(t, err, "read-only")
	_, err = m.Undo(ctx, reader, "")
	require.ErrorContains(t, err, "read-only")
	_, err = m.Locate(ctx, stranger)
	require.ErrorContains(t, err, "limited to the tasks")
	_, err = m.Notes(ctx, stranger, budget.Memory)
	assert.True(t, service.NotesUnavailable(err))
	tasks, err := m.Tasks(ctx, stranger)
	require.NoError(t, err)
	assert.Empty(t, tasks)
}

func TestOnlyTheOwnerLinksAFolder(t *testing.T) {
	m := memtest.Parallel(t, "shop")
	_, _, err := m.Link(t.Context(), scope.Caller{Grant: &token.Grant{}}, m.Path("shop"), false, "x")
	assert.ErrorContains(t, err, "only the owner")
}

func TestABindingMovesTheSessionAndRemembersItsDefault(t *testing.T) {
	m, ctx := memtest.Parallel(t, "shop"), t.Context()
	m.Put("k", "x")
	m.Owner.Session.ID = "s"
	b, err := m.Bind(ctx, m.At(m.Owner.In("Shops")), "Title")
	require.NoError(t, err)
	assert.Equal(t, []string{"shop"}, b.Similar)
	current := m.Here()
	assert.Equal(t, []string{"shops", "Title", "shop"}, []string{
		current.Task.ID, current.Own.Title(), current.DefaultTask,
	})
}

func TestATaskNamedAfterAProjectPointsToThatProjects(t *testing.T) {
	m := memtest.Parallel(t, "")
	project := m.Put("k", "x").Task
	found, err := m.Search(t.Context(), m.At(m.Owner.In("shop")), "x", 1)
	require.NoError(t, err)
	assert.Contains(t, found.Notice, project)

	_, _, err = m.Link(t.Context(), m.Owner, m.Path("shop"), false, "Other Name")
	require.NoError(t, err)
	assert.Equal(t, "other-name", m.Put("k", "x").Task)
}
