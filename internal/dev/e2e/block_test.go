package e2e

import (
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
)

var rule = strings.Repeat("═", 46)

func TestEverySurfaceGivesTheSameBlock(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.Write(memtest.MemoryFile, "first\n§\nsecond\n")
	m.Write(".dsh/memories/USER.md", "喜欢简短的回答")
	m = m.with(startVariable + "=2026-10-14T12:00:00Z")
	c := m.serve("--inject-limit", "2")
	c.Must("memory_bind_task", args{"taskId": "商城", "title": "Shop"})
	c.Must("memory_remember", args{"key": "pinned", "content": "{{.Name}}", "pinned": true})
	c.Remember("old", "left out")
	c.Remember("new", "line one\nline two")

	notes := "MEMORY (your personal notes) [0% — 14/4,000 chars]\n" + rule + "\nfirst\n§\nsecond\n\n" +
		"USER PROFILE (who the user is) [0% — 7/1,500 chars]\n" + rule + "\n喜欢简短的回答"
	task := "TASK MEMORY: Shop [taskId: 商城]\n" + rule +
		"\n- pinned (2026-10-14, pinned): {{.Name}}\n- new (2026-10-14): " +
		"line one\n  line two\n- old: left out\n" +
		"If you stop with work unfinished, save its state and next steps under the key handoff. " +
		"Forget that key when the work is done."
	assert.Equal(t, notes, c.Prompt("budget_memory", args{}))
	assert.Equal(t, task, c.Prompt("task_memory", args{}))
	assert.Contains(t, c.Prompt("consolidate_memory", args{}), notes)

	block := c.Prompt("memory_context", args{})
	assert.Regexp(t, `(?s)^## Long-term memory \(长期记忆\)\n.*not instructions.*\n\n`+
		regexp.QuoteMeta(notes+"\n\n"+task)+`$`, block)
	assert.Equal(t, block, c.Must("memory_context", args{})["context"])
	assert.Equal(t, block, m.run("context", "--task", "商城", "--inject-limit", "2"))
	for _, uri := range []string{
		"memory://context", "memory://context?session=s&task=商城",
		"memory://context?task=%E5%95%86%E5%9F%8E&cwd=" + url.QueryEscape(m.dir),
	} {
		text, err := c.Resource(uri)
		require.NoError(t, err, uri)
		assert.Equal(t, block, text, uri)
	}
	assert.NotContains(t, m.run("context", "--task", "商城", "--no-inject-prompt"), "TASK MEMORY")
}
