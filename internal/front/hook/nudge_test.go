package hook_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"mcp-memory/internal/dev/memtest"
)

func TestAStandingInstructionAsksForARuleTwiceInASession(t *testing.T) {
	m := memtest.NewHome(t).Open()
	rule := args{"hook_event_name": "UserPromptSubmit", "prompt": "以后都用 pnpm"}
	assert.Empty(t, send(m, rule, args{"prompt": "add a cart page"}))
	assert.Empty(t, send(m, rule, args{"agent_id": "helper"}))
	assert.Empty(t, send(m.Open("nudge=false"), rule, nil))
	assert.Contains(t, send(m, rule, nil), "as a rule")
	assert.Contains(t, send(m, rule, nil), "as a rule")
	assert.Empty(t, send(m, rule, nil))
}
