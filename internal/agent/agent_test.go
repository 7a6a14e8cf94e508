package agent_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/agent"
	"mcp-memory/internal/agent/block"
	"mcp-memory/internal/dev/memtest"
)

func handle(m memtest.Memory, e agent.Event) agent.Reply {
	e.Caller = m.Owner
	e.Caller.Session.ID = "s"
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
