package tools

import (
	"cmp"
	"context"
	"fmt"

	"mcp-memory/prompts"
)

var memoryContext = tool{
	name: "memory_context",
	description: "Load the notes and this task's main entries. Call once at the start, " +
		"unless a Long-term memory block is already shown.",
	params: []param{{name: "cwd", description: "Your absolute working folder"}, taskID},
	run: func(ctx context.Context, c call) (result, error) {
		asked := c.caller
		asked.Folder = cmp.Or(c.text("cwd"), asked.Folder)
		block, err := c.renderer.Block(ctx, asked, prompts.Options{})
		if err != nil {
			return result{}, err
		}
		r := result{block.Text, fields{"taskId": block.Task, "context": block.Text}}
		if c.text("cwd") == "" || block.Task == "" {
			return r, nil
		}
		// Looking at a folder's task does not move the session there.
		if own, _ := c.service.Resolve(ctx, c.caller); own.Task.ID != block.Task {
			hint := fmt.Sprintf("To use this task, pass taskId %q on each memory_* call.", block.Task)
			r.text, r.data["message"] = r.text+"\n\n"+hint, hint
		}
		return r, nil
	},
}
