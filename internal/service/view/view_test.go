package view_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/service/view"
	"mcp-memory/vault"
)

func TestAnItemHasItsDayStateAndWarnings(t *testing.T) {
	noon := time.Date(2026, 10, 14, 12, 0, 0, 0, time.Local).UnixMilli()
	e := view.Of(vault.Entry{Key: "k", Content: "one\ntwo", Tags: []string{"db"}, Pinned: true, UpdatedAt: noon})
	e.IsExpired, e.Newer, e.Gone = true, []string{"a", "b\nc"}, []string{"src/old.go"}
	assert.Equal(t, "- k (2026-10-14, pinned, expired) [db]: one\n  two [newer: a, b c] [gone: src/old.go]", e.Item())
	assert.Equal(t, "- k: x", view.Of(vault.Entry{Key: "k", Content: "x"}).Item())
}

func TestARemarkWinsOverAPersonsFieldOfItsName(t *testing.T) {
	var stored vault.Entry
	require.NoError(t, stored.UnmarshalJSON([]byte(`{"key": "k", "content": "x", "used": "often", "own": 1}`)))
	e := view.Of(stored)
	e.Used = new(2)
	data, err := e.MarshalJSON()
	require.NoError(t, err)
	assert.Regexp(t, `"own":1.*"used":2}$`, string(data))
	assert.NotContains(t, string(data), "often")
}
