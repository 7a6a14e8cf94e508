package web

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
)

func TestNoMemoryCanBeReopenedUnderACall(t *testing.T) {
	m := memtest.Parallel(t, "shop")
	c := &currentAPI{api: newAPI(m.App, m.Owner), settingsFile: readSettings(m.App)}
	r := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/", strings.NewReader("{}"))
	reply, err := c.answer(r, func(api, context.Context, request) (fields, error) {
		return fields{"couldReopen": c.mu.TryLock()}, nil
	})
	require.NoError(t, err)
	assert.Equal(t, false, reply["couldReopen"])
}
