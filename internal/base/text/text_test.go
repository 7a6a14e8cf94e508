package text

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCuttingKeepsCharactersWhole(t *testing.T) {
	assert.Equal(t, []string{"汉字…", "汉字", "汉", ""}, []string{
		Cut("汉字文", 2), Cut("汉字", 2), HeadBytes("汉字", 5), Head("x", 0),
	})
}

func TestCountsAreWrittenForPeople(t *testing.T) {
	assert.Equal(t, []string{"1 entry", "1,234,567 entries", "-100"},
		[]string{Entries(1), Entries(1234567), Number(-100)})
}

func TestSimilarNamesComeLikeliestFirst(t *testing.T) {
	names := slices.Values([]string{"deploy-region", "stack", "stock-level", "x"})
	assert.Equal(t, []string{"stack"}, Similar("stak", names))
	assert.Equal(t, []string{"deploy-region"}, Similar("Region", names))
	assert.Empty(t, Similar("y", names))
}

func TestANeedleIsFoundHoweverItIsWritten(t *testing.T) {
	for _, s := range []string{"cafe\u0301/😀", `caf\u00e9\/\ud83d\ude00`, `caf\\u00e9/😀`} {
		assert.True(t, NewNeedle("café/😀").In(s), s)
	}
	assert.False(t, NewNeedle("café").In("CAFÉ"))
}

func TestFittingKeepsWholeItems(t *testing.T) {
	assert.Equal(t, []string{"one", "two"}, Fitting([]string{"one", "two", "three"}, 13))
}
