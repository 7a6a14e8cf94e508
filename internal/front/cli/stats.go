package cli

import (
	"fmt"

	"mcp-memory/internal/base/text"
)

type statsCommand struct{ output }

func (c *statsCommand) Run(e *env) error {
	p, err := e.locate()
	if err != nil {
		return err
	}
	stats := e.memory.Stats(e.ctx, p)
	lines := []string{fmt.Sprintf("Task %s, in the last %d days:", stats.Task, stats.Days), table([][]string{
		{"sessions", text.Number(stats.Sessions), "have started with the block"},
		{"offered", text.Number(stats.Offered), "entries, on a prompt, a file or a failure"},
		{"opened", text.Number(stats.Opened), "entries, by key"},
		{"held", text.Number(stats.Held), "calls that an entry says to avoid"},
		{"heeded", text.Number(stats.Heeded), "of those were not repeated"},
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
