package cli

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"mcp-memory/internal/text"
)

type tasksCommand struct{ output }

func (c *tasksCommand) Run(e *env) error {
	tasks, err := e.memory.Tasks(e.ctx, e.caller)
	if err != nil {
		return err
	}
	if len(tasks) == 0 {
		return c.show(fields{"tasks": tasks}, "No task has a vault yet.")
	}
	rows := [][]string{{"TASK", "ENTRIES", "UPDATED", "TITLE"}}
	for _, t := range tasks {
		count, title := text.Number(t.Count), t.Title
		switch {
		case t.Err != nil:
			count, title = "?", t.Err.Error()
		case title == t.ID:
			title = ""
		}
		rows = append(rows, []string{t.ID, count, localTime(time.UnixMilli(t.UpdatedAt)), title})
	}
	return c.show(fields{"tasks": tasks}, table(rows))
}

type clearCommand struct {
	Delete bool `help:"Remove the vault itself too."`
	output
}

func (c *clearCommand) Run(e *env) error {
	if e.settings.IsFlag("task") && e.settings.Task == "" || e.settings.IsFlag("cwd") && e.settings.Cwd == "" {
		return unchanged(
			errors.New("--task or --cwd is empty; give it a value, or leave it out to clear this folder's task"))
	}
	p, err := e.locate()
	if err != nil {
		return unchanged(err)
	}
	cleared, err := e.memory.Clear(e.ctx, p, c.Delete)
	if err != nil {
		return unchanged(err)
	}
	message := fmt.Sprintf("Cleared %s from task %s.", text.Entries(cleared.Count), cleared.Task)
	switch {
	case !cleared.Existed:
		message = fmt.Sprintf("Task %s has no vault, so there is nothing to clear.", cleared.Task)
	case c.Delete:
		message = fmt.Sprintf("Deleted the vault of task %s, with %s.", cleared.Task, text.Entries(cleared.Count))
	}
	if cleared.Count > 0 && !e.warned {
		message += fmt.Sprintf(" To take that back: mcp-memory undo --task=%s", cleared.Task)
	}
	data := fields{"taskId": cleared.Task, "cleared": cleared.Count, "deleted": c.Delete && cleared.Existed}
	return c.show(data, message)
}

type linkCommand struct {
	Label     string `arg:"" optional:"" name:"task" help:"The task that this project shall use."`
	Subfolder bool   `help:"Link only this folder of the project, and those below it."`
	Remove    bool   `help:"Remove the link."`
	output
}

func (linkCommand) Help() string {
	return examples("mcp-memory link shop", "cd packages/api && mcp-memory link shop-api --subfolder",
		"mcp-memory link --remove")
}

func (c *linkCommand) Run(e *env) error {
	switch {
	case c.Remove:
		c.Label = ""
	case c.Label == "":
		return errors.New("name the task to link this project to, or pass --remove")
	}
	folder, err := e.folder()
	if err != nil {
		return err
	}
	before, _ := e.memory.Vault(e.ctx, e.caller) // It serves only a hint.
	folder, task, err := e.memory.Link(e.ctx, e.caller, folder, c.Subfolder, c.Label)
	if err != nil {
		return unchanged(err)
	}
	lines := []string{fmt.Sprintf("%s now uses task %s.", folder, task)}
	switch {
	case c.Remove:
		lines[0] = fmt.Sprintf("%s is no longer linked.", folder)
	case before != nil && before.Len() > 0 && before.ID() != task:
		lines = append(lines,
			fmt.Sprintf("Task %s keeps its %s. To copy: "+
				"mcp-memory export --task=%[1]s | mcp-memory import - --task=%[3]s",
				before.ID(), text.Entries(before.Len()), task))
	default:
		if after, err := e.memory.Vault(e.ctx, e.caller.In(task)); err == nil && !after.Exists() {
			lines[0] += " " + cmp.Or(e.memory.NameHint(e.ctx, e.caller, task),
				"That task is new and empty; `mcp-memory tasks` lists the others.")
		}
	}
	return c.show(fields{"folder": folder, "taskId": task}, lines...)
}
