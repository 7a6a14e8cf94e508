package prompts

import (
	"context"
	"slices"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"

	"mcp-memory/vault"
)

// maxCompletions is the protocol's limit.
const maxCompletions = 100

func (f front) CompleteResourceArgument(
	ctx context.Context, uri string, argument mcp.CompleteArgument, others mcp.CompleteContext,
) (*mcp.Completion, error) {
	return f.CompletePromptArgument(ctx, uri, argument, others)
}

// CompletePromptArgument offers the task IDs that start with what was typed.
func (f front) CompletePromptArgument(
	ctx context.Context, _ string, argument mcp.CompleteArgument, _ mcp.CompleteContext,
) (*mcp.Completion, error) {
	if argument.Name != "taskId" {
		return &mcp.Completion{Values: []string{}}, nil
	}
	c, err := f.identify(ctx, nil, "")
	if err != nil {
		return nil, err
	}
	ids, err := f.memory.TaskIDs(ctx, c)
	if err != nil {
		return nil, err
	}
	start, _ := vault.TaskID(argument.Value) // What is not yet an ID matches every one.
	ids = slices.DeleteFunc(ids, func(id string) bool { return !strings.HasPrefix(id, start) })
	return &mcp.Completion{
		Values: ids[:min(len(ids), maxCompletions)], Total: len(ids), HasMore: len(ids) > maxCompletions,
	}, nil
}
