package cli

import (
	"fmt"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/scope"
)

type statsCommand struct{ output }

func (c *statsCommand) Run(e *env, here scope.Scope) error {
	stats := e.memory.Stats(e.ctx, here)
	lines := []string{fmt.Sprintf("In %s, in the last %d days:", here.TaskName(), stats.Days), table([][]string{
		{"sessions", text.Number(stats.Sessions), "have started with the block"},
		{"offered", text.Number(stats.Offered), "entries, on a prompt, a file or a failure"},
		{"opened", text.Number(stats.Opened), "entries, by key"},
		{"held", text.Number(stats.Held), "calls that an entry says to avoid"},
		{"not repeated", text.Number(stats.Heeded), "of those calls"},
		{"reminded", text.Number(stats.Reminded), "steps left undone, before a commit or as a turn ended"},
		{"done", text.Number(stats.Done), "steps, after any reminder or the line that follows an edit"},
		{"characters", text.Number(stats.Characters), "were added to the model's context"},
	})}
	rows := [][]string{{"DID MOST", "TIMES"}}
	for _, entry := range stats.Entries {
		rows = append(rows, []string{entry.Key, text.Number(entry.Count)})
	}
	if len(stats.Entries) > 0 {
		lines = append(lines, "", table(rows))
	}
	return c.show(stats, lines...)
}
