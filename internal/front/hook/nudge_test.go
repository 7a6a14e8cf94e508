package hook_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"mcp-memory/internal/dev/memtest"
)

func TestAnErrorOfTwoEarlierSessionsAsksForItsCureOnceAMonth(t *testing.T) {
	m := memtest.NewHome(t).Open()
	fail := func(session string) string { return send(m, failing, args{"session_id": session}) }
	for _, session := range []string{"a", "a", "a", "b", "b"} {
		assert.Empty(t, fail(session))
	}
	assert.Empty(t, send(m, failing, args{"session_id": "c", "agent_id": "helper"}))
	nudge := fail("c")
	assert.Contains(t, nudge, "memory_remember")
	assert.NotContains(t, nudge+fmt.Sprint(m.Files()), "heap")
	assert.Empty(t, fail("d"))

	m.Clock.Advance(31 * 24 * time.Hour)
	assert.Equal(t, nudge, fail("e"))
	m.Clock.Advance(31 * 24 * time.Hour)
	m.Put("linker", `On "heap limit reached during linking", close the browser.`)
	assert.NotContains(t, fail("f")+fail("f"), "memory_remember")
}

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
