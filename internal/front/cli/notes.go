package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"mcp-memory/budget"
	"mcp-memory/internal/front/report"
)

type notesCommand struct {
	Target budget.Target `enum:",memory,user" default:"" placeholder:"FILE" help:"memory (default) or user."`
	output

	List    notesListCommand    `cmd:"" default:"1" help:"Print the notes."`
	Add     notesAddCommand     `cmd:"" help:"Add an entry."`
	Replace notesReplaceCommand `cmd:"" help:"Swap a whole entry for another."`
	Remove  notesRemoveCommand  `cmd:"" help:"Delete an entry."`
}

func (notesCommand) Help() string {
	return "Without --target, list shows both files.\n\n" + examples(
		`mcp-memory notes add "Answers in Chinese" --target user`,
		`mcp-memory notes replace "Node 20" "This machine has Node 24"`)
}

type notesListCommand struct{}

func (notesListCommand) Run(e *env, c *notesCommand) error {
	targets := budget.Targets()
	if c.Target != "" {
		targets = []budget.Target{c.Target}
	}
	var files []fields
	var sections []string
	var failures error
	for _, target := range targets {
		notes, err := e.memory.Notes(e.ctx, e.caller, target)
		failures = errors.Join(failures, err)
		if err == nil {
			files = append(files, notesFields(notes))
			sections = append(sections,
				strings.TrimSpace(fmt.Sprintf("%s [%s]\n%s", target.FileName(), notes.Usage(), notes.Text())))
		}
	}
	if files == nil {
		return failures
	}
	return errors.Join(c.show(fields{"notes": files}, strings.Join(sections, "\n\n")), failures)
}

func notesFields(n budget.Notes) fields {
	return fields{"target": n.Target, "entries": n.Entries, "used": n.Used(), "limit": n.Limit}
}

type notesAddCommand struct {
	Content *string `arg:"" optional:"" help:"The entry. Without it, or with -, it is read from stdin."`
}

func (a *notesAddCommand) Run(e *env, c *notesCommand) error {
	return c.edit(e, budget.Op{Action: budget.Add}, a.Content)
}

type notesReplaceCommand struct {
	OldText string  `arg:"" help:"A part of the entry."`
	Content *string `arg:"" optional:"" help:"The whole new entry. Without it, or with -, it is read from stdin."`
}

func (r *notesReplaceCommand) Run(e *env, c *notesCommand) error {
	return c.edit(e, budget.Op{Action: budget.Replace, OldText: r.OldText}, r.Content)
}

type notesRemoveCommand struct {
	OldText string `arg:"" help:"A part of the entry."`
}

func (r *notesRemoveCommand) Run(e *env, c *notesCommand) error {
	return c.edit(e, budget.Op{Action: budget.Remove, OldText: r.OldText}, nil)
}

func (c *notesCommand) edit(e *env, op budget.Op, content *string) (err error) {
	if op.Action != budget.Remove {
		if op.Content, err = orStdin("the content", content); err != nil {
			return unchanged(err)
		}
	}
	noted, err := e.memory.EditNotes(e.ctx, e.caller, cmp.Or(c.Target, budget.Memory), op)
	if miss, ok := errors.AsType[*budget.NoMatchError](err); ok {
		err = fmt.Errorf("no entry contains that text in %s (--target picks the file); the closest are:\n%s",
			miss.Target.FileName(), indented("  ", cmp.Or(strings.Join(miss.Closest, budget.Separator), "(none)")))
	}
	if err != nil {
		return unchanged(err)
	}
	notes, outcome := noted.Notes, noted.Outcomes[0]
	data := notesFields(notes)
	if outcome.Displaced != "" && noted.Written {
		data["displaced"] = outcome.Displaced
	}
	if noted.Similar != nil {
		data["similar"] = noted.Similar
	}
	return c.show(data, report.Usage(notes), report.Noted(noted, e.caller))
}

type contextCommand struct{ output }

func (c *contextCommand) Run(e *env) error {
	block, err := e.memory.Agent.Block(e.ctx, e.caller)
	if err != nil {
		return err
	}
	return errors.Join(c.show(fields{"taskId": block.Task, "context": block.Text}, block.Text), block.Unreadable)
}
