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

func TestWhatAScannerHindersIsRetriedForAWhile(t *testing.T) {
	errHeld := errors.New("held")
	for failures, want := range map[int]error{2: nil, math.MaxInt: errHeld} {
		synctest.Test(t, func(t *testing.T) {
			err := retry(func() error {
				if failures--; failures >= 0 {
					return errHeld
				}
				return nil
			}, func(err error) bool { return errors.Is(err, errHeld) })
			assert.Equal(t, want, err)
		})
	}
}

func TestARenameThatFailsLeavesNoTemporaryFile(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.MkdirAll(filepath.Join(dir, "taken", "inside"), 0o700))
	require.Error(t, WriteOver(filepath.Join(dir, "taken"), []byte("new"), 0o600))
	left, _ := os.ReadDir(dir)
	assert.Len(t, left, 1)
}
