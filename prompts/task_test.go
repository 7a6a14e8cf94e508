package prompts_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/agent"
	"mcp-memory/internal/agent/block"
	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/dev/sample"
	"mcp-memory/internal/hosts/host"
	"mcp-memory/vault"
)

func scenarioFacts(t *testing.T) (entries []vault.Entry) {
	s, err := sample.ReadScenario(sample.Scenarios, "scenarios/fleet-en.json")
	require.NoError(t, err)
	for i, fact := range s.Facts {
		at := 1_750_000_000_000 + int64(i)
		entries = append(entries, vault.Entry{Key: fact.Key, Content: fact.Content, CreatedAt: at, UpdatedAt: at})
	}
	return entries
}

func blockOf(m memtest.Memory, opts block.Options) string {
	reply, err := m.Agent.Handle(m.Context(), agent.Event{Moment: agent.Start, Caller: m.Owner, Options: opts})
	require.NoError(m, err)
	return reply.Text
}

func TestEveryKeyOfAProjectIsInTheBlock(t *testing.T) {
	m, facts := memtest.NewHome(t).Open("task=shop"), scenarioFacts(t)
	m.WriteVault("shop", facts)
	text := blockOf(m, block.Options{})
	for _, fact := range facts {
		assert.Regexp(t, `[ ]`+regexp.QuoteMeta(fact.Key)+`[ ,:\n]`, text)
	}
	assert.NotContains(t, text, "more can be found")
	listed := strings.Split(regexp.MustCompile(`Other keys: (.*)`).FindStringSubmatch(text)[1], ", ")
	assert.True(t, slices.IsSorted(listed))
	assert.NotContains(t, blockOf(m.Open("task=shop", "inject-key-chars=0"), block.Options{}), "Other keys")
}

func TestAFullBlockFitsEachHostAndLosesItsKeysFirst(t *testing.T) {
	for _, letter := range []string{"x", "汉"} {
		m := memtest.NewHome(t).Open("task=shop")
		m.WriteVault("shop", scenarioFacts(t))
		m.Write(memtest.MemoryFile, strings.Repeat(letter, 4000))
		m.Write(memtest.UserFile, strings.Repeat(letter, 1500))
		m.Put("handoff", strings.Repeat(letter, 3000))
		for _, h := range host.All {
			text := blockOf(m, block.Options{Fits: h.Hooks.Fits})
			assert.True(t, h.Hooks.Fits == nil || h.Hooks.Fits(text), h.Name)
			assert.Regexp(t, `(?s)MEMORY \(.*USER PROFILE \(.*- handoff \(.*\n- `, text, h.Name)
			if strings.Contains(text, "Other keys") {
				assert.NotContains(t, text, "more characters", h.Name)
				assert.Contains(t, text, "): "+strings.Repeat(letter, 1500)+"…", h.Name)
			}
		}
	}
}

func TestALongListKeepsWhatWasUsedAndOffersNameTheRest(t *testing.T) {
	m := memtest.NewHome(t).Open("task=shop")
	facts := sample.Facts(500)
	facts[1].Content, facts[2].Content = "The staging database listens on port 5544.",
		"A dump of the database is taken each night."
	m.WriteVault("shop", facts)
	c := m.Serve()
	text := c.Prompt("task_memory", args{})
	assert.Regexp(t, `\n\d{3} more can be found`, text)
	require.NotRegexp(t, `fact-[123],`, text)

	assert.Regexp(t, `(?s)5544.*keys may bear on it too: fact-2$`,
		c.Prompt("recall_memory", args{"query": "staging database port?"}))
	c.Must("memory_recall", args{"key": "fact-3"})
	require.Eventually(t, func() bool {
		return strings.Contains(fmt.Sprint(m.Files()[".dsh/storages/mcp-memory/usage/shop.jsonl"]), facts[3].ID)
	}, time.Minute, time.Millisecond)
	assert.Equal(t, text, c.Prompt("task_memory", args{}), "a read changes nothing on the same day")
	m.Clock.Advance(25 * time.Hour)
	assert.Contains(t, c.Prompt("task_memory", args{}), "- fact-3 (")
}

func TestTheHandoffOfTheBranchComesFirst(t *testing.T) {
	m := memtest.NewHome(t).Open("inject-limit=0")
	m.Write("shop/.git/HEAD", "ref: refs/heads/feature/退款\n")
	assert.Contains(t, blockOf(m, block.Options{}), "under the key handoff/feature/退款.")
	assert.Contains(t, blockOf(m.Open("user=ana"), block.Options{}), "handoff/ana/feature/退款.")

	m.Put("handoff/feature/退款", "Next: the refund webhook.")
	m.Put("handoff/main", "Next: the refund report.\nThen more.")
	assert.Regexp(t, `═\n- handoff/feature/退款 \(.*webhook\.\n.*forget it.*\nUnfinished.*\n`+
		`- handoff/main \(.*\): Next: the refund report\. …$`,
		blockOf(m, block.Options{}))
	assert.Empty(t, m.Serve().Prompt("recall_memory", args{"query": "the refund report?"}))
	m.Owner.Agent = "helper"
	assert.NotContains(t, blockOf(m, block.Options{}), "退款")
}

func TestAPinThatDoesNotFitIsSaidSo(t *testing.T) {
	c := memtest.NewHome(t).Open("inject-limit=1").Serve()
	pin := func(key string) any {
		return c.Must("memory_remember", args{"key": key, "content": key, "pinned": true})["notice"]
	}
	assert.Nil(t, pin("apples"))
	assert.Contains(t, pin("pears"), `"apples"`)
}
