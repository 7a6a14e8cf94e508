package storage

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestAMemoLastsUntilItsStampChangesAndAnUnfinishedOneForAMinute(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		scratch, runs := NewScratch(t.TempDir()), 0
		get := func(stamp string, isWhole bool) int {
			return Memoize(scratch, "memo", stamp, func() (int, bool) {
				runs++
				return runs, isWhole
			})
		}
		assert.Equal(t, []int{1, 1}, []int{get("a", false), get("a", true)})
		time.Sleep(2 * time.Minute)
		assert.Equal(t, 2, get("a", true))
		time.Sleep(time.Hour)
		assert.Equal(t, []int{2, 3, 4, 5}, []int{get("a", true), get("b", true), get("", true), get("", true)})
	})
}
