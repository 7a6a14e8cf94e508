package review_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/upkeep/review"
	"mcp-memory/vault"
)

func findings(m memtest.Memory) (all []string) {
	review := review.Findings(m.Context(), m.Service, m.Here())
	for _, f := range review {
		all = append(all, string(f.Kind)+" "+strings.Join(f.Keys, " "))
	}
	assert.NotContains(m, memtest.Encode(m.TB, review), memtest.Token)
	return all
}

func TestAReviewListsEachKindAndChangesNothing(t *testing.T) {
	m := memtest.Parallel(t, "")
	m.Write("shop/src/auth.go", "")
	m.WriteVault(vault.FolderID(m.Path("shop")), []vault.Entry{
		{Key: "ci", Content: memtest.Token}, {Key: "twice", Content: "one"}, {Key: "twice", Content: "two"},
		{
			Key: "imported", Content: "Parsing is in src/parser.go",
		}, {Key: "freeze", Content: "No merges", ExpiresAt: 1e12},
	})
	m.Put("login", "Sessions start at src/auth.go")
	m.Put("plan", "Billing will need lib/x.go and src/invoices.go")
	m.Put("region", "We deploy the shop to Frankfurt.")
	m.Put("target", "The shop now deploys to Dublin.")
	require.NoError(t, os.Remove(m.Path("shop/src/auth.go")))

	before, all := m.Files(), findings(m)
	assert.Subset(t, all, []string{
		"secret ci", "doubled twice", "gone login", "gone imported", "expired freeze", "similar region target",
	})
	assert.NotContains(t, all, "gone plan")
	assert.Equal(t, before, m.Files())

	_, err := m.Confirm(t.Context(), m.Here(), "login", "imported", "freeze", "region")
	require.NoError(t, err)
	assert.NotRegexp(t, "gone|expired|similar region", findings(m))
	_, err = m.Undo(t.Context(), m.Owner, "")
	require.NoError(t, err)
	assert.Equal(t, all, findings(m))
}

func TestUseDecidesWhatIsUnusedOrWorthKeeping(t *testing.T) {
	m := memtest.NewHome(t).Open("max-entries=2")
	m.Put("opened", "apples")
	m.Put("idle", "pears")
	m.Clock.Advance(200 * 24 * time.Hour)
	assert.Empty(t, findings(m), "counting has not begun")

	open := func(times int) {
		_, err := m.Recall(t.Context(), m.Here(), "opened")
		require.NoError(t, err)
		require.Eventually(t, func() bool {
			found, _ := m.List(t.Context(), m.Here())
			return *found.Views[1].Used == times && strings.Count(fmt.Sprint(m.Files()), `"since"`) == times
		}, time.Minute, time.Millisecond)
	}
	open(1)
	assert.Equal(t, []string{"evicted-next opened"}, findings(m))
	m.Clock.Advance(91 * 24 * time.Hour)
	open(2)
	assert.Equal(t, []string{"evicted-next opened", "unused idle"}, findings(m))
}

func TestFilesAreNotedAndCheckedOnlyFromTheTasksOwnFolder(t *testing.T) {
	m, ctx := memtest.Parallel(t, ""), t.Context()
	m.Write("shop/src/auth.go", "")
	task := m.Put("login", "See src/auth.go").Task
	require.NoError(t, os.Remove(m.Path("shop/src/auth.go")))
	elsewhere, remote := m.Owner.In(task), scope.Caller{}.In(task)
	elsewhere.Folder, remote.Folder, remote.Remote = m.Path("blog"), m.Path("shop"), true
	for _, c := range []scope.Caller{elsewhere, remote} {
		_, err := m.Remember(ctx, m.At(c), vault.Fact{Key: "login", Content: "Look in src/auth.go"})
		require.NoError(t, err)
		l, err := m.Recall(ctx, m.At(c), "login")
		require.NoError(t, err)
		assert.Empty(t, l.Entry.Gone)
	}
	l, err := m.Recall(ctx, m.Here(), "login")
	require.NoError(t, err)
	assert.Equal(t, []string{"src/auth.go"}, l.Entry.Gone)
}
