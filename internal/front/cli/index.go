package cli

import (
	"fmt"
	"io"
	"os"
	"strings"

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
		bar := progress{out: os.Stderr, name: task}
		n, err := e.memory.Index(e.ctx, e.caller.In(task), bar.show)
		bar.end()
		if err != nil {
			return err
		}
		total += n
	}
	return c.show(fields{"indexed": total}, fmt.Sprintf("The vectors of %s are ready.", text.Entries(total)))
}

// A progress is a bar that redraws its line. It shows nothing until there is work.
type progress struct {
	out   io.Writer
	name  string
	shown bool
}

func (p *progress) show(done, total int) {
	const width = 40
	bar := strings.Repeat("█", width*done/total) + strings.Repeat(" ", width-width*done/total)
	fmt.Fprintf(p.out, "\r%s %3d%% |%s| (%d/%d)", p.name, 100*done/total, bar, done, total)
	p.shown = true
}

func (p *progress) end() {
	if p.shown {
		fmt.Fprintln(p.out)
	}
}
