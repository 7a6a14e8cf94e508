package syncer_test

import (
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/budget"
	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/upkeep/transfer"
	"mcp-memory/vault"
)

func TestAPurgeReachesTheFilesOfAMachineThatIsGone(t *testing.T) {
	place, all := newMachines(t, 1, "task=shop")
	gone, copied := all[0], memtest.NewHome(t)
	gone.Put("kept", "innocent")
	gone.Put("db", "it opens to hunter2-prod")
	gone.Put("replaced", "it was hunter2-prod")
	gone.run()
	gone.Put("replaced", "it has changed")
	gone.run()
	require.NoError(t, os.CopyFS(copied.Root, os.DirFS(gone.Root)))

	laptop := open(copied, "task=shop")
	found, err := laptop.sync.Purge(t.Context(), laptop.Here(), "hunter2", false)
	require.NoError(t, err)
	assert.Contains(t, fmt.Sprint(found), "a file in the place")
	laptop.purge("hunter2")
	assert.NotContains(t, fmt.Sprint(place.Files(), laptop.Files()), "hunter2")

	fresh := open(memtest.NewHome(t), "task=shop")
	_, err = fresh.sync.Choose(t.Context(), place.Root)
	require.NoError(t, err)
	fresh.run()
	assert.Equal(t, map[string]string{"kept": "innocent", "replaced": "it has changed"}, fresh.Contents())
}

func TestASecretInAKeyIsErased(t *testing.T) {
	place, all := newMachines(t, 2)
	a, b := all[0], all[1]
	a.Put("login hunter2-prod", "x")
	a.Put("deleted hunter2-prod", "x")
	syncAll(a, b)
	b.forget("deleted hunter2-prod")
	syncAll(b, a)
	a.purge("hunter2")
	syncAll(b, a)
	assert.Empty(t, b.Contents())
	assert.NotContains(t, fmt.Sprint(place.Files(), a.Files()), "hunter2")
}

func TestAPurgeNamesAPlaceThatIsAwayAndErasesItLater(t *testing.T) {
	place, all := newMachines(t, 1)
	a := all[0]
	a.Put("db", "it was hunter2-prod")
	a.run()
	a.Put("db", "it has changed")
	require.NoError(t, os.Rename(place.Root, place.Root+"-away"))
	copies, err := a.sync.Purge(t.Context(), a.Here(), "hunter2", true)
	require.NoError(t, err)
	assert.Contains(t, fmt.Sprint(copies), "not searched")
	require.NoError(t, os.Rename(place.Root+"-away", place.Root))
	a.run()
	assert.NotContains(t, fmt.Sprint(place.Files()), "hunter2")
}

func TestNotesThatAreEmptiedOrPutBackAreRefilled(t *testing.T) {
	for name, lose := range map[string]func(machine){
		"emptied": func(a machine) { a.Write(memtest.UserFile, " \r\n") },
		"put back from a backup": func(a machine) {
			a.Write(memtest.UserFile, "First.\n")
			require.NoError(t, os.Chtimes(a.Path(memtest.UserFile), time.Time{}, time.Now().Add(-time.Hour)))
		},
	} {
		_, all := newMachines(t, 2)
		a, b := all[0], all[1]
		want := a.notes(budget.Op{Action: budget.Add, Content: "First."},
			budget.Op{Action: budget.Add, Content: "Second."})
		syncAll(a, b)
		lose(a)
		syncAll(a, b)
		assert.ElementsMatch(t, want, a.notes(), name)
		assert.ElementsMatch(t, want, b.notes(), name)

		a.notes(budget.Op{Action: budget.Remove, OldText: "First."},
			budget.Op{Action: budget.Remove, OldText: "Second."})
		syncAll(a, b)
		assert.Empty(t, b.notes(), "a removal that was meant")
	}
}

func TestEvictionsThatHistoryHasLostDoNotTravel(t *testing.T) {
	_, all := newMachines(t, 2, "max-entries=6", "task=shop")
	a, b := all[0], all[1]
	for i := range 6 {
		a.Put(fmt.Sprint("old", i), "x")
	}
	syncAll(a, b)
	for i := range 3 {
		a.Put(fmt.Sprint("new", i), "x")
	}
	a.forget("old4")
	require.NoError(t, os.Remove(a.Path(memtest.HistoryFile("task-shop"))))
	syncAll(a, b)
	assert.Equal(t, []string{"new0", "new1", "new2", "old0", "old1", "old2", "old3", "old5"}, b.keys())
}

func TestAFileThatOneMachineHasImportedIsUpdatedOnAnother(t *testing.T) {
	_, all := newMachines(t, 2)
	a, b := all[0], all[1]
	update := func(m machine, port string) {
		m.Write("shop/NOTES.md", "# Ports\n\nThe proxy listens on "+port+".\n\n# Care\n\nMind the gap at "+port+".\n")
		content, err := transfer.Open(transfer.File{Name: m.Path("shop/NOTES.md"), Project: *m.Here().Checkout}, nil)
		require.NoError(t, err)
		content.Update = true
		_, err = transfer.Import(t.Context(), m.Service, m.Owner, content, false)
		require.NoError(t, err)
		syncAll(m, a, b)
	}
	update(a, "8080")
	a.remember(vault.Fact{Key: "Care", Content: "Mind the gap at 8080.", Avoid: []string{"run jump"}})
	syncAll(a, b)
	for i, m := range []machine{b, a, b} {
		update(m, fmt.Sprint(9000+i))
		assert.Contains(t, a.Contents()["Ports"], fmt.Sprint(9000+i))
		assert.Equal(t, []string{"run jump"}, a.entry("Care").Avoid)
		assert.Len(t, a.Contents(), 2)
	}
}
