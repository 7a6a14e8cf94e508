package service_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/budget"
	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/service"
	"mcp-memory/internal/service/token"
	"mcp-memory/internal/upkeep/transfer"
	"mcp-memory/vault"
)

func TestAMissSuggestsKeysAndLeavesNoFile(t *testing.T) {
	m, ctx := memtest.NewHome(t).Open("task=shop"), t.Context()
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
	m, ctx := memtest.NewHome(t).Open(), t.Context()
	seen := m.Put("k", "seen").Entry
	m.Put("k", "an agent's")
	_, err := m.Remember(ctx, m.Here(), vault.Fact{Key: "k", Content: "mine"}, service.Unchanged("k", &seen))
	conflict, ok := service.AsConflict(err)
	require.True(t, ok)
	assert.Equal(t, []string{"seen", "an agent's"}, []string{conflict.Expected, conflict.Found})

	_, err = m.EditNotes(ctx, m.Owner, budget.User, budget.Op{Content: "Likes green tea."})
	require.NoError(t, err)
	_, err = m.EditSeenNote(ctx, m.Owner, budget.User, budget.Op{OldText: "Likes green", Content: "x"})
	_, ok = service.AsConflict(err)
	assert.True(t, ok)
}

func TestAGrantLimitsTasksNotesAndWrites(t *testing.T) {
	m, ctx := memtest.NewHome(t).Open("task=shop"), t.Context()
	m.Put("k", "x")
	reader, stranger := service.Caller{
		Grant: &token.Grant{ReadOnly: true},
	}, service.Caller{Grant: &token.Grant{Tasks: []string{"blog"}}}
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

func TestOnlyTheOwnerReachesAcrossTasks(t *testing.T) {
	m, ctx, holder := memtest.NewHome(t).Open("task=shop"), t.Context(), service.Caller{Grant: &token.Grant{}}
	_, purging := m.Purge(ctx, holder, "hunter2", false)
	_, exporting := m.Export(ctx, holder, true)
	_, importing := m.Import(ctx, holder, transfer.Content{}, true)
	_, _, linking := m.Link(ctx, holder, m.Path("shop"), false, "x")
	_, issuing := m.AddToken(ctx, holder, token.Grant{Name: "x"})
	for _, err := range []error{purging, exporting, importing, linking, issuing} {
		assert.ErrorContains(t, err, "only the owner")
	}
}

func TestABindingMovesTheSessionAndRemembersItsDefault(t *testing.T) {
	m, ctx := memtest.NewHome(t).Open("task=shop"), t.Context()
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
	m := memtest.NewHome(t).Open()
	project := m.Put("k", "x").Task
	found, err := m.Search(t.Context(), m.At(m.Owner.In("shop")), "x", 1)
	require.NoError(t, err)
	assert.Contains(t, found.Notice, project)

	_, _, err = m.Link(t.Context(), m.Owner, m.Path("shop"), false, "Other Name")
	require.NoError(t, err)
	assert.Equal(t, "other-name", m.Put("k", "x").Task)
}

func TestAnEntryIsOfferedOnceUntilTheContextIsFresh(t *testing.T) {
	m, ctx := memtest.NewHome(t).Open("task=shop"), t.Context()
	m.Owner.Session.ID = "s"
	m.Put("staging", "The staging database listens on port 5544.")
	offered := func() int {
		offer, err := m.Offer(ctx, m.Owner, service.Occasion{Prompt: "what port is staging on?"})
		require.NoError(t, err)
		return len(offer.ForPrompt)
	}
	assert.Equal(t, []int{1, 0}, []int{offered(), offered()})
	m.ShowedBlock(ctx, m.Here().Address, service.Showing{Task: "shop", FreshContext: true})
	assert.Equal(t, 1, offered())
}

func TestTidyingRemovesOnlyWhatIsOld(t *testing.T) {
	m := memtest.NewHome(t).Open("task=shop")
	m.Put("k", "x")
	const leftover = ".dsh/storages/task-memory/.shop.json123"
	m.Write(leftover, "{")
	require.NoError(t, m.Tidy(t.Context()))
	assert.FileExists(t, m.Path(leftover))

	m.Clock.Advance(100 * 24 * time.Hour)
	require.NoError(t, m.Tidy(t.Context()))
	assert.NoFileExists(t, m.Path(leftover))
	assert.NoFileExists(t, m.Path(memtest.HistoryFile("task-shop")))
	assert.Len(t, m.Contents(), 1)
}

func TestTheOwnerIssuesAndRevokesTokens(t *testing.T) {
	m, ctx := memtest.NewHome(t).Open(), t.Context()
	secret, err := m.AddToken(ctx, m.Owner, token.Grant{Name: "ci"})
	require.NoError(t, err)
	grant, err := m.CheckToken(ctx, secret)
	require.NoError(t, err)
	require.ErrorContains(t, m.RevokeToken(ctx, service.Caller{Grant: grant}, "ci"), "only the owner")
	require.NoError(t, m.RevokeToken(ctx, m.Owner, "ci"))
	grants, err := m.Tokens(ctx, m.Owner)
	require.NoError(t, err)
	assert.Empty(t, grants)
}
