package syncer_test

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/vault"
)

func (m machine) purge(secret string) {
	_, err := m.Purge(m.Context(), m.Owner, secret, true)
	require.NoError(m, err)
	_, err = m.sync.Purge(m.Context(), secret, true)
	require.NoError(m, err)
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
	require.NoError(t, a.sync.Exclude(t.Context(), a.in("private").Here().Address, true))
	for _, folder := range []string{"shop", "private"} {
		a.in(folder).Put("before", "in "+folder)
		a.run()
		require.NoError(t, os.CopyFS(a.Path("moved/"+folder), os.DirFS(a.Path(folder))))
		if folder == "shop" {
			require.NoError(t, os.RemoveAll(a.Path(folder)))
		}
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
