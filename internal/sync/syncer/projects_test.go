package syncer_test

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/base/config"
	"mcp-memory/internal/project"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/sync/syncer"
	"mcp-memory/vault"
)

const starter = "git@example.com:team/starter.git"

func (m machine) status(task string) syncer.Task {
	status, err := m.sync.Status(m.Context())
	require.NoError(m, err)
	return status.Tasks[slices.IndexFunc(status.Tasks, func(t syncer.Task) bool { return t.ID == task })]
}

func (m machine) keys() []string { return slices.Sorted(maps.Keys(m.Contents())) }

func TestTwoClientsFromOneStarterStayApart(t *testing.T) {
	_, all := newMachines(t, 3)
	a, partner, later := all[0], all[1], all[2]
	a.clone("client-a", starter)
	partner.clone("client-a", starter)
	a.in("client-a").Put("a1", "x")
	syncAll(a, partner)
	require.Equal(t, []string{"a1"}, partner.in("client-a").keys())

	a.clone("client-a", "git@example.com:client/a.git")
	a.clone("client-b", starter)
	a.in("client-b").Put("b1", "x")
	a.in("client-a").Put("a2", "x")
	partner.in("client-a").Put("a3", "x")
	syncAll(all...)
	later.clone("a", "https://example.com/client/a")
	later.clone("b", starter)
	for _, m := range []machine{a.in("client-a"), partner.in("client-a"), later.in("a")} {
		assert.Equal(t, []string{"a1", "a2", "a3"}, m.keys())
	}
	for _, m := range []machine{a.in("client-b"), later.in("b")} {
		assert.Equal(t, []string{"b1"}, m.keys())
	}
}

func TestANewClonesFileThatArrivesBeforeTheOldOnesChangeMixesNothing(t *testing.T) {
	place, all := newMachines(t, 2)
	a, b := all[0], all[1]
	a.Put("a", "x")
	syncAll(a, b)
	before := place.Files()
	a.clone("shop", starter)
	a.clone("second", "git@example.com:team/shop.git")
	a.in("second").Put("b", "x")
	a.run()
	for name := range place.Files() {
		if before[name] == "" && !strings.Contains(name, "second") {
			require.NoError(t, os.Remove(place.Path(name)))
		}
	}
	syncAll(b, a)
	assert.Equal(t, []string{"b"}, a.in("second").keys())
}

func TestAProjectThatTakesAnothersRemoteStaysApartUntilItIsLinked(t *testing.T) {
	_, all := newMachines(t, 2)
	a, b := all[0], all[1]
	b.clone("shop", "git@example.com:team/lib")
	own := a.Put("a", "x").Task
	b.Put("b", "x")
	syncAll(a, b)
	a.clone("shop", "git@example.com:team/lib")
	syncAll(a, b)
	assert.Equal(t, []string{"a"}, a.keys())
	assert.Equal(t, []string{"b"}, b.keys())
	assert.True(t, a.status(own).Crowded)

	_, _, err := a.Link(t.Context(), a.Owner, a.Path("shop"), false, vault.RemoteID("example.com/team/lib"))
	require.NoError(t, err)
	a.Put("after", "x")
	syncAll(a, b)
	assert.Equal(t, []string{"after", "b"}, b.keys())
}

func TestClonesThatStartedApartMeetOnceOneGetsTheRemote(t *testing.T) {
	_, all := newMachines(t, 2)
	a, b := all[0], all[1]
	a.Write("new/.git/HEAD", "ref: refs/heads/main\n")
	a = a.in("new")
	a.Put("a", "x")
	b.clone("shop", "git@example.com:team/new")
	b.Put("b", "x")
	syncAll(a, b)
	a.clone("new", "git@example.com:team/new")
	syncAll(a, b)
	assert.Equal(t, []string{"a", "b"}, a.keys())
	assert.Equal(t, a.Contents(), b.Contents())

	leftover := a
	leftover.Owner.Task = vault.RemoteID("example.com/team/new")
	assert.Equal(t, syncer.Replaced, a.status(leftover.Owner.Task).Reason)
	_, err := a.Clear(t.Context(), leftover.Here(), true)
	require.NoError(t, err)
	syncAll(a, b)
	assert.Len(t, b.Contents(), 2)
}

func TestAPartnersNewOriginShowsInTheStatus(t *testing.T) {
	_, all := newMachines(t, 2)
	a, b := all[0], all[1]
	a.Put("a", "x")
	syncAll(a, b)
	task := b.Put("b", "x").Task
	a.clone("shop", starter)
	syncAll(a, b)
	assert.Equal(t, "example.com/team/shop", b.status(task).Origin)
}

func TestAnotherRepositoryInTheSameFolderLeavesTheOldOnesMemoryAlone(t *testing.T) {
	_, all := newMachines(t, 2)
	a, b := all[0], all[1]
	a.Put("old", "x")
	syncAll(a, b)
	require.NoError(t, os.RemoveAll(a.Path("shop/.git")))
	a.clone("shop", starter)
	assert.Empty(t, a.Contents())
	_, err := a.Clear(t.Context(), a.Here(), false)
	require.NoError(t, err)
	a.Put("new", "x")
	syncAll(a, b)
	assert.Equal(t, []string{"old"}, b.keys())
}

func TestAProjectThatIsLinkedToItsOldTaskGoesOnSyncing(t *testing.T) {
	_, all := newMachines(t, 2)
	a, b := all[0], all[1]
	old := a.Put("before", "x").Task
	syncAll(a, b)
	require.NoError(t, os.RemoveAll(a.Path("shop/.git")))
	a.clone("elsewhere", "git@example.com:team/shop.git")
	a = a.in("elsewhere")
	leftover := a
	leftover.Owner.Task = a.Put("meanwhile", "x").Task
	a.run()
	assert.True(t, a.status(leftover.Owner.Task).Crowded)

	_, _, err := a.Link(t.Context(), a.Owner, a.Path("elsewhere"), false, old)
	require.NoError(t, err)
	a.Put("after", "x")
	_, err = a.Clear(t.Context(), leftover.Here(), true)
	require.NoError(t, err)
	syncAll(a, b)
	assert.Equal(t, []string{"after", "before"}, b.keys())
}

func TestCloneWithAnAliasMeetsTheOthers(t *testing.T) {
	for _, origin := range []string{"git@work:team/shop.git", "ex:team/shop"} {
		_, all := newMachines(t, 2)
		a, b := all[0], all[1]
		b.Write(".ssh/config", "Host work\nHostName example.com\n")
		b.Write(".gitconfig", "[url \"git@example.com:\"]\ninsteadOf = ex:\n")
		b.clone("shop", origin)
		a.Put("k", "v")
		syncAll(a, b)
		assert.Equal(t, "v", b.Contents()["k"], origin)
	}
}

func TestAProjectThatIsOffStaysAtHomeUntilItIsOn(t *testing.T) {
	place, all := newMachines(t, 2)
	a, b := all[0], all[1]
	a.Owner.ByHand = true
	a.Put("k", "private")
	require.NoError(t, a.SetMode(t.Context(), a.Here(), config.Off))
	syncAll(a, b)
	assert.Empty(t, place.Files())
	require.NoError(t, a.SetMode(t.Context(), a.Here(), config.On))
	syncAll(a, b)
	assert.Len(t, b.Contents(), 1)
}

func TestNothingIsSentWithoutTheRecords(t *testing.T) {
	place, all := newMachines(t, 1)
	a := all[0]
	a.Put("k", "private")
	require.NoError(t, a.Exclude(t.Context(), a.Here(), true))
	for _, name := range []string{project.File, "links.json"} {
		require.NoError(t, os.Remove(a.Settings().StateDir(name)))
		_, err := a.sync.Run(t.Context())
		require.ErrorIs(t, err, project.ErrUnreadable)
	}
	assert.Empty(t, place.Files())
}

func TestAWriteSaysWhatItDoesOnOtherMachines(t *testing.T) {
	_, all := newMachines(t, 2)
	a, b := all[0], all[1]
	told := &scope.Receipt{}
	b.Background, b.Owner.Receipt = b.sync, told
	a.Write("plain/file", "")
	a.in("plain").Put("k", "v")
	syncAll(a, b)
	b.Put("mine", "x")
	require.NoError(t, b.Exclude(t.Context(), b.Here(), true))
	b.forget("mine")
	assert.Empty(t, told.Reach())

	ids, err := b.TaskIDs(t.Context(), b.Owner)
	require.NoError(t, err)
	b.Owner.Task = ids[0]
	_, err = b.Clear(t.Context(), b.Here(), true)
	require.NoError(t, err)
	assert.True(t, told.Deletes && !told.Leaves)
	b.Owner.Task = vault.Everywhere
	b.Put("k", "for all")
	assert.True(t, told.Leaves)
	assert.Equal(t, 1, b.run().Deletions)

	a.run()
	assert.Empty(t, a.TakeDeletions(t.Context(), a.Here()), "that is another project's")
	a = a.in("plain")
	said := fmt.Sprint(a.TakeDeletions(t.Context(), a.Here()))
	undo := regexp.MustCompile(`deleted "k" .* undo (\w+)`).FindStringSubmatch(said)
	require.NotNil(t, undo, said)
	assert.Empty(t, a.TakeDeletions(t.Context(), a.Here()))
	_, err = a.Undo(t.Context(), a.Owner, undo[1])
	require.NoError(t, err)
	assert.Equal(t, "v", a.Contents()["k"])
}

func TestTheCacheDecidesNothing(t *testing.T) {
	_, all := newMachines(t, 2)
	a, b := all[0], all[1]
	a.Put("k", "v")
	syncAll(a, b)
	require.NoError(t, os.RemoveAll(b.Settings().CacheDir()))
	assert.Equal(t, syncer.Report{Problems: []string{}}, b.run())
	b.Write(".dsh/storages/mcp-memory/cache/sync.json", `{"value": {"headers": [`)
	a.Put("k", "w")
	syncAll(a, b)
	assert.Equal(t, "w", b.Contents()["k"])
}
