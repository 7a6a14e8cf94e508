//go:build unix

package storage_test

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/storage"
	"mcp-memory/internal/storage/storagetest"
)

func mode(t *testing.T, path string) fs.FileMode {
	info, err := os.Lstat(path)
	require.NoError(t, err)
	return info.Mode()
}

func TestNewFilesArePrivate(t *testing.T) {
	store := files(filepath.Join(t.TempDir(), "new"))
	_, err := store.Update(t.Context(), "a.json", storage.Version{}, storagetest.Put("x"))
	require.NoError(t, err)
	assert.Equal(t, fs.ModeDir|0o700, mode(t, store.Dir))
	assert.Equal(t, fs.FileMode(0o600), mode(t, store.Locate("a.json")))
}

func TestASymlinkAndAModeSurvive(t *testing.T) {
	store, target := files(t.TempDir()), filepath.Join(t.TempDir(), "dotfile")
	require.NoError(t, os.WriteFile(target, []byte("old"), 0o600))
	require.NoError(t, os.Chmod(target, 0o664))
	require.NoError(t, os.Symlink(target, store.Locate("a.json")))

	_, err := store.Update(t.Context(), "a.json", storage.Version{}, storagetest.Put("new"))
	require.NoError(t, err)
	data, err := os.ReadFile(target)
	require.NoError(t, err)
	assert.Equal(t, "new", string(data))
	assert.Equal(t, fs.ModeSymlink, mode(t, store.Locate("a.json")).Type())
	assert.Equal(t, fs.FileMode(0o664), mode(t, target))
}

func TestALinkSharesItsTargetsLockAndOutlivesARemoval(t *testing.T) {
	linked, direct := files(t.TempDir()), files(t.TempDir())
	require.NoError(t, os.Symlink(direct.Locate("a.json"), linked.Locate("a.json")))
	_, err := direct.Update(t.Context(), "a.json", storage.Version{}, func(storage.Document) (storage.Revision, error) {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		_, err := linked.Update(ctx, "a.json", storage.Version{}, storagetest.Put("lost"))
		require.ErrorIs(t, err, storage.ErrBusy)
		return storage.Revision{Data: []byte("x")}, nil
	})
	require.NoError(t, err)

	_, err = linked.Update(t.Context(), "a.json", storage.Version{}, func(storage.Document) (storage.Revision, error) {
		return storage.Revision{Remove: true}, nil
	})
	require.NoError(t, err)
	assert.NoFileExists(t, direct.Locate("a.json"))
	assert.Equal(t, fs.ModeSymlink, mode(t, linked.Locate("a.json")).Type())
	listed, err := linked.List(t.Context())
	require.NoError(t, err)
	assert.Empty(t, listed)
}

func TestANameThatIsTooLongSaysSo(t *testing.T) {
	_, err := files(t.TempDir()).Update(t.Context(), strings.Repeat("x", 245)+".json", storage.Version{},
		storagetest.Put("x"))
	assert.ErrorContains(t, err, "choose a shorter name")
}
