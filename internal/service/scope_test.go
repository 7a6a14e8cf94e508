package service_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/budget"
	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/dev/sample"
	"mcp-memory/internal/project"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/project/team"
	"mcp-memory/internal/service"
	"mcp-memory/internal/storage"
	"mcp-memory/vault"
)

// A watch counts the reads of each document, and fails the test on one that comes inside an update.
type watch struct {
	t        *testing.T
	reads    map[string]int
	updating bool
}

type watchedStore struct {
	storage.Store
	*watch
}

func (s watchedStore) Read(ctx context.Context, name string, known storage.Version) (storage.Document, error) {
	assert.False(s.t, s.updating, "%s is read inside an update", name)
	s.reads[name]++
	return s.Store.Read(ctx, name, known)
}

func (s watchedStore) Update(
	ctx context.Context, name string, known storage.Version, fn func(storage.Document) (storage.Revision, error),
) (storage.Version, error) {
	s.updating = true
	defer func() { s.updating = false }()
	return s.Store.Update(ctx, name, known, fn)
}

// watched returns a second service on the same files.
func watched(t *testing.T, m memtest.Memory) (memtest.Memory, *watch) {
	w, settings := &watch{t: t, reads: map[string]int{}}, m.Settings()
	in := func(dir string) storage.Store {
		isJSON := func(name string) bool { return filepath.Ext(name) == ".json" }
		return watchedStore{&storage.Files{Dir: dir, Owns: isJSON}, w}
	}
	m.Service = service.New(settings, service.Stores{
		Vaults: vault.NewStore(in(settings.StorageRoot)), Sessions: session.NewStore(in(t.TempDir()), time.Now),
		Projects: project.Open(settings, time.Now),
		Common:   in(settings.StateDir()),
		History:  storage.NewFileLog(t.TempDir()), Usage: storage.NewFileLog(t.TempDir()),
		Notes: func(string) (*budget.Store, error) { return nil, service.ErrNoUser }, Close: func() {},
	}, time.Now)
	m.Background = m.Sync
	t.Cleanup(m.Close)
	return m, w
}

func TestACallResolvesItsScopeOnceAndReadsNothingUnderTheLock(t *testing.T) {
	m := memtest.NewHome(t).Open()
	m.Write("shop/.git/HEAD", "ref: refs/heads/main")
	m.Write("shop/api/a.go", "")
	m.Write("shop/.mcp-memory/theirs.md", "x")
	trust(m, true)
	t.Chdir(m.Path("shop/api"))
	task := m.Put("first", "x").Task
	m, w := watched(t, m)
	ctx := t.Context()
	for i, call := range []func(scope.Scope) error{
		func(p scope.Scope) error { return failure(m.Remember(ctx, p, vault.Fact{Key: "a", Content: "a.go"})) },
		func(p scope.Scope) error { return failure(m.Rename(ctx, p, "a", "b")) },
		func(p scope.Scope) error { return failure(m.Confirm(ctx, p, "b")) },
		func(p scope.Scope) error { return failure(m.Pin(ctx, p, "b", true)) },
		func(p scope.Scope) error { return failure(m.Search(ctx, p, "b", 1)) },
		func(p scope.Scope) error { return failure(m.Recall(ctx, p, "b")) },
		func(p scope.Scope) error { return failure(m.Share(ctx, p, "b")) },
	} {
		clear(w.reads)
		require.NoError(t, call(m.Here()), i)
		assert.LessOrEqual(t, w.reads[task+".json"], 1, i)
	}
}

func failure[T any](_ T, err error) error { return err }

func TestASearchOfAllTasksLoadsEachOnce(t *testing.T) {
	m := memtest.Parallel(t, "")
	m.WriteVault("a", sample.Facts(30))
	m.WriteVault("b", sample.Facts(30))
	m, w := watched(t, m)
	found, err := m.SearchAll(t.Context(), m.Owner, sample.Word(0), 50)
	require.NoError(t, err)
	require.Greater(t, len(found.Views), 20)
	assert.Equal(t, []int{1, 1}, []int{w.reads["a.json"], w.reads["b.json"]})
}

func TestSharedFactsAreIndexedOnceWithOrWithoutAPrivateVault(t *testing.T) {
	m := memtest.NewHome(t).Open()
	_, err := team.Write(m.Path("shop"), sample.Facts(60))
	require.NoError(t, err)
	trust(m, true)
	allocations := func() float64 {
		return testing.AllocsPerRun(3, func() {
			require.NoError(t, failure(m.Search(t.Context(), m.Here(), sample.OwnWord(7), 10)))
		})
	}
	alone := allocations()
	m.Put("mine", "x")
	assert.Less(t, alone, 1.3*allocations())
}

func TestASessionWhoseFileIsDamagedStartsAfreshAndSaysSoOnce(t *testing.T) {
	m := memtest.NewHome(t).Open("task=shop")
	m.Put("k", "zebra")
	c := m.Serve().Session(memtest.Args{"id": "s"})
	for _, first := range []func() string{
		func() string { return c.Prompt("memory_context", memtest.Args{}) },
		func() string { return c.Try("memory_recall", memtest.Args{"key": "k"}).Text() },
	} {
		c.Must("memory_bind_task", memtest.Args{"taskId": "blog"})
		files, _ := filepath.Glob(m.Settings().StateDir("sessions", "*.json"))
		require.Len(t, files, 1)
		require.NoError(t, os.WriteFile(files[0], nil, 0o600))
		assert.Regexp(t, "(?s)zebra.*started afresh|started afresh.*zebra", first())
		assert.NotContains(t, first(), "afresh")
	}
}

func TestAFileNamedThroughASymlinkIsMarkedWhenItGoes(t *testing.T) {
	m := memtest.Parallel(t, "")
	m.Write("shop/src/a.go", "")
	require.NoError(t, os.Symlink(m.Path("shop"), m.Path("link")))
	m.Put("k", "See "+m.Path("link/src/a.go"))
	require.NoError(t, os.Remove(m.Path("shop/src/a.go")))
	assert.Equal(t, []string{"src/a.go"}, m.Views(t.Context(), m.Here(), slices.Collect(m.Here().Own.All())...)[0].Gone)

	lookups, err := m.Confirm(t.Context(), m.Here(), "k")
	require.NoError(t, err)
	assert.Contains(t, strings.Join(lookups[0].Notices, ""), "src/a.go, which is missing")
}

func TestPurgeReachesABlockThatAServerHasFrozen(t *testing.T) {
	home := memtest.NewHome(t)
	m := home.Open("refresh-on-write=false")
	m.Put("k", "the password was hunter2-prod")
	c := m.Serve()
	require.Contains(t, c.Prompt("memory_context", memtest.Args{}), "hunter2-prod")
	other := home.Open()
	require.NoError(t, failure(other.Purger.Purge(t.Context(), other.Here(), "hunter2-prod", true)))
	assert.NotContains(t, c.Try("memory_context", memtest.Args{}).Text(), "hunter2-prod")
}
