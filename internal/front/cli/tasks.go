package cli

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"mcp-memory/internal/base/text"
	"mcp-memory/vault"
)

type tasksCommand struct{ output }

func (c *tasksCommand) Run(e *env) error {
	tasks, err := e.memory.Tasks(e.ctx, e.caller)
	if err != nil {
		return err
	}
	if len(tasks) == 0 {
		return c.show(fields{"tasks": tasks}, "No project has any memory yet.")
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

func (c *clearCommand) Run(e *env, here target) error {
	if e.settings.IsFlag("task") && e.settings.Task == "" || e.settings.IsFlag("cwd") && e.settings.Cwd == "" {
		return unchanged(
			errors.New("--task or --cwd is empty; give it a value, or leave it out to clear this folder's task"))
	}
	cleared, err := e.memory.Clear(e.ctx, here.Scope, c.Delete)
	if err != nil {
		return unchanged(err)
	}
	message := fmt.Sprintf("Cleared %s from %s.", text.Entries(cleared), here.TaskName())
	switch {
	case !here.Own.Exists():
		message = fmt.Sprintf("The %s has no vault, so there is nothing to clear.", here.TaskName())
	case c.Delete:
		message = fmt.Sprintf("Deleted the vault of %s, with %s.", here.TaskName(), text.Entries(cleared))
	}
	if cleared > 0 && e.receipt.Change != "" {
		message += fmt.Sprintf(" To take that back: mcp-memory undo --task=%s",
			strings.ReplaceAll(here.Task.ID, vault.Everywhere, `"*"`))
	}
	data := fields{"taskId": here.Task.ID, "cleared": cleared, "deleted": c.Delete && here.Own.Exists()}
	return c.show(data, message)
}
