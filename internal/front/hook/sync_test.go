package hook_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/service/history"
	"mcp-memory/vault"
)

// A syncInPlace stands for a sync that brings something each time that it is waited for.
type syncInPlace func()

func (syncInPlace) IsOn() bool            { return true }
func (syncInPlace) Soon()                 {}
func (s syncInPlace) Now(context.Context) { s() }

func TestOnlyAStartWaitsForASyncAndWhatComesLaterIsNamed(t *testing.T) {
	m, waits := memtest.NewHome(t).Open("task=shop"), 0
	arrive := func(key string) {
		_, err := m.Receive(t.Context(), "shop", func(v *vault.Vault, _ []history.Record, now time.Time) error {
			return v.Receive(vault.Entry{ID: key, Key: key, Content: "from afar"}, now)
		})
		require.NoError(t, err)
	}
	m.Background = syncInPlace(func() {
		waits++
		arrive("early")
	})
	prompt := args{"hook_event_name": "UserPromptSubmit", "prompt": "ok"}
	assert.Contains(t, send(m, args{"hook_event_name": "SessionStart"}, nil), "early")
	assert.Empty(t, send(m, prompt, nil))
	arrive("late")
	assert.Regexp(t, `other machines.*: late\.$`, send(m, prompt, nil))
	assert.Empty(t, send(m, prompt, nil))

	send(m, args{"hook_event_name": "SessionStart", "source": "compact"}, nil)
	m.Serve().Must("memory_context", args{})
	assert.Equal(t, 1, waits)
}
