package prompts_test

import (
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/dev/sample"
)

func TestArgumentsKeepAFolderAsItWasGiven(t *testing.T) {
	m := memtest.NewHome(t)
	c, project := m.Open().Serve(), m.Path("c++ and more")
	m.Open("cwd="+project).Put("k", "in the project")
	for _, cwd := range []string{project, url.QueryEscape(project)} {
		text, err := c.Resource("memory://context?cwd=" + cwd)
		require.NoError(t, err)
		assert.Contains(t, text, "in the project", cwd)
	}
	assert.Contains(t, c.Session(args{"id": "s", "cwd": project}).Prompt("task_memory", args{"session": "s"}),
		"in the project")
}

func TestRecallOffersOnlyWhatTheSessionHasNotSeen(t *testing.T) {
	m := memtest.NewHome(t)
	c := m.Open("inject-limit=1").Serve()
	c.Remember("staging", "The staging database listens on port 5544.")
	c.Remember("invoices", "Invoices go out on Mondays.")
	c.Prompt("memory_context", args{})
	recall := func(c memtest.Client, query string) string { return c.Prompt("recall_memory", args{"query": query}) }

	assert.Empty(t, recall(c, "when are invoices sent?"), "it is in the block")
	assert.Empty(t, recall(c, "thanks, go on"))
	assert.Contains(t, recall(c, "what port is staging on?"), "5544")
	assert.Empty(t, recall(c, "what port is staging on?"), "it has been offered")
	assert.Contains(t, recall(c.Session(args{"id": "other"}), "what port is staging on?"), "5544")
	c.Remember("staging", "The staging database listens on port 6655.")
	assert.Contains(t, recall(c, "what port is staging on?"), "6655", "it has changed")
	assert.Empty(t, recall(m.Open("recall-on-prompt=false").Serve(), "what port is staging on?"))
}

func TestResourcesGiveTheVaultsAndTheNotes(t *testing.T) {
	c := memtest.NewHome(t).Open("task=商城").Serve()
	c.Remember("stack", "Go")
	c.Must("memory", args{"target": "user", "content": "Likes tea."})
	for uri, want := range map[string]string{
		"memory://tasks": `"taskId":"商城"`, "memory://task/商城": `"content":"Go"`, "memory://budget/user": "Likes tea.",
	} {
		text, err := c.Resource(uri)
		require.NoError(t, err, uri)
		assert.Contains(t, text, want)
	}
	for uri, want := range map[string]string{
		"memory://task/none": "no vault", "memory://context?tsak=x": `"tsak" is not an argument`,
	} {
		_, err := c.Resource(uri)
		require.ErrorContains(t, err, want)
	}
}

func TestConsolidatingShowsTheNotesAsTheyAre(t *testing.T) {
	c := memtest.NewHome(t).Open().Serve()
	assert.Contains(t, c.Prompt("consolidate_memory", args{}), "nothing to merge")
	c.Must("memory", args{"content": "Uses pnpm."})
	assert.Regexp(t, `(?s)list of operations.*Uses pnpm\.`, c.Prompt("consolidate_memory", args{}))
}

func TestTaskIDsComplete(t *testing.T) {
	m := memtest.NewHome(t).Open()
	for _, task := range []string{"shop", "shop-api", "blog"} {
		m.WriteVault(task, sample.Facts(1))
	}
	var result struct{ Completion struct{ Values []string } }
	asked := args{
		"ref": args{"type": "ref/prompt", "name": "task_memory"}, "argument": args{"name": "taskId", "value": "Sh"},
	}
	require.NoError(t, m.Serve().Request("completion/complete", asked, &result))
	assert.ElementsMatch(t, []string{"shop", "shop-api"}, result.Completion.Values)
}
