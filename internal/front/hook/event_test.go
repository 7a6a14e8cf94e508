package hook

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/hosts/host"
)

func TestAnEventIsReadWhileStdinStaysOpen(t *testing.T) {
	open, _ := io.Pipe()
	e, err := readEvent(t.Context(),
		io.MultiReader(strings.NewReader("\ufeff"+`{"hookEventName": "SessionStart", "sessionId": "s"}`), open))
	require.NoError(t, err)
	assert.Equal(t, event{HookEventName: "SessionStart", SessionID: "s"}, e)
}

func FuzzEvent(f *testing.F) {
	f.Add([]byte(`{"hook_event_name": "sessionStart", "conversation_id": "c", "workspace_roots": ["/c:/src", ` +
		`"file:///a%20b"]}`))
	f.Add([]byte(`{"prompt": "\ud800", "cwd": 3}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		e, err := readEvent(t.Context(), bytes.NewReader(data))
		if err != nil {
			assert.Zero(t, e)
			return
		}
		assert.NotContains(t, e.caller(host.Host{Name: "cursor"}).HostFolder(t.Context()), "/../")
	})
}
