package syncer_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/budget"
	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/sync/syncer"
	"mcp-memory/internal/upkeep/review"
	"mcp-memory/vault"
)

// A machine has its own home, and syncs through a folder only when it is told to.
type machine struct {
	memtest.Memory
	sync *syncer.Syncer
}

func open(h memtest.Home, settings ...string) machine {
	m := machine{Memory: h.Open(settings...)}
	m.Owner.Folder, m.sync = m.Path("shop"), m.Sync
	return m
}

// newMachines gives each a clone of one repository.
func newMachines(t *testing.T, n int, settings ...string) (place memtest.Home, all []machine) {
	place = memtest.NewHome(t)
	for range n {
		m := open(memtest.NewHome(t), settings...)
		m.clone("shop", "git@example.com:team/shop.git")
		_, err := m.sync.Choose(t.Context(), place.Root)
		require.NoError(t, err)
		all = append(all, m)
	}
	return place, all
}

func (m machine) clone(folder, remote string) {
	m.Write(folder+"/.git/HEAD", "ref: refs/heads/main\n")
	m.Write(folder+"/.git/config", "[remote \"origin\"]\nurl = "+remote)
}

func (m machine) in(folder string) machine {
	m.Owner.Folder = m.Path(folder)
	return m
}

func (m machine) run() syncer.Report {
	report, err := m.sync.Run(m.Context())
	require.NoError(m, err)
	return report
}

func syncAll(all ...machine) {
	for _, m := range slices.Concat(all, all) {
		m.run()
	}
}

func (m machine) forget(key string) {
	_, err := m.Forget(m.Context(), m.Here(), key)
	require.NoError(m, err)
}

func (m machine) vaultFile() string { return memtest.VaultFile(m.Here().Task.ID) }

func (m machine) notes(ops ...budget.Op) []string {
	if ops != nil {
		_, err := m.EditNotes(m.Context(), m.Owner, budget.User, ops...)
		require.NoError(m, err)
	}
	notes, err := m.Notes(m.Context(), m.Owner, budget.User)
	require.NoError(m, err)
	return notes.Entries
}

func TestWritesDeletionsAndNotesTravelAndCanBeUndone(t *testing.T) {
	_, all := newMachines(t, 3)
	a, b, fresh := all[0], all[1], all[2]
	a.Put("region", "Frankfurt")
	a.Put("old", "to go")
	b.Put("money", "cents")
	a.notes(budget.Op{Action: budget.Add, Content: "喜欢简短"})
	syncAll(a, b)
	b.forget("old")
	b.notes(budget.Op{Action: budget.Replace, OldText: "简短", Content: "喜欢详细"})
	b.Write(b.vaultFile(), strings.Replace(b.Read(b.vaultFile()), "Frankfurt", "Dublin", 1))
	syncAll(b, a, fresh)
	for _, m := range all {
		assert.Equal(t, map[string]string{"region": "Dublin", "money": "cents"}, m.Contents())
		assert.Equal(t, []string{"喜欢详细"}, m.notes())
		assert.Equal(t, syncer.Report{Problems: []string{}}, m.run())
	}

	records, err := a.History(t.Context(), a.Owner)
	require.NoError(t, err)
	_, err = a.Undo(t.Context(), a.Owner, records[0].ID)
	require.NoError(t, err)
	syncAll(a, b)
	assert.Equal(t, "to go", b.Contents()["old"])
}

func TestBothTextsOfAConflictStayUntilSomeoneChooses(t *testing.T) {
	_, all := newMachines(t, 2)
	a, b := all[0], all[1]
	a.Put("region", "Frankfurt")
	a.Put("port", "5432")
	syncAll(a, b)
	a.Put("region", "Dublin")
	b.Put("region", "Paris")
	a.forget("port")
	b.Put("port", "5544")
	syncAll(a, b)
	assert.Equal(t, a.Contents(), b.Contents())
	assert.ElementsMatch(t, []string{"Dublin", "Paris", "5544"}, slices.Collect(maps.Values(a.Contents())))
	findings := review.Findings(t.Context(), a.Service, a.Here())
	require.Len(t, findings, 1)
	assert.Equal(t, review.Conflict, findings[0].Kind)

	a.forget(findings[0].Keys[0])
	syncAll(a, b)
	assert.Len(t, b.Contents(), 2)
}

func TestOnlyADeletionThatWasMeantTravels(t *testing.T) {
	for name, c := range map[string]struct {
		do   func(a machine, backup string)
		want []string
	}{
		"an eviction": {func(a machine, _ string) { a.Put("c", "3") }, []string{"a", "b", "c"}},
		"a share": {func(a machine, _ string) {
			_, err := a.Share(a.Context(), a.Here(), "a")
			require.NoError(a, err)
		}, []string{"a", "b"}},
		"a vault that is missing, and then written": {func(a machine, _ string) {
			require.NoError(a, os.Remove(a.Path(a.vaultFile())))
			a.Put("c", "3")
		}, []string{"a", "b", "c"}},
		"a backup":        {func(a machine, backup string) { a.Write(a.vaultFile(), backup) }, []string{"a", "b"}},
		"a damaged vault": {func(a machine, _ string) { a.Write(a.vaultFile(), "{") }, []string{"a", "b"}},
		"a rename by hand": {func(a machine, _ string) {
			a.Write(a.vaultFile(), strings.Replace(a.Read(a.vaultFile()), `"key": "a"`, `"key": "z"`, 1))
		}, []string{"b", "z"}},
	} {
		t.Run(name, func(t *testing.T) {
			_, all := newMachines(t, 2, "max-entries=2")
			a, b := all[0], all[1]
			a.Put("a", "1")
			backup := a.Read(a.vaultFile())
			a.Put("b", "2")
			syncAll(a, b)
			c.do(a, backup)
			syncAll(a, b)
			assert.Equal(t, c.want, slices.Sorted(maps.Keys(b.Contents())))
			if name == "an eviction" {
				assert.NotContains(t, a.Contents(), "a")
			} else if name != "a share" && name != "a damaged vault" {
				assert.Equal(t, b.Contents(), a.Contents())
			}
		})
	}
}

func TestAPlaceThatIsEmptiedOrDamagedLosesNothing(t *testing.T) {
	place, all := newMachines(t, 3)
	gone, b, c := all[0], all[1], all[2]
	gone.Put("region", "Frankfurt")
	syncAll(gone, b)
	require.NoError(t, os.RemoveAll(place.Path("mcp-memory-sync")))
	b.run()
	files := place.Files()
	require.Len(t, files, 1)
	for name, whole := range files {
		for content, want := range map[string]string{
			whole[:len(whole)-9]: "not arrived whole",
			strings.Replace(whole, `"version":2`, `"version":3`, 1): "upgrade",
		} {
			place.Write(name, content)
			assert.Contains(t, fmt.Sprint(c.run().Problems), want)
			assert.Equal(t, content, place.Read(name))
		}
		place.Write(name, strings.ReplaceAll(whole, "\n", "\r\n"))
	}
	assert.Empty(t, c.run().Problems)
	assert.Equal(t, "Frankfurt", c.Contents()["region"])

	require.NoError(t, os.RemoveAll(place.Root))
	_, err := c.sync.Run(t.Context())
	require.ErrorContains(t, err, "there is no folder")
}

func TestACopiedHomeBecomesAnotherMachine(t *testing.T) {
	_, all := newMachines(t, 1, "task=shop")
	a, copied := all[0], memtest.NewHome(t)
	a.Put("region", "Frankfurt")
	a.run()
	require.NoError(t, os.CopyFS(copied.Root, os.DirFS(a.Root)))
	b := open(copied, "task=shop")
	for _, region := range []string{"Paris", "Dublin"} {
		a.Put("region", region)
		a.run()
	}
	b.Put("region", "Oslo")
	syncAll(b, a)
	assert.ElementsMatch(t, []string{"Dublin", "Oslo"}, slices.Collect(maps.Values(a.Contents())))
	assert.Equal(t, a.Contents(), b.Contents())
}

func TestATaskJoinsAnotherOnlyByItsNameOrItsSoleRemote(t *testing.T) {
	place, all := newMachines(t, 2)
	a, b := all[0], all[1]
	for _, folder := range []string{"twin", "twin-too", "private"} {
		a.clone(folder, "https://example.com/team/"+strings.TrimSuffix(folder, "-too"))
		b.clone(folder, "git@example.com:team/"+folder)
	}
	require.NoError(t, a.Exclude(t.Context(), a.in("private").Here(), true))
	for _, folder := range []string{"twin", "twin-too", "private", "plain"} {
		a.Write(folder+"/file", "")
		a.in(folder).Put("k", "from "+folder)
	}
	a.Owner.Task, b.Owner.Task = vault.Everywhere, vault.Everywhere
	a.Put("zsh", "quote")
	syncAll(a, b)
	assert.Equal(t, "quote", b.Contents()["zsh"])
	b.Owner.Task = ""
	assert.Empty(t, b.in("twin").Contents())
	assert.NotContains(t, fmt.Sprint(place.Files()), "private")
	assert.Contains(t, fmt.Sprint(b.Files()), "from plain", "it is there to be linked")
}

func TestASecretNeitherLeavesNorOutlastsAPurge(t *testing.T) {
	place, all := newMachines(t, 2)
	a, b := all[0], all[1]
	a.Put("db", "the password is hunter2-prod")
	a.Put("past", "it was hunter2-prod")
	a.Put("ci", "PLACEHOLDER")
	a.Write(a.vaultFile(), strings.Replace(a.Read(a.vaultFile()), "PLACEHOLDER", memtest.Token, 1))
	assert.Len(t, a.run().Problems, 1)
	assert.NotContains(t, fmt.Sprint(place.Files()), memtest.Token)
	b.run()
	b.Put("theirs", "also hunter2-prod")
	a.Put("past", "it has changed")
	syncAll(a, b)

	a.purge("hunter2")
	syncAll(b, a)
	assert.Equal(t, map[string]string{"past": "it has changed"}, b.Contents())
	assert.NotContains(t, fmt.Sprint(place.Files(), a.Files()), "hunter2")
}

func TestMachinesWhoseClocksAreHoursApartConverge(t *testing.T) {
	for seed := range uint64(3) {
		random := rand.New(rand.NewPCG(seed, 3))
		_, all := newMachines(t, 3, "task=shop")
		replaced, written := map[string]bool{}, []string{}
		for step := range 60 {
			m, key := all[random.IntN(3)], fmt.Sprint("k", random.IntN(4))
			before := m.Contents()
			m.Clock.Advance(time.Duration(random.IntN(9)-4) * time.Hour)
			switch random.IntN(8) {
			case 0, 1, 2:
				written = append(written, m.Put(key, fmt.Sprint("text ", step)).Entry.Content)
			case 3:
				m.forget(key)
			case 4:
				_, _ = m.Rename(t.Context(), m.Here(), key, fmt.Sprint("k", random.IntN(4))) // The key may be taken.
			case 5:
				_, _ = m.Undo(t.Context(), m.Owner, "") // There may be nothing to undo.
			default:
				m.run()
				continue
			}
			after := m.Contents()
			for key, content := range before {
				replaced[content] = replaced[content] || after[key] != content
			}
		}
		syncAll(all...)
		left := slices.Collect(maps.Values(all[0].Contents()))
		for _, content := range written {
			assert.True(t, replaced[content] || slices.Contains(left, content), "seed %d: %s is lost", seed, content)
		}
		assert.Equal(t, all[0].Contents(), all[1].Contents())
		assert.Equal(t, all[0].Contents(), all[2].Contents())
	}
}

func TestManySmallFilesAreWrittenAsOne(t *testing.T) {
	place, all := newMachines(t, 2)
	for i := range 40 {
		all[0].Put("counter", fmt.Sprint("now ", i))
		all[0].run()
	}
	files, err := filepath.Glob(place.Path("*/*/*"))
	require.NoError(t, err)
	assert.Less(t, len(files), 10)
	all[1].run()
	assert.Equal(t, "now 39", all[1].Contents()["counter"])
}

func TestAChangeIsSentAgainIfThePlaceLosesIt(t *testing.T) {
	place, all := newMachines(t, 1)
	a := all[0]
	a.Put("region", "Frankfurt")
	require.Equal(t, 1, a.run().Sent)
	files, err := filepath.Glob(place.Path("*/*/*.jsonl"))
	require.NoError(t, err)
	require.Len(t, files, 1)
	require.NoError(t, os.Remove(files[0]))
	assert.Equal(t, 1, a.run().Sent)
}
