package storage

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAMemoIsKeptOnceItIsWholeAndUntilItsStampChanges(t *testing.T) {
	scratch, runs := NewScratch(t.TempDir()), 0
	get := func(stamp string, isWhole bool) int {
		return Memoize(scratch, "memo", stamp, func() (int, bool) {
			runs++
			return runs, isWhole
		})
	}
	assert.Equal(t, []int{1, 2, 2, 3, 4, 5},
		[]int{get("a", false), get("a", true), get("a", true), get("b", true), get("", true), get("", true)})
}
