package fspath

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAPathIsSpelledAsItsFoldersListIt(t *testing.T) {
	disk := fstest.MapFS{"Users/ana/src/cafe\u0301/x": {}, "Users/ana/a/x": {}, "Users/ana/A/x": {}}
	assert.Equal(t, "Users/ana/src/cafe\u0301", asOnDisk(disk, "/users/ana/Src/CAFÉ"))
	assert.Equal(t, "Users/ana/a/new", asOnDisk(disk, "/Users/ana/a/new"))
}

func TestAPathIsResolvedAsFarAsItExists(t *testing.T) {
	target, link := Real(t.TempDir()), filepath.Join(t.TempDir(), "link")
	require.NoError(t, os.Symlink(target, link))
	assert.Equal(t, filepath.Join(target, "not", "yet"), Real(filepath.Join(link, "not", "yet")))
}
