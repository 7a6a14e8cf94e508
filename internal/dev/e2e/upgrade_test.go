//go:build e2e

package e2e

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/vault"
)

// latestRelease returns the last one that had sync in its first format.
func latestRelease(t *testing.T) release { return release{t, "facf942"} }

func TestAMigrationThatIsKilledAtAnyStepLosesNothing(t *testing.T) {
	t.Parallel()
	program := newMachine(t).install()
	// killed runs a command until the process's nth change to a folder, and reports whether it got that far.
	killed := func(m machine, call string, n int, arguments ...string) bool {
		inject := fmt.Sprintf("inject=%s:signal=KILL:when=%d", call, n)
		options := words("-f", "-qq", "-o", os.DevNull, "-e", "trace="+call, "-e", inject, program)
		// With one thread for Go, strace's count by thread is nearly that of the process.
		return m.with("GOMAXPROCS=1").command("strace", append(options, arguments...)...).Run() != nil
	}
	eachRelease(t, func(t *testing.T, r release) {
		t.Parallel()
		kills := 0
		for n := 1; ; n++ {
			m, token := r.unpack(newMachine(t), "home.txtar")
			if !killed(m, "renameat", n, "mode", "--cwd", linkedFolder) {
				break
			}
			kills++
			assert.JSONEq(t, r.read("export.json"), m.run("export", "--all"))
			r.use(m, token)
		}
		assert.GreaterOrEqual(t, kills, 2)
		for n := 1; r.hasSync(); n++ {
			m := r.unpackSynced(newMachine(t), "folder")
			if !killed(m, "renameat", n, "sync") {
				assert.Greater(t, n, 5)
				break
			}
			useReleasedSync(m, "folder")
		}
	})
}

func TestTheLastReleaseShowsAndSendsNothingPrivateOfAMigratedHome(t *testing.T) {
	t.Parallel()
	m, place := newMachine(t), newMachine(t)
	released := latestRelease(t).install(m)
	m.repository("client", apiOrigin).run("remember", "terms", "PRIVATE")
	m.in("client/web").run("link", "web", "--subfolder")
	m.in("client/web").run("remember", "terms", "PRIVATE")
	m.in("client").run("mode", "off")

	for _, folder := range words("client", "shop") {
		c := m.connect(m.in(folder).command(released, "serve"), args{})
		for _, task := range words("", "web", vault.FolderID(m.Path("client"))) {
			assert.NotContains(t, c.Try("memory_recall", args{"key": "terms", "taskId": task}).Text(), "PRIVATE")
		}
	}
	said, err := m.command(released, "sync", "--to", place.dir).CombinedOutput()
	require.Error(t, err)
	assert.Contains(t, string(said), "upgrade mcp-memory")
	assert.Empty(t, place.Files())
}

func TestAMachineOnTheLastReleaseLosesNothingAndIsToldToUpgrade(t *testing.T) {
	t.Parallel()
	place := newGitPlace(t)
	desktop := newMachine(t).repository("shop", shopOrigin)
	laptop := newMachine(t).repository("work", shopOrigin)
	released := latestRelease(t).install(laptop)
	old := func(m machine, arguments ...string) string {
		said, err := m.command(released, arguments...).CombinedOutput()
		require.NoError(t, err, "%s", said)
		return string(said)
	}
	old(desktop, "remember", "first", "From before the upgrade.")
	old(desktop, "remember", "outdated", "To be forgotten.")
	for _, m := range []machine{desktop, laptop} {
		old(m, "sync", "--to", place.dir)
	}

	desktop.run("remember", "second", "From the new desktop.")
	desktop.run("forget", "outdated")
	desktop.run("sync")
	old(laptop, "remember", "third", "From the old laptop.")
	assert.Contains(t, old(laptop, "sync"), "upgrade")
	assert.Contains(t, old(laptop, "doctor"), "upgrade")
	assert.Contains(t, old(laptop, "recall", "first"), "From before")
	require.Eventually(t, func() bool { return !laptop.isSyncing() }, time.Minute, 50*time.Millisecond)

	for _, m := range []machine{desktop, laptop} {
		m.run("sync")
		assert.Equal(t, words("first", "second", "third"), slices.Sorted(maps.Keys(m.stored(""))))
	}
}
