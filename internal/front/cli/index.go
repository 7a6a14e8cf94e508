package cli

import (
	"cmp"
	"fmt"

	"mcp-memory/internal/base/text"
)

type indexCommand struct {
	All bool `help:"Every project, not only this one."`
	output
}

func (c *indexCommand) Run(e *env) (err error) {
	tasks := []string{""}
	if c.All {
		if tasks, err = e.memory.TaskIDs(e.ctx, e.caller); err != nil {
			return err
		}
	}
	total := 0
	for _, task := range tasks {
		label := "Vectors of " + cmp.Or(task, "this task")
		n, err := e.memory.Index(e.ctx, e.caller.In(task), progress(onTerminal(), label))
		if err != nil {
			return err
		}
		total += n
	}
	return c.show(fields{"indexed": total}, fmt.Sprintf("The vectors of %s are ready.", text.Entries(total)))
}
