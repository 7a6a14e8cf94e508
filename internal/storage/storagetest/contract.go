// Package storagetest holds every store to one contract.
package storagetest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/storage"
)

// Put returns an update that saves some data.
func Put(data string) func(storage.Document) (storage.Revision, error) {
	return func(storage.Document) (storage.Revision, error) { return storage.Revision{Data: []byte(data)}, nil }
}

// TestStore checks a store. Each call of open must give a separate way to the same,
// empty store, as another process would have. Its documents' names end in ".json".
func TestStore(t *testing.T, open func() storage.Store) {
	ctx, store, other := t.Context(), open(), open()
	read := func(name string, known storage.Version) storage.Document {
		doc, err := store.Read(ctx, name, known)
		require.NoError(t, err)
		return doc
	}
	revise := func(name string, rev storage.Revision, failure error) error {
		_, err := other.Update(ctx, name, storage.Version{}, func(storage.Document) (storage.Revision, error) {
			return rev, failure
		})
		return err
	}
	none := storage.Version{}

	t.Run("only a saved document exists", func(t *testing.T) {
		require.NoError(t, revise("a.json", storage.Revision{}, nil))
		assert.False(t, read("a.json", none).Exists)
		require.NoError(t, revise("a.json", storage.Revision{Data: []byte{}}, nil))
		assert.True(t, read("a.json", none).Exists)
	})
	t.Run("a version is current until anyone writes", func(t *testing.T) {
		version, err := store.Update(ctx, "a.json", none, Put("one\x00\xff"))
		require.NoError(t, err)
		assert.Equal(t, "one\x00\xff", string(read("a.json", none).Data))
		assert.True(t, read("a.json", version).Unchanged)

		require.NoError(t, revise("a.json", storage.Revision{Data: []byte("other")}, nil))
		assert.Equal(t, "other", string(read("a.json", version).Data))
	})
	t.Run("a failed update changes nothing", func(t *testing.T) {
		refusal := errors.New("no")
		require.ErrorIs(t, revise("a.json", storage.Revision{Data: []byte("lost")}, refusal), refusal)
		require.ErrorIs(t, revise("a.json", storage.Revision{Data: make([]byte, storage.MaxSize+1)}, nil),
			storage.ErrTooLarge)
		assert.Equal(t, "other", string(read("a.json", none).Data))
	})
	t.Run("a backup is kept but not listed", func(t *testing.T) {
		require.NoError(t, revise("商城.json", storage.Revision{Data: []byte("new"), Backup: []byte("old")}, nil))
		assert.Equal(t, "old", string(read("商城.json"+storage.BackupSuffix, none).Data))
		infos, err := store.List(ctx)
		require.NoError(t, err)
		require.Len(t, infos, 2)
		assert.Equal(t, []string{"a.json", "商城.json"}, []string{infos[0].Name, infos[1].Name})
	})
	t.Run("a document can be removed", func(t *testing.T) {
		require.NoError(t, revise("a.json", storage.Revision{Remove: true}, nil))
		assert.False(t, read("a.json", none).Exists)
	})
	t.Run("concurrent updates build on each other", func(t *testing.T) {
		inParallel(4, 25, func(writer int) func() {
			s := []storage.Store{store, other}[writer%2]
			return func() {
				_, err := s.Update(ctx, "count.json", none, func(doc storage.Document) (storage.Revision, error) {
					n, _ := strconv.Atoi(string(doc.Data))
					return storage.Revision{Data: fmt.Append(nil, n+1)}, nil
				})
				assert.NoError(t, err)
			}
		})
		assert.Equal(t, "100", string(read("count.json", none).Data))
	})
}

// TestLog checks a log, as TestStore does a store.
func TestLog(t *testing.T, open func() storage.Log) {
	ctx, log := t.Context(), open()
	records := func(name string, most int) []string {
		found, err := log.Records(ctx, name, most)
		require.NoError(t, err)
		return text.Each(found, func(record []byte) string { return string(record) })
	}
	for i, record := range []string{"one", "two"} {
		size, err := log.Append(ctx, "a", []byte(record))
		require.NoError(t, err)
		assert.EqualValues(t, 4*(i+1), size)
	}
	assert.Equal(t, []string{"one", "two"}, records("a", storage.All))
	assert.Equal(t, []string{"one"}, records("a", 1))
	require.NoError(t, log.Rewrite(ctx, "a", func(old [][]byte) [][]byte { return old[1:] }))
	assert.Equal(t, []string{"two"}, records("a", storage.All))
	require.NoError(t, log.Rewrite(ctx, "a", func([][]byte) [][]byte { return nil }))

	inParallel(4, 25, func(int) func() {
		own := open()
		return func() {
			_, err := own.Append(ctx, "b", []byte("x"))
			assert.NoError(t, errors.Join(err, own.Rewrite(ctx, "b", func(same [][]byte) [][]byte { return same })))
		}
	})
	assert.Len(t, records("b", storage.All), 100)
	names, err := log.Names(ctx)
	require.NoError(t, err)
	assert.Contains(t, names, "b")

	long := strings.Repeat("x", 50_000)
	_, err = log.Append(ctx, "c", []byte(long))
	require.NoError(t, err)
	last, err := log.Last(ctx, "a", "b", "c", "none")
	require.NoError(t, err)
	assert.ElementsMatch(t, [][]byte{[]byte("x"), []byte(long)}, last)

	inParallel(4, 10, func(int) func() {
		own := open()
		return func() {
			assert.NoError(t, own.Hold(ctx, "d", func(ctx context.Context) error { return appendNext(ctx, own, "d") }))
		}
	})
	assert.Equal(t, "40", records("d", storage.All)[39], "a holder sees all that the last one did")
}

// appendNext appends the number that follows a list's last.
func appendNext(ctx context.Context, log storage.Log, name string) error {
	last, err := log.Last(ctx, name)
	if err != nil {
		return err
	}
	n, _ := strconv.Atoi(string(bytes.Join(last, nil))) // An empty list starts at 0.
	_, err = log.Append(ctx, name, fmt.Append(nil, n+1))
	return err
}

func inParallel(writers, times int, newWriter func(int) func()) {
	var all sync.WaitGroup
	for i := range writers {
		write := newWriter(i)
		all.Go(func() {
			for range times {
				write()
			}
		})
	}
	all.Wait()
}
