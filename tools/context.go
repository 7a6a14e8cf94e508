package tools

import (
	"cmp"
	"context"
	"fmt"
)

var memoryContext = tool{
	name: "memory_context",
	description: "Load the notes and this task's main entries. Call once at the start, " +
		"unless a Long-term memory block is already shown.",
	params: []param{{name: "cwd", description: "Your absolute working folder"}, taskID},
	run: func(ctx context.Context, c call) (result, error) {
		asked := c.caller
		asked.Folder = cmp.Or(c.text("cwd"), asked.Folder)
		block, err := c.memory.Agent.Block(ctx, asked)
		if err != nil {
			return result{}, err
		}
		r := result{Text: block.Text, Data: fields{"taskId": block.Task, "context": block.Text}}
		if c.text("cwd") == "" || block.Task == "" {
			return r, nil
		}
		// Looking at a folder's task does not move the session there.
		if own, _ := c.memory.Resolve(ctx, c.caller); own.Task.ID != block.Task {
			hint := fmt.Sprintf("To use this task, pass taskId %q on each memory_* call.", block.Task)
			r.Text, r.Data["message"] = r.Text+"\n\n"+hint, hint
		}
		return r, nil
	},
}
