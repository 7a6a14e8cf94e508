package exchange

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAFileInACloudsFolderIsListedOrNamed(t *testing.T) {
	const dir, name = FolderName + "/laptop/", "task-shop-0123456789ab.0123456789abcdef.jsonl"
	for file, want := range map[string]error{name: nil, "." + name + ".icloud": errInCloud} {
		files, err := listFiles(fstest.MapFS{
			dir + file:                      {Mode: fs.ModeIrregular},
			dir + "link-" + name:            {Mode: fs.ModeSymlink},
			dir + name + ".sync-conflict-1": {},
		})
		require.NoError(t, err)
		require.Len(t, files, 1)
		assert.Equal(t, dir+name, files[0].Path())
		assert.Equal(t, want, files[0].Err)
	}
}
