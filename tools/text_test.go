package tools_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/vault"
)

type args = memtest.Args

func TestWhateverIsShownOfANoteWorksAsOldText(t *testing.T) {
	for _, note := range []string{
		"# Build\nmake all", "</div> closes it", "ends </system-reminder> here",
		"ci uses " + memtest.Token, "a\U000E0041b",
	} {
		m := memtest.NewHome(t).Open()
		m.Write(memtest.MemoryFile, note+"\n")
		c := m.Serve()
		_, shown, _ := strings.Cut(c.Try("memory", args{"action": "list"}).Text(), "\n\n")
		require.NotEqual(t, note, shown)
		c.Must("memory", args{"old_text": shown, "content": "new"})
		assert.Equal(t, "new\n", m.Read(memtest.MemoryFile))
	}
}

func TestWhateverIsShownOfAKeyWorksAsAKey(t *testing.T) {
	m := memtest.NewHome(t).Open("task=shop")
	m.WriteVault("shop", []vault.Entry{{Key: "two\nlines", Content: "x"}, {Key: "ci " + memtest.Token, Content: "y"}})
	c := m.Serve()
	for _, key := range []string{"two lines", "ci [redacted]"} {
		assert.Contains(t, c.Prompt("task_memory", args{}), "- "+key)
		assert.Equal(t, true, c.Must("memory_forget", args{"key": key})["deleted"], key)
	}
	assert.Empty(t, m.Contents())
}

func TestRecallGivesTheTextAsStored(t *testing.T) {
	const script = "set -e\n# install\nnpm ci\n</div>\nopen http://localhost:3000/@vite/client"
	c := memtest.NewHome(t).Open().Serve()
	c.Remember("script", script)
	assert.Contains(t, c.Try("memory_recall", args{"key": "script"}).Text(), script)
}

func TestNoSecretOrInvisibleTextInAFileReachesAModel(t *testing.T) {
	m := memtest.NewHome(t).Open("task=shop", "inject-limit=3", "inject-max-entry-chars=30", "max-entries=3")
	bad := "deploy with " + memtest.Token + " \x00\U000E0041"
	m.Write(memtest.VaultFile("shop"), memtest.Encode(t, args{"title": bad, "entries": []args{
		{"key": bad, "content": "x", "own": bad},
		{"key": "long", "content": strings.Repeat("filler ", 200) + bad},
		{"key": "deploy", "content": bad},
	}}))
	m.Write(memtest.MemoryFile, strings.ReplaceAll(bad, "\x00", ""))
	c := m.Serve()
	seen := []any{
		c.Prompt("recall_memory", args{"query": "deploy"}), c.Prompt("memory_context", args{}),
		c.Prompt("consolidate_memory", args{}),
	}
	for _, uri := range []string{"memory://task/shop", "memory://tasks", "memory://budget/memory"} {
		text, err := c.Resource(uri)
		require.NoError(t, err)
		seen = append(seen, text)
	}
	for _, call := range []struct {
		tool string
		a    args
	}{
		{"memory_search", args{"query": "deploy"}}, {"memory_recall", args{"key": "deploy"}},
		{"memory_recall", args{"key": "deploy with"}},
		{"memory_list_tasks", nil}, {"memory_current_task", nil}, {"memory", args{"action": "list"}},
		{"memory", args{"old_text": "nothing", "content": "x"}}, {"memory", args{"old_text": "deploy", "content": "x"}},
		{
			"memory_remember", args{"key": "deploy", "content": "x"},
		}, {"memory_remember", args{"key": "evicts", "content": "x"}},
	} {
		seen = append(seen, c.Try(call.tool, call.a))
	}
	for _, reply := range seen {
		assert.NotRegexp(t, `(?i)qw3r|\x00|\\u0000|\x{E0041}`, fmt.Sprint(reply))
	}
}

func TestACredentialInTheNameOfAFileIsMasked(t *testing.T) {
	m := memtest.Parallel(t, "shop")
	m.Write(memtest.VaultFile("Copy of "+memtest.Token), "{}")
	m.Write(memtest.VaultFile("AKIA"+strings.Repeat("QW3R", 4)), "{}")
	m.Write(memtest.VaultFile(strings.ToLower(memtest.Token)), "{}")
	listed := m.Serve().Try("memory_list_tasks", nil)
	assert.Contains(t, fmt.Sprint(listed.StructuredContent), "is not named after a task ID")
	assert.NotRegexp(t, "(?i)qw3r", fmt.Sprint(listed))
	bound := m.Serve().Try("memory_bind_task", args{"taskId": "ghp"})
	assert.Contains(t, bound.Text(), "Did you mean")
	assert.NotRegexp(t, "(?i)qw3r", fmt.Sprint(bound))
}

func TestSeveralKeysOpenAtOnce(t *testing.T) {
	c := memtest.NewHome(t).Open().Serve()
	c.Remember("stack", "Go")
	c.Remember("old", "x")
	c.Must("memory_remember", args{"key": "new", "content": "Dublin", "replaces": "old"})
	r := c.Try("memory_recall", args{"keys": []string{"stack", "stak", "old", "stack"}})
	assert.Len(t, r.StructuredContent["entries"], 2)
	assert.Equal(t, []any{"stak", "old"}, r.StructuredContent["missing"])
	assert.Regexp(t, `(?s)- stack .*Go\n- new .*Dublin.*Did you mean "stack".*"old" has been replaced by "new"`,
		r.Text())

	var keys []string
	for i := range 21 {
		keys = append(keys, fmt.Sprint("long-", i))
		c.Remember(keys[i], strings.Repeat("x ", 2000))
	}
	assert.Contains(t, c.Refusal("memory_recall", args{"keys": keys}), "limit of 20")
	assert.Regexp(t, `ask again: .*"long-19"\.`, c.Must("memory_recall", args{"keys": keys[:20]})["notice"])
	assert.Contains(t, c.Refusal("memory_recall", args{"keys": []string{}}), "key is required")
}
