package agent_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/agent"
	"mcp-memory/internal/agent/block"
	"mcp-memory/internal/agent/toolcall"
	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/dev/sample"
	"mcp-memory/internal/upkeep/review"
	"mcp-memory/vault"
)

func handle(m memtest.Memory, e agent.Event) agent.Reply {
	e.Caller = m.Owner
	e.Caller.Session.ID = cmp.Or(e.Caller.Session.ID, "s")
	reply, err := m.Agent.Handle(m.Context(), e)
	require.NoError(m, err)
	return reply
}

func TestAnEntryIsOfferedOnceUntilTheContextIsFresh(t *testing.T) {
	m := memtest.NewHome(t).Open("task=shop", "inject-limit=0")
	m.Put("staging", "The staging database listens on port 5544.")
	offered := func() int {
		return len(handle(m, agent.Event{Moment: agent.Prompt, Prompt: "what port is staging on?"}).Offered)
	}
	assert.Equal(t, []int{1, 0}, []int{offered(), offered()})
	handle(m, agent.Event{Moment: agent.Start, Options: block.Options{FreshContext: true}})
	assert.Equal(t, 1, offered())
}

// eventually waits for counts, which are written in the background.
func eventually(m memtest.Memory, isSo func() bool) {
	m.Helper()
	require.Eventually(m, isSo, time.Minute, time.Millisecond)
}

func remember(m memtest.Memory, fact vault.Fact) {
	_, err := m.Remember(m.Context(), m.Here(), fact)
	require.NoError(m, err)
}

// holdOf returns the reason for holding a command that comes in a message of its own.
func holdOf(m memtest.Memory, line string) string {
	m.Clock.Advance(time.Minute)
	return handle(m, agent.Event{Moment: agent.BeforeTool, Call: toolcall.Call{Line: line}}).Text
}

func TestFactsDoNotStandUnderTheHeadingOfOtherHandoffs(t *testing.T) {
	m := memtest.Parallel(t, "shop")
	m.WriteVault("shop", sample.Facts(12))
	m.Put("handoff/other", "Halfway through the refunds.")
	_, others, found := strings.Cut(handle(m, agent.Event{Moment: agent.Start}).Text, "Unfinished work elsewhere")
	require.True(t, found)
	assert.NotContains(t, others, "fact-")
}

func TestRulesThatOnlyShareWordsDoNotMarkEachOther(t *testing.T) {
	m := memtest.Parallel(t, "shop")
	remember(m, vault.Fact{
		Key: "applied", Content: "Never edit a migration that has been applied. Add a new one instead.",
		Rule: new(true), Avoid: []string{"run vim"},
	})
	remember(m, vault.Fact{
		Key: "production", Content: "Never run a migration against production. Ask the user instead.", Rule: new(true),
	})
	assert.NotContains(t, handle(m, agent.Event{Moment: agent.Start}).Text, "newer")
	assert.NotContains(t, holdOf(m, "vim"), "newer")
}

func TestAnEntryThatQuotesAShortErrorIsOffered(t *testing.T) {
	m := memtest.NewHome(t).Open("inject-limit=0")
	m.Put("zsh", "On `no matches found`, quote the pattern.")
	call := toolcall.Call{Line: "ls docs/*.md", Failure: "(eval):1: no matches found: docs/*.md"}
	assert.Equal(t, []string{"zsh"}, handle(m, agent.Event{Moment: agent.AfterTool, Call: call}).Offered)
}

func TestACallThatTwoEntriesHoldCountsOnce(t *testing.T) {
	m := memtest.Parallel(t, "shop")
	for _, key := range []string{"a", "b"} {
		remember(m, vault.Fact{Key: key, Content: key, Avoid: []string{"run tsc"}})
	}
	require.NotEmpty(t, holdOf(m, "tsc"))
	eventually(m, func() bool {
		stats := m.Stats(t.Context(), m.Here())
		return stats.Held == 1 && stats.Heeded == 1
	})
}

func TestNarrowingAPatternSettlesItsOverriddenHolds(t *testing.T) {
	m := memtest.Parallel(t, "shop")
	remember(m, vault.Fact{Key: "k", Content: "x", Avoid: []string{"run tsc"}})
	for range 5 {
		handle(m, agent.Event{Moment: agent.Prompt, Prompt: "go on"})
		require.NotEmpty(t, holdOf(m, "tsc"))
		require.Empty(t, holdOf(m, "tsc"))
	}
	eventually(m, func() bool { return len(review.Findings(t.Context(), m.Service, m.Here())) == 1 })
	remember(m, vault.Fact{Key: "k", Content: "x", Avoid: []string{"run tsc without --noEmit"}})
	assert.Empty(t, review.Findings(t.Context(), m.Service, m.Here()))
}

func TestARuleIsAnnouncedInOneSessionOnly(t *testing.T) {
	m := memtest.Parallel(t, "shop")
	for _, key := range []string{"first", "second"} {
		m.Owner.Session.ID = key
		handle(m, agent.Event{Moment: agent.Start, ShowsLines: true})
		remember(m, vault.Fact{Key: key, Content: "Be " + key, Rule: new(true)})
		told := handle(m, agent.Event{Moment: agent.AfterWrite, ShowsLines: true}).Lines.String()
		assert.Equal(t, fmt.Sprintf("mcp-memory: new rule %s: Be %[1]s", key), told)
	}
}

func TestTheUserIsInvitedToLearnAfterTwentySessionsAndOnceAMonth(t *testing.T) {
	m := memtest.Parallel(t, "shop")
	m.Put("k", "v")
	sessions := 0
	invitations := func(starts int) (count int) {
		for range starts {
			sessions++
			m.Owner.Session.ID = fmt.Sprint(sessions)
			told := handle(m, agent.Event{Moment: agent.Start, ShowsLines: true}).Lines
			count += strings.Count(told.String(), "memory learn")
		}
		return count
	}
	isInvited := func() bool { return invitations(1) == 1 }
	assert.Zero(t, invitations(19))
	eventually(m, isInvited)
	assert.Zero(t, invitations(3))
	m.Clock.Advance(32 * 24 * time.Hour)
	eventually(m, isInvited)

	require.NoError(t, m.NoteLearned(m.Here()))
	m.Clock.Advance(32 * 24 * time.Hour)
	assert.Zero(t, invitations(2))
}
