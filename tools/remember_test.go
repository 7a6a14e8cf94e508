package tools_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
)

func TestAChangedFactIsPointedOutAndThenReplaced(t *testing.T) {
	c := memtest.NewHome(t).Open().Serve()
	assert.Empty(t, c.Remember("region", "We deploy the shop to Frankfurt.")["similar"])
	changed := args{"key": "deploy-target", "content": "The shop now deploys to Dublin."}
	r := c.Try("memory_remember", changed)
	assert.Regexp(t, `(?s)- region \(\d{4}-\d\d-\d\d\): We deploy.*replaces`, r.Text())
	assert.Subset(t, r.StructuredContent["similar"].([]any)[0], args{
		"key": "region", "content": "We deploy the shop to Frankfurt.",
	})
	assert.Contains(t, r.StructuredContent["notice"], "replaces")

	for _, shown := range []string{
		c.Try("memory_recall", args{"key": "region"}).Text(), c.Try("memory_search", args{"query": "Frankfurt"}).Text(),
		c.Session(args{"id": "s"}).Prompt("recall_memory", args{"query": "do we deploy to Frankfurt?"}),
		c.Prompt("task_memory", args{}),
	} {
		assert.Regexp(t, `(?s)Frankfurt\. \[newer: deploy-target\].*open them with memory_recall`, shown)
	}
	assert.Equal(t, []any{"deploy-target"}, c.Must("memory_recall", args{"key": "region"})["entry"].(args)["newer"])
	assert.Regexp(t, `(?s)memory_forget.*similar, region.*Frankfurt.*Dublin`, c.Prompt("review_memory", args{}))

	changed["replaces"] = []string{"region", "typo"}
	r = c.Try("memory_remember", changed)
	assert.Regexp(t, `(?s)no "typo" to replace.*It replaced:\n- region.*Frankfurt`, r.Text())
	assert.Equal(t, []any{"region"}, r.StructuredContent["replaced"])
	r = c.Try("memory_recall", args{"key": "region"})
	assert.Subset(t, r.StructuredContent, args{"found": false, "replacedBy": "deploy-target"})
	assert.Contains(t, r.Text(), "Dublin")
}

func TestAnExpiredEntryIsFoundOnlyByAsking(t *testing.T) {
	m := memtest.NewHome(t).Open()
	c := m.Serve()
	c.Must("memory_remember", args{
		"key": "merge-freeze", "content": "No merges during the merge freeze.", "expires": "14d",
	})
	assert.Contains(t, c.Prompt("task_memory", args{}), "No merges")
	m.Clock.Advance(15 * 24 * time.Hour)
	assert.NotContains(t, c.Prompt("task_memory", args{}), "merge-freeze")
	assert.Empty(t, c.Session(args{"id": "s"}).Prompt("recall_memory", args{"query": "is there a merge freeze?"}))
	assert.Contains(t, c.Try("memory_search", args{"query": "freeze"}).Text(), ", expired): No merges")
	assert.Contains(t, c.Remember("merge-freeze", "For good.")["notice"], "no longer expires")
}

func TestABadExpiryOrListIsRefusedWithAnExample(t *testing.T) {
	m := memtest.NewHome(t).Open()
	c := m.Serve()
	c.Remember("old", "x")
	for want, bad := range map[string]args{
		"14d": {"expires": "next week", "replaces": "old"}, `"14d"`: {"expires": args{}},
		`such as ["old-key"]`: {"replaces": args{"key": "old"}}, `["old-key"]`: {"replaces": []string{"old", " "}},
	} {
		bad["key"], bad["content"] = "new", "y"
		assert.Contains(t, c.Refusal("memory_remember", bad), want)
	}
	require.Equal(t, map[string]string{"old": "x"}, m.Contents())
}
