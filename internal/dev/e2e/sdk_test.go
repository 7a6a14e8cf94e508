package e2e

import (
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/vault"
)

var eras = []string{"2025-11-25", "2026-07-28"}

// The tour calls everything that the server offers, in an order in which each step has
// "Frankfurt" in its answer unless it says otherwise.
var (
	toolTour = []struct {
		name string
		a    args
		want string
	}{
		{"memory_bind_task", args{"taskId": "shop", "title": "Shop"}, "shop"},
		{"memory_current_task", args{}, "shop"},
		{"memory_clear_task", args{"taskId": "shop", "confirm": true}, "Cleared"},
		{"memory_forget", args{"key": "gone"}, "Nothing was deleted"},
		{"memory_remember", args{"key": "region", "content": "We deploy to Frankfurt."}, "Remembered"},
		{"memory_recall", args{"key": "region"}, "Frankfurt"},
		{"memory_search", args{"query": "deploying"}, "Frankfurt"},
		{"memory_list_tasks", args{}, "shop"},
		{"memory", args{"target": "memory", "content": "The office is in Frankfurt."}, "MEMORY.md"},
		{"memory", args{"target": "user", "content": "Lives in Frankfurt."}, "USER.md"},
		{"memory_context", args{}, "Frankfurt"},
	}
	promptTour   = []string{"recall_memory", "memory_context", "task_memory", "budget_memory", "consolidate_memory"}
	resourceTour = []string{
		"memory://context", "memory://context?task=shop", "memory://budget/memory", "memory://budget/user",
		"memory://task/shop",
	}
)

func promptArguments(name string) map[string]string {
	if name == "recall_memory" {
		return map[string]string{"query": "which region do we deploy to?"}
	}
	return map[string]string{}
}

func connectSDK(t *testing.T, transport mcp.Transport, era string) *mcp.ClientSession {
	session, err := mcp.NewClient(&mcp.Implementation{Name: "sdk", Version: "1"}, nil).Connect(t.Context(), transport,
		&mcp.ClientSessionOptions{ProtocolVersion: era})
	require.NoError(t, err)
	t.Cleanup(func() { session.Close() })
	require.Equal(t, era, session.InitializeResult().ProtocolVersion)
	return session
}

func tour(t *testing.T, session *mcp.ClientSession) {
	ctx := t.Context()
	assert.Less(t, len([]rune(session.InitializeResult().Instructions)), 1000)
	for _, step := range toolTour {
		r, err := session.CallTool(ctx, &mcp.CallToolParams{Name: step.name, Arguments: step.a})
		require.NoError(t, err)
		assert.False(t, r.IsError)
		assert.NotEmpty(t, r.StructuredContent)
		assert.Contains(t, r.Content[0].(*mcp.TextContent).Text, step.want)
	}
	prompts, err := session.ListPrompts(ctx, nil)
	require.NoError(t, err)
	assert.Len(t, prompts.Prompts, len(promptTour)+4, "and review_memory, check_call, check_turn and learn_memory")
	for _, name := range promptTour {
		a := promptArguments(name)
		a["session"] = name
		r, err := session.GetPrompt(ctx, &mcp.GetPromptParams{Name: name, Arguments: a})
		require.NoError(t, err)
		assert.Contains(t, memtest.Encode(t, r), "Frankfurt", name)
	}
	review, err := session.GetPrompt(ctx, &mcp.GetPromptParams{Name: "review_memory"})
	require.NoError(t, err)
	assert.Contains(t, memtest.Encode(t, review), "needs a decision")
	for _, uri := range resourceTour {
		r, err := session.ReadResource(ctx, &mcp.ReadResourceParams{URI: uri})
		require.NoError(t, err)
		assert.Contains(t, r.Contents[0].Text, "Frankfurt", uri)
	}
	tasks, err := session.ReadResource(ctx, &mcp.ReadResourceParams{URI: "memory://tasks"})
	require.NoError(t, err)
	assert.Contains(t, tasks.Contents[0].Text, `"title":"Shop"`)
	completed, err := session.Complete(ctx, &mcp.CompleteParams{
		Ref:      &mcp.CompleteReference{Type: "ref/prompt", Name: "task_memory"},
		Argument: mcp.CompleteParamsArgument{Name: "taskId", Value: "Sh"},
	})
	require.NoError(t, err)
	assert.Equal(t, []string{"shop"}, completed.Completion.Values)
}

func TestTheOfficialClientUsesEverythingInBothEras(t *testing.T) {
	t.Parallel()
	for _, era := range eras {
		t.Run(era, func(t *testing.T) {
			tour(t, connectSDK(t, &mcp.CommandTransport{
				Command: newMachine(t).command("mcp-memory", "--task", "shop"),
			}, era))
		})
	}
}

func TestToolDefinitionsAreSmallAndMatchTheSnapshot(t *testing.T) {
	t.Parallel()
	var listed struct{ Tools []args }
	require.NoError(t, newMachine(t).serve().Request("tools/list", args{}, &listed))
	snapshot, err := json.MarshalIndent(listed.Tools, "", "  ")
	require.NoError(t, err)
	if *update {
		require.NoError(t, os.WriteFile("testdata/tools.json", append(snapshot, '\n'), 0o600))
	}
	saved, err := os.ReadFile("testdata/tools.json")
	require.NoError(t, err)
	assert.JSONEq(t, string(saved), string(snapshot), "run this test with -update, and review the difference")

	for _, tool := range listed.Tools {
		delete(tool, "annotations")
	}
	definitions := memtest.Encode(t, listed.Tools)
	t.Log("bytes:", len(definitions))
	assert.LessOrEqual(t, len(definitions), 4400)
	assert.NotRegexp(t, `"type":\[|anyOf|oneOf|allOf|"null"`, definitions)
}

func TestAModernClientIsAskedForItsRootsWhenThereIsNoOtherFolder(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	project := m.in("我的 project").dir
	for folder, want := range map[string]string{".": project, "shop": m.dir} {
		client := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil)
		root := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(project), "/")}
		client.AddRoots(&mcp.Root{URI: root.String()}) //nolint:staticcheck // Hosts still offer them.
		session, err := client.Connect(t.Context(), &mcp.CommandTransport{Command: m.in(folder).command("mcp-memory")},
			nil)
		require.NoError(t, err)
		require.Equal(t, "2026-07-28", session.InitializeResult().ProtocolVersion)

		call := &mcp.CallToolParams{Name: "memory_remember", Arguments: args{"key": "k", "content": "x"}}
		stored, err := session.CallTool(t.Context(), call)
		require.NoError(t, err)
		block, err := session.GetPrompt(t.Context(), &mcp.GetPromptParams{Name: "memory_context"})
		require.NoError(t, err)
		resource, err := session.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: "memory://context"})
		require.NoError(t, err)
		for _, result := range []any{stored, block, resource} {
			assert.Contains(t, memtest.Encode(t, result), vault.FolderID(want))
		}
		require.NoError(t, session.Close())
	}
}
