package tools_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/dev/sample"
)

func TestEachResultSaysWhatHappened(t *testing.T) {
	c := memtest.NewHome(t).Open("task=shop", "max-entries=2").Serve()
	c.Remember("old", "1")
	c.Remember("stack", "2")
	for _, step := range []struct {
		tool       string
		a, want    args
		wantInText string
	}{
		{"memory_remember", args{"key": "stack", "content": "3"}, args{
			"previous": "2", "evicted": 0.0, "evictedKeys": []any{},
		}, "It replaced"},
		{"memory_remember", args{"key": "new", "content": "4"}, args{
			"evicted": 1.0, "evictedKeys": []any{"old"},
		}, `"old"`},
		{"memory_forget", args{"key": "stak"}, args{
			"deleted": false, "nearKeys": []any{"stack"},
		}, `Did you mean "stack"?`},
		{"memory_forget", args{"key": "stack"}, args{"deleted": true}, "Deleted"},
		{"memory_bind_task", args{"taskId": "Shops"}, args{
			"taskId": "shops", "bound": true, "similar": []any{"shop"},
		}, "ends with this server process"},
		{"memory_current_task", args{}, args{
			"source": "binding", "defaultTaskId": "shop", "entryCount": 0.0,
		}, `bind "shop"`},
		{"memory_clear_task", args{"taskId": "shop", "confirm": "true"}, args{"cleared": 1.0}, "1 entry"},
		{"memory", args{
			"action": "add", "target": nil, "content": "Port 80. Use pnpm.", "operations": []any{},
		}, args{"success": true, "done": true}, "do not repeat it"},
		{"memory", args{
			"old_text": "Port 80.", "content": "Port 81.",
		}, args{"usage": "0% — 8/4,000 chars", "entry_count": 1.0}, "Port 80. Use pnpm."},
		{"memory", args{"action": "list"}, args{"entries": []any{"Port 81."}}, "Port 81."},
	} {
		r := c.Try(step.tool, step.a)
		assert.Subset(t, r.StructuredContent, step.want, r.Text())
		assert.Contains(t, r.Text(), step.wantInText)
	}
}

func TestARefusalSaysWhyAndChangesNothing(t *testing.T) {
	m := memtest.NewHome(t)
	m.Write(memtest.VaultFile("broken"), `{"entries":[`)
	m.Write(memtest.MemoryFile, strings.Repeat("x", 3980))
	m.Write(".dsh/memories/USER.md", "\xd3\xc3\xbb\xa7")
	c := m.Open("task=shop").Serve()
	c.Remember("stack", "Go")
	before, secret := m.Files(), "ghp_"+strings.Repeat("Qw3r", 9)

	for _, step := range []struct {
		tool string
		a    args
		want string
	}{
		{"memory_remember", args{"taskId": "broken", "key": "k", "content": "x"}, `broken\.json: line 1`},
		{"memory_remember", args{"key": "k", "content": secret}, "GitHub token"},
		{"memory_bind_task", args{"taskId": secret}, "GitHub token"},
		{"memory_bind_task", args{"taskId": "!!!"}, "letter or digit"},
		{"memory_search", args{"query": strings.Repeat("x", 2001)}, "limit is 2,000"},
		{"memory_clear_task", args{"taskId": "shop", "confirm": false}, "confirm is false"},
		{"memory_clear_task", args{"taskId": "shop", "confirm": true, "key": "stack"}, "memory_forget"},
		{"memory", args{"target": "user", "content": "x"}, `USER\.md: line 1: .*save it as UTF-8`},
		{"memory", args{
			"operations": []args{{"action": "add", "target": "user", "content": "x"}},
		}, `no argument "target"`},
		{"memory", args{
			"operations": []args{{"content": "y"}, {"action": "remove", "old_text": "z"}},
		}, `(?s)operation 2: no entry.*closest`},
		{"memory", args{"content": strings.Repeat("y", 420)},
			`(?s)^Memory at 3,980/4,000 chars\. Adding this entry \(420 chars\) would reach 4,403 and exceed ` +
				`the limit\. Consolidate now: use replace.*then retry.*403.*xxxx.*go on without saving\.$`},
	} {
		text := c.Refusal(step.tool, step.a)
		assert.Regexp(t, step.want, text)
		assert.NotContains(t, text, secret)
	}
	after := m.Files()
	maps.DeleteFunc(after, func(path, _ string) bool {
		_, old := before[path]
		return !old && strings.HasSuffix(path, ".lock")
	})
	assert.Equal(t, before, after)
	assert.Regexp(t, `(?s)shop: 1 entry.*broken: cannot read|broken: cannot read.*shop: 1 entry`,
		c.Try("memory_list_tasks", args{}).Text())
}

func TestReadingCreatesNothing(t *testing.T) {
	m := memtest.NewHome(t)
	c := m.Open().Serve()
	for tool, a := range map[string]args{
		"memory_search": {}, "memory_recall": {"key": "k"}, "memory_forget": {"key": "k"}, "memory_list_tasks": {},
		"memory_context":   {},
		"memory_bind_task": {"taskId": "t"}, "memory": {"action": "list"},
		"memory_clear_task": {"taskId": "t", "confirm": true},
	} {
		c.Must(tool, a)
	}
	assert.NoDirExists(t, m.Path(".dsh"))
}

func TestALargeVaultNeitherFloodsNorShrinks(t *testing.T) {
	m := memtest.NewHome(t)
	m.WriteVault("shop", sample.Facts(5000))
	c := m.Open("task=shop").Serve()
	assert.Len(t, c.Must("memory_search", args{"query": "fact"})["hits"], 10)
	assert.Len(t, c.Must("memory_search", args{"query": "fact", "limit": 999})["hits"], 50)
	assert.Equal(t, []any{"fact-0"}, c.Remember("new", "x")["evictedKeys"])
	assert.EqualValues(t, 5000, c.Must("memory_current_task", args{})["entryCount"])
}

func TestALongResultSaysWhatItLeftOut(t *testing.T) {
	m := memtest.NewHome(t)
	entries := sample.Facts(50)
	for i := range entries {
		entries[i].Content = strings.Repeat("汉", 10000)
	}
	m.WriteVault("shop", entries)
	m.Write(memtest.MemoryFile, strings.Repeat(strings.Repeat("字", 1000)+"\n§\n", 100))
	c := m.Open("task=shop").Serve()
	assert.Contains(t, c.Try("memory_search", args{"query": "汉", "limit": 50}).Text(), "left out for length")
	assert.Contains(t, c.Try("memory", args{"action": "list"}).Text(), "left out for length")
	assert.Contains(t, c.Try("memory_context", args{}).Text(), "more characters")
	assert.Contains(t, c.Try("memory_recall", args{"key": "fact-1"}).Text(), entries[1].Content)
}
