package rescue

import (
	"bytes"
	"log/slog"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAPanicIsLoggedAndBecomesAnError(t *testing.T) {
	var log bytes.Buffer
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
	require.EqualError(t, Run("tidying up", func() error { panic("out of range") }), "internal error while tidying up")
	assert.Contains(t, log.String(), "out of range")
}
