package tools

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
	"mcp-memory/vault"
)

var bindTask = tool{
	name: "memory_bind_task",
	description: "Switch this session to another task's vault. Not needed for the current project, " +
		"which is the default.",
	effect: adds,
	params: []param{{name: "taskId", description: "Short stable name", required: true}, {name: "title"}},
	inTask: true,
	run: func(ctx context.Context, c call) (result, error) {
		b, err := c.memory.Bind(ctx, c.here, strings.TrimSpace(c.text("title")))
		if err != nil {
			return result{}, err
		}
		message := "Bound to " + describeTask(b.Vault) + "."
		switch {
		case !c.caller.Session.Exists():
			message = fmt.Sprintf("Not bound, because this connection names no session. To use %s, "+
				"pass taskId %q on each call.", describeTask(b.Vault), b.Vault.ID())
		case c.caller.Session.ID == "":
			message += " The binding ends with this server process."
		}
		data := taskFields(b.Vault)
		if similar := quote.Keys(b.Similar); len(similar) > 0 {
			message, data["similar"] = message+didYouMean(similar), similar
		}
		data["bound"], data["message"] = c.caller.Session.Exists(), message
		return result{Text: message, Data: data}, nil
	},
}

var currentTask = tool{
	name:        "memory_current_task",
	description: "Show which task this session's memory calls go to.",
	inTask:      true,
	run: func(_ context.Context, c call) (result, error) {
		data, how := taskFields(c.here.Own), "by default"
		data["source"] = "default"
		if c.here.Task.Bound {
			data["source"], how = "binding", "by binding"
		}
		message := fmt.Sprintf("This session is in %s, %s.", describeTask(c.here.Own), how)
		if c.here.Task.Bound && c.here.DefaultTask != "" {
			data["defaultTaskId"] = c.here.DefaultTask
			message += fmt.Sprintf(" To go back to the default, bind %q.", c.here.DefaultTask)
		}
		return result{Text: message, Data: data}, nil
	},
}

var listTasks = tool{
	name:        "memory_list_tasks",
	description: "List the tasks that have a vault, newest first.",
	run: func(ctx context.Context, c call) (result, error) {
		tasks, err := c.memory.Tasks(ctx, c.caller)
		if err != nil {
			return result{}, err
		}
		for i, t := range tasks {
			tasks[i].ID, tasks[i].Title = guard.Redact(t.ID), quote.Inline(t.Title, guard.MaxTitle)
			if t.Err != nil {
				tasks[i].Err = errors.New(quote.Inline(t.Err.Error(), guard.MaxQuery))
			}
		}
		shown := text.Fitting(tasks, guard.MaxResult)
		lines, data := []string{"Tasks, newest first:"}, fields{"tasks": shown}
		if len(tasks) == 0 {
			lines[0] = "No task has a vault yet."
		}
		for _, t := range shown {
			if t.Err != nil {
				lines = append(lines, fmt.Sprintf("- %s: %s", t.ID, t.Err))
			} else {
				lines = append(lines, fmt.Sprintf("- %s%s: %s, updated %s", t.ID, titleAfter(t.ID, t.Title),
					text.Entries(t.Count), text.Day(t.UpdatedAt)))
			}
		}
		if omitted := len(tasks) - len(shown); omitted > 0 {
			data["omitted"] = omitted
			lines = append(lines, fmt.Sprintf("%s older tasks are left out.", text.Number(omitted)))
		}
		return result{Text: strings.Join(lines, "\n"), Data: data}, nil
	},
}

var clearTask = tool{
	name:        "memory_clear_task",
	description: "Delete ALL entries of a task, pinned too. Only when the user asks. For one entry use memory_forget.",
	effect:      overwrites,
	params: []param{
		{name: "taskId", required: true},
		{name: "confirm", kind: flagKind, description: "Must be true", required: true},
	},
	inTask: true,
	run: func(ctx context.Context, c call) (result, error) {
		if !*c.flag("confirm") {
			return result{}, advice.New("confirm is false",
				"pass true only if the user wants every entry of this task deleted")
		}
		cleared, err := c.memory.Clear(ctx, c.here, false)
		message := fmt.Sprintf("Cleared %s from task %s.", text.Entries(cleared), c.here.Task.ID)
		if !c.here.Own.Exists() {
			message += " It has no vault: memory_list_tasks shows those that do."
		}
		return result{Text: message, Data: fields{"taskId": c.here.Task.ID, "cleared": cleared}}, err
	},
}

func taskFields(v *vault.Vault) fields {
	return fields{"taskId": v.ID(), "title": quote.Inline(v.Title(), guard.MaxTitle), "entryCount": v.Len()}
}

func describeTask(v *vault.Vault) string {
	return fmt.Sprintf("task %s%s (%s)", v.ID(), titleAfter(v.ID(), v.Title()), text.Entries(v.Len()))
}

// titleAfter returns a title to follow its task's ID, unless it only repeats it.
func titleAfter(id, title string) string {
	if title == id {
		return ""
	}
	return fmt.Sprintf(" %q", quote.Inline(title, guard.MaxTitle))
}
