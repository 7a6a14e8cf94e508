package review_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/service/usage"
	"mcp-memory/internal/upkeep/review"
	"mcp-memory/vault"
)

func threeLookAlikes(t *testing.T) (m memtest.Memory, region, day vault.Entry) {
	m = memtest.NewHome(t).Open()
	region = m.Put("region", "We deploy the shop to Frankfurt.").Entry
	day = m.Put("day", "We now deploy the shop on Tuesdays.").Entry
	m.Put("target", "We now deploy the shop to Dublin.")
	require.ElementsMatch(t, []string{"similar region day", "similar region target", "similar day target"}, findings(m))
	return m, region, day
}

func TestKeepingBothSettlesOnePairUntilEitherTextChanges(t *testing.T) {
	m, region, day := threeLookAlikes(t)
	require.NoError(t, review.Settle(t.Context(), m.Service, m.Here(), "similar", region, day))
	assert.ElementsMatch(t, []string{"similar region target", "similar day target"}, findings(m))
	_, err := m.Rename(t.Context(), m.Here(), "day", "when")
	require.NoError(t, err)
	assert.NotContains(t, findings(m), "similar region when")

	m.Put("when", "We now deploy the shop to Paris.")
	assert.Contains(t, findings(m), "similar region when")
}

func TestKeepingOneOfAPairLeavesItsOtherDoubts(t *testing.T) {
	m, region, day := threeLookAlikes(t)
	require.NoError(t, m.Supersede(t.Context(), m.Here(), region, day))
	assert.Equal(t, []string{"similar region target"}, findings(m))
	l, err := m.Recall(t.Context(), m.Here(), "day")
	require.NoError(t, err)
	assert.Equal(t, "region", l.ReplacedBy.Key)
}

func TestOnlyWhatWasSeenIsSettled(t *testing.T) {
	m, region, day := threeLookAlikes(t)
	m.Put("region", "We deploy the shop to Paris.")
	var conflict *vault.ConflictError
	require.ErrorAs(t, review.Settle(t.Context(), m.Service, m.Here(), "similar", region, day), &conflict)
	require.ErrorAs(t, m.Supersede(t.Context(), m.Here(), day, region), &conflict)
	assert.ErrorContains(t, review.Settle(t.Context(), m.Service, m.Here(), "secret", day, region), "no finding")
}

func TestAnUnusedEntryIsSettledForAnotherWhile(t *testing.T) {
	m := memtest.Parallel(t, "")
	idle := m.Put("idle", "pears").Entry
	m.Tally(m.Here().Task.ID, usage.Activity{Characters: 1}) // Counting begins.
	m.Clock.Advance(91 * 24 * time.Hour)
	require.Eventually(t, func() bool { return len(findings(m)) == 1 }, time.Minute, time.Millisecond)
	require.NoError(t, review.Settle(t.Context(), m.Service, m.Here(), "unused", idle, vault.Entry{}))
	assert.Empty(t, findings(m))
	m.Clock.Advance(91 * 24 * time.Hour)
	// Counts that are just being written are out of sight for a moment.
	require.Eventually(t, func() bool { return slices.Equal(findings(m), []string{"unused idle"}) }, time.Minute,
		time.Millisecond)
}
