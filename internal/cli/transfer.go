package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"mcp-memory/budget"
	"mcp-memory/internal/storage"
	"mcp-memory/internal/transfer"
)

type exportCommand struct {
	All      bool `help:"Every task, and the notes."`
	Markdown bool `xor:"format" help:"Write Markdown for people to read. It cannot be imported."`
	JSON     bool `xor:"format" name:"json" help:"Write JSON (the default)."`
}

func (exportCommand) Help() string {
	return examples("mcp-memory export --all > memory.json", "mcp-memory export --task shop --markdown")
}

func (c *exportCommand) Run(e *env) error {
	export, err := e.memory.Export(e.ctx, e.caller, c.All)
	if err != nil {
		return err
	}
	write := export.WriteJSON
	if c.Markdown {
		write = export.WriteMarkdown
	}
	var out strings.Builder
	if err := write(&out); err != nil {
		return err
	}
	for _, stray := range export.Strays {
		warn("Not exported: " + stray.Error() + ".")
	}
	if export.Unreadable != nil {
		err = fmt.Errorf("the export lacks what cannot be read: %w", export.Unreadable)
	}
	return errors.Join(say(strings.TrimSpace(out.String())), err)
}

type importCommand struct {
	File   string        `arg:"" help:"An export, a vault, notes, or server-memory's or Engram's file; - for stdin."`
	Target budget.Target `enum:",memory,user" default:"" placeholder:"FILE" help:"Read it as notes: memory or user."`
	DryRun bool          `help:"Only say what would happen."`
	output
}

func (importCommand) Help() string {
	return examples("mcp-memory import memory.json --dry-run", "mcp-memory import ~/.hermes/memories/USER.md",
		"mcp-memory import memory.jsonl --task shop")
}

func (c *importCommand) Run(e *env) error {
	content, err := c.read(e.settings.IsFlag("task"))
	if err != nil {
		return unchanged(fmt.Errorf("cannot import %s: %w", c.File, err))
	}
	// Only --task itself overrules the task that a file names.
	caller := e.caller
	if e.settings.IsFlag("task") {
		caller.Task = e.settings.Task
		if content.Whole || len(content.Tasks) == 0 {
			content.Remarks = append(content.Remarks,
				"--task does not apply: notes show in every task, and the tasks of a full export keep their IDs.")
		}
	}
	report, err := e.memory.Import(e.ctx, caller, content, c.DryRun)
	if err != nil {
		return unchanged(err)
	}
	lines, verb := []string{fmt.Sprintf("Format: %s.", content.Format)}, "added"
	if c.DryRun {
		verb = "would be added"
	}
	for _, into := range report {
		lines = append(lines, fmt.Sprintf("%s: %d %s, %d there already, %d skipped.", into.Into, into.Added, verb,
			into.Present, len(into.Skipped)))
		for _, skipped := range into.Skipped {
			lines = append(lines, fmt.Sprintf("  skipped %q: %s", skipped.Key, skipped.Reason))
		}
	}
	return c.show(fields{"format": content.Format, "dryRun": c.DryRun, "imported": report, "remarks": content.Remarks},
		append(lines, content.Remarks...)...)
}

func (c *importCommand) read(forTask bool) (_ transfer.Content, err error) {
	file := os.Stdin
	if c.File != "-" {
		if file, err = os.Open(c.File); err != nil {
			return transfer.Content{}, errors.Unwrap(err)
		}
		defer file.Close()
	}
	// A file that is far too large is refused without being read.
	if info, err := file.Stat(); err == nil && info.Size() > storage.MaxSize {
		return transfer.Content{}, storage.ErrTooLarge
	}
	data, err := io.ReadAll(io.LimitReader(file, storage.MaxSize+1))
	switch {
	case err != nil:
		return transfer.Content{}, err
	case len(data) > storage.MaxSize:
		return transfer.Content{}, storage.ErrTooLarge
	}
	return transfer.Read(transfer.File{Name: c.File, Data: data, Target: c.Target, ForTask: forTask, Now: time.Now()})
}
