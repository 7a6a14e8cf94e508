package storage

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestARenameIsRetriedWhileAScannerHoldsTheFile(t *testing.T) {
	errHeld := errors.New("held")
	for failures, want := range map[int]string{2: "new", math.MaxInt: "old"} {
		synctest.Test(t, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "a.json")
			require.NoError(t, os.WriteFile(path, []byte("old"), 0o600))
			fill := func(temp *os.File) error {
				_, err := temp.WriteString("new")
				return err
			}
			rename := func(from, to string) error {
				failures--
				if failures >= 0 {
					return errHeld
				}
				return os.Rename(from, to)
			}
			err := replaceWithRetry(path, 0o600, fill, rename, func(err error) bool { return errors.Is(err, errHeld) })

			assert.Equal(t, want == "old", errors.Is(err, errHeld))
			data, _ := os.ReadFile(path)
			assert.Equal(t, want, string(data))
			left, _ := os.ReadDir(filepath.Dir(path))
			assert.Len(t, left, 1, "no temporary file remains")
		})
	}
}
