package syncer_test

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/upkeep/review"
	"mcp-memory/vault"
)

func (m machine) purge(secret string) {
	_, err := m.sync.Purge(m.Context(), m.Here(), secret, true)
	require.NoError(m, err)
}

func TestAPurgeReachesWhatAKilledSyncHasLeft(t *testing.T) {
	_, all := newMachines(t, 1)
	all[0].run()
	const leftover = ".dsh/storages/mcp-memory/sync/.replica-a.json123"
	all[0].Write(leftover, `{"versions": [{"value": {"content": "it opens to hunter2", "ta`)
	all[0].purge("hunter2")
	assert.NoFileExists(t, all[0].Path(leftover))
}

func TestAPurgeTakesOnlyTheTextsThatHoldIt(t *testing.T) {
	place, all := newMachines(t, 2)
	a, b := all[0], all[1]
	const innocent = "The database is Postgres 16, and listens on port 5432."
	a.Put("db", innocent)
	b.Put("db", `It opens to "hunter2".`)
	syncAll(a, b)
	for _, secret := range []string{"content", "pinned", fmt.Sprint(a.Now().UnixMilli())[:7], `"hunter2"`} {
		a.purge(secret)
		syncAll(a, b)
		assert.Equal(t, innocent, b.Contents()["db"], secret)
	}
	assert.Len(t, b.Contents(), 1)
	assert.NotContains(t, fmt.Sprint(place.Files()), "hunter2")
}

func TestWhatTwoMachinesAddToOneTextIsAllKept(t *testing.T) {
	_, all := newMachines(t, 2)
	a, b := all[0], all[1]
	a.Put("pnpm", "Use pnpm")
	syncAll(a, b)
	for m, fact := range map[*machine]vault.Fact{
		&a: {Rule: new(true), Avoid: []string{"run npm install"}},
		&b: {Pinned: new(true), Summary: new("Always pnpm here, because the lock file is pnpm's")},
	} {
		fact.Key, fact.Content = "pnpm", "Use pnpm"
		_, err := m.Remember(t.Context(), m.Here(), fact)
		require.NoError(t, err)
	}
	syncAll(a, b)
	for _, m := range all {
		e, _ := m.Here().Own.Get("pnpm")
		assert.Regexp(t, "pinned.*rule.*Always pnpm.*run npm install", e.Describe())
		assert.Zero(t, m.run().Sent)
	}
	_, err := a.Pin(t.Context(), a.Here(), "pnpm", false)
	require.NoError(t, err)
	syncAll(a, b)
	e, _ := b.Here().Own.Get("pnpm")
	assert.False(t, e.Pinned)
}

func TestAThirdMachinesDamagedFileCostsNoText(t *testing.T) {
	place, all := newMachines(t, 3)
	a, b, gone := all[0], all[1], all[2]
	gone.Put("other", "x")
	gone.run()
	for name, whole := range place.Files() {
		place.Write(name, whole[:len(whole)-9])
	}
	b.Put("region", "Dublin")
	a.Put("region", "Frankfurt is our region")
	b.run()
	a.run()
	_, err := a.Pin(t.Context(), a.Here(), "region", true)
	require.NoError(t, err)
	syncAll(a, b)
	assert.ElementsMatch(t, []string{"Dublin", "Frankfurt is our region"}, slices.Collect(maps.Values(b.Contents())))
}

func TestAPlainUndoLeavesWhatHasArrived(t *testing.T) {
	_, all := newMachines(t, 2)
	a, b := all[0], all[1]
	a.Put("mine", "oops")
	b.Put("theirs", "good")
	syncAll(b, a)
	_, err := a.Undo(t.Context(), a.Owner, "")
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"theirs": "good"}, a.Contents())
}

func TestAMovedCloneGoesOnTravellingUnlessItWasExcluded(t *testing.T) {
	place, all := newMachines(t, 2)
	a, b := all[0], all[1]
	a.clone("private", "git@example.com:team/private.git")
	require.NoError(t, a.Exclude(t.Context(), a.in("private").Here(), true))
	for _, folder := range []string{"shop", "private"} {
		a.in(folder).Put("before", "in "+folder)
		a.run()
		require.NoError(t, os.CopyFS(a.Path("moved/"+folder), os.DirFS(a.Path(folder))))
		require.NoError(t, os.RemoveAll(a.Path(folder+"/.git")))
		a.in("moved/"+folder).Put("after", "in "+folder)
	}
	syncAll(a, b)
	assert.Equal(t, map[string]string{"before": "in shop", "after": "in shop"}, b.Contents())
	assert.Equal(t, b.Contents(), a.in("moved/shop").Contents())
	assert.NotContains(t, fmt.Sprint(place.Files()), "private")
}

func TestANameThatEndsInADayMeetsByName(t *testing.T) {
	_, all := newMachines(t, 2, "task=release-20270131")
	all[0].Put("k", "v")
	syncAll(all...)
	assert.Equal(t, "v", all[1].Contents()["k"])
}

func (m machine) remember(f vault.Fact) {
	_, err := m.Remember(m.Context(), m.Here(), f)
	require.NoError(m, err)
}

func (m machine) entry(key string) vault.Entry {
	e, found := m.Here().Own.Get(key)
	require.True(m, found, key)
	return e
}

func TestEachMachinesChangeToItsOwnPartOfAnEntryHolds(t *testing.T) {
	for _, content := range []string{"Use yarn.", "Use yarn, since the workspace has moved to it in the spring."} {
		_, all := newMachines(t, 2)
		a, b := all[0], all[1]
		a.remember(vault.Fact{Key: "pm", Content: "Use pnpm, not yarn.", Rule: new(true), Avoid: []string{"run yarn"},
			Tags: []string{"js"}})
		syncAll(a, b)
		a.remember(vault.Fact{Key: "pm", Content: content, Avoid: []string{"run pnpm"}})
		_, err := b.Pin(t.Context(), b.Here(), "pm", true)
		require.NoError(t, err)
		b.remember(vault.Fact{Key: "pm", Content: "Use pnpm, not yarn.", Tags: []string{}, Summary: new("pnpm only")})
		syncAll(a, b)
		for _, m := range all {
			assert.Equal(t, content+" (pinned) (rule) (avoid run pnpm)", m.entry("pm").Describe())
			assert.Len(t, m.Contents(), 1)
		}
	}
}

func TestATextThatIsRewrittenDuringAConflictLeavesOneCopy(t *testing.T) {
	for _, first := range []string{"a", strings.Repeat("a long text", 9)} {
		place, all := newMachines(t, 2)
		a, b := all[0], all[1]
		b.Put("k", "the text of B, which is of middling length")
		for i := range 6 {
			a.Put("k", fmt.Sprint([]string{first, "a", strings.Repeat("a long text", 9)}[i%3], i))
			a.run()
			before := place.Files()
			b.run()
			for name := range place.Files() {
				if before[name] == "" {
					require.NoError(t, os.Remove(place.Path(name)))
				}
			}
		}
		want := []string{a.Contents()["k"], "the text of B, which is of middling length"}
		syncAll(b, a)
		assert.ElementsMatch(t, want, slices.Collect(maps.Values(b.Contents())))
		assert.Equal(t, a.Contents(), b.Contents())
	}
}

func TestARenameBesideAnEditLeavesTwoIDs(t *testing.T) {
	_, all := newMachines(t, 2)
	a, b := all[0], all[1]
	a.Put("old", "first")
	syncAll(a, b)
	_, err := a.Rename(t.Context(), a.Here(), "old", "new")
	require.NoError(t, err)
	b.Put("old", "edited")
	syncAll(a, b)
	for _, m := range all {
		assert.Equal(t, map[string]string{"new": "first", "old": "edited"}, m.Contents())
		assert.NotEqual(t, m.entry("new").ID, m.entry("old").ID)
		assert.Equal(t, a.entry("old").ID, m.entry("old").ID)
	}
}

func TestACombinedEntryLastsAndKeepsToTheLimits(t *testing.T) {
	_, all := newMachines(t, 2)
	a, b := all[0], all[1]
	a.remember(vault.Fact{Key: "freeze", Content: "No releases.", ExpiresAt: a.Now().AddDate(0, 0, 3).UnixMilli()})
	b.Put("freeze", "No releases.")
	for i, m := range all {
		fact := vault.Fact{Key: "care", Content: "Take care."}
		for n := range 5 {
			fact.Avoid = append(fact.Avoid, fmt.Sprint("run tool", i, "-", n))
		}
		m.remember(fact)
	}
	syncAll(a, b)
	assert.Zero(t, a.entry("freeze").ExpiresAt)
	assert.Len(t, a.entry("care").Avoid, 5)
	assert.Len(t, review.Conflicts(a.Here()), 1)
}
