package storage_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gofrs/flock"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/storage"
	"mcp-memory/internal/storage/storagetest"
)

func files(dir string) *storage.Files {
	return &storage.Files{Dir: dir, Owns: func(name string) bool { return strings.HasSuffix(name, ".json") }}
}

func TestFilesKeepTheContract(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "not", "there", "yet")
	storagetest.TestStore(t, func() storage.Store { return files(dir) })
	storagetest.TestLog(t, func() storage.Log { return storage.NewFileLog(dir) })
}

func TestNoNameLeavesTheFolder(t *testing.T) {
	dir := t.TempDir()
	_, err := files(filepath.Join(dir, "in")).Update(t.Context(), "../out.json", storage.Version{},
		storagetest.Put("x"))
	require.ErrorContains(t, err, "cannot be a file name")
	assert.NoFileExists(t, filepath.Join(dir, "out.json"))
}

func TestAWriterWaitsForALockOnlySoLong(t *testing.T) {
	store := files(t.TempDir())
	held := flock.New(store.Locate("a.json.lock"))
	require.NoError(t, held.Lock())
	defer held.Close()
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()

	_, err := store.Update(ctx, "a.json", storage.Version{}, storagetest.Put("x"))
	require.ErrorIs(t, err, storage.ErrBusy)
	_, err = store.Read(t.Context(), "a.json", storage.Version{})
	assert.NoError(t, err, "a read takes no lock")
}

func TestLeftoversAreOnlyOursAndThePlugins(t *testing.T) {
	store := files(t.TempDir())
	var ours []string
	for name, leftover := range map[string]bool{
		".a.json123": true, ".a.json.bak9": true, "a.json.123.tmp": true, "a.json.123.456.tmp": true,
		"a.json": false, "a.json.tmp": false, "a.json.lock": false, ".a.json.swp": false, "notes.txt.1.tmp": false,
		".bash_history1": false,
	} {
		require.NoError(t, os.WriteFile(store.Locate(name), nil, 0o600))
		if leftover {
			ours = append(ours, store.Locate(name))
		}
	}
	assert.ElementsMatch(t, ours, store.Leftovers())
}

func TestARecordCutShortDoesNotTakeTheNextWithIt(t *testing.T) {
	log := storage.NewFileLog(t.TempDir())
	require.NoError(t, os.WriteFile(log.Locate("a.jsonl"), []byte("one\ntw"), 0o600))
	_, err := log.Append(t.Context(), "a", []byte("three"))
	require.NoError(t, err)
	data, err := os.ReadFile(log.Locate("a.jsonl"))
	require.NoError(t, err)
	assert.Equal(t, "one\ntw\nthree\n", string(data))
}

func TestACacheStaysWithinItsBudget(t *testing.T) {
	store, decoded := files(t.TempDir()), ""
	cache := storage.NewCache(store, 10, func(name string, _ storage.Document, _ string) (string, error) {
		decoded += name[:1]
		return name, nil
	})
	for _, name := range "abcdefghi" {
		_, err := store.Update(t.Context(), string(name)+".json", storage.Version{}, storagetest.Put("four"))
		require.NoError(t, err)
	}
	for _, name := range "abcdefghaiab" {
		_, err := cache.Load(t.Context(), string(name)+".json")
		require.NoError(t, err)
	}
	assert.Equal(t, "abcdefghib", decoded, "eight always stay, and i pushes out b, which was used least recently")
}

func TestStateOfALaterVersionIsLeftAlone(t *testing.T) {
	state := storage.State[struct{ N int }]{Store: files(t.TempDir())}
	require.NoError(t, os.WriteFile(state.Locate("a.json"), []byte(`{"version": 2}`), 0o600))
	assert.ErrorContains(t, state.Change(t.Context(), "a.json", func(*struct{ N int }) error { return nil }),
		"upgrade mcp-memory")
}

func TestADocumentOverTheBudgetStaysCachedBesideOthers(t *testing.T) {
	store, decoded := files(t.TempDir()), map[string]int{}
	cache := storage.NewCache(store, 100, func(name string, _ storage.Document, _ bool) (bool, error) {
		decoded[name]++
		return true, nil
	})
	sizes := map[string]int{"large.json": 1000, "larger.json": 2000, "small.json": 10}
	for name, size := range sizes {
		require.NoError(t, storage.WriteFile(store.Locate(name), make([]byte, size)))
	}
	for range 3 {
		for name := range sizes {
			_, err := cache.Load(t.Context(), name)
			require.NoError(t, err)
		}
	}
	assert.Equal(t, map[string]int{"large.json": 1, "larger.json": 1, "small.json": 1}, decoded)
}
