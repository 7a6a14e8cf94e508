package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/base/lazy"
	"mcp-memory/internal/base/text"
	"mcp-memory/vault"
)

type linkCommand struct {
	Label     string `arg:"" optional:"" name:"task" help:"The task that this project shall use."`
	Subfolder bool   `help:"Link only this folder of the project, and those below it."`
	Reads     string `placeholder:"TASK" help:"Let this project read another: its ID, or a folder such as ../backend."`
	Remove    bool   `help:"Remove the link or, with --reads, end that."`
	output
}

func (linkCommand) Help() string {
	return examples("mcp-memory link shop", "cd packages/api && mcp-memory link shop-api --subfolder",
		"mcp-memory link --reads backend", "mcp-memory link --remove")
}

func (c *linkCommand) Run(e *env) error {
	switch {
	case c.Reads != "" && (c.Label != "" || c.Subfolder):
		return errors.New("--reads goes alone or with --remove; link the folder first, and then run it")
	case c.Reads != "":
		return c.setReads(e)
	case c.Remove:
		c.Label = ""
	case c.Label == "":
		return errors.New("name the task to link this project to, or pass --reads or --remove")
	}
	dir, err := e.folder()
	if err != nil {
		return err
	}
	before := e.vault("") // It serves only a hint.
	folder, task, err := e.memory.Link(e.ctx, e.caller, dir, c.Subfolder, c.Label)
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
		if after := e.vault(task); after != nil && !after.Exists() {
			lines[0] += " " + cmp.Or(e.memory.NameHint(e.ctx, e.caller, task),
				"That task is new and empty; `mcp-memory tasks` lists the others.")
		}
	}
	if before != nil {
		lines = append(lines, e.atHome(before.ID(), task)...)
	}
	data := fields{"folder": folder, "taskId": task}
	if c.Subfolder && !c.Remove {
		project, err := e.memory.ReadProject(e.ctx, e.caller, dir, task)
		if err != nil {
			return fmt.Errorf("%s But it cannot read the project's task: %w", lines[0], err)
		}
		if project != "" {
			data["reads"] = project
			lines = append(lines, fmt.Sprintf("It also reads the project's task, %s. "+
				"To end that: mcp-memory link --reads %[1]s --remove", project))
		}
	}
	return c.show(data, lines...)
}

// vault returns the vault of a task, or of the command's own. It is nil if there is none to be read.
func (e *env) vault(task string) *vault.Vault {
	here, _ := e.memory.Locate(e.ctx, e.caller.In(task))
	return here.Own
}

// atHome names those of some tasks that do not travel. A link passes that on from a project to its task.
func (e *env) atHome(tasks ...string) (lines []string) {
	status, _ := e.memory.Sync.Status(e.ctx) // It serves only a hint.
	for _, task := range status.Tasks {
		if task.AtHome && status.Place != "" && slices.Contains(tasks, task.ID) {
			lines = append(lines, fmt.Sprintf("Task %s does not sync: %s. See `mcp-memory sync --status`.", task.ID,
				task.Why()))
		}
	}
	return lines
}

func (c *linkCommand) setReads(e *env) error {
	label, err := taskOrFolder(e, c.Reads)
	if err != nil {
		return unchanged(err)
	}
	task, other, err := e.memory.SetReads(e.ctx, e.caller, label, !c.Remove)
	if err != nil {
		return unchanged(err)
	}
	line := fmt.Sprintf("%s now reads %s. What it saves stays in %[1]s.", task, other)
	if v := e.vault(other); c.Remove {
		line = fmt.Sprintf("%s no longer reads %s.", task, other)
	} else if here, _ := e.memory.Resolve(e.ctx, e.caller); here.Project.Records.IsOff(other) {
		line += " Models get nothing of it while its memory is off."
	} else if v != nil && !v.Exists() {
		line += " " + cmp.Or(e.memory.NameHint(e.ctx, e.caller, other),
			"That task is new and empty; `mcp-memory tasks` lists the others.")
	}
	return c.show(fields{"taskId": task, "reads": other, "removed": c.Remove}, line)
}

// writtenAsPath matches the starts by which a folder is told from a task's name.
var writtenAsPath = lazy.Regexp(`^(\.\.?($|[/\\])|~|[/\\]|[A-Za-z]:[/\\])`)

// taskOrFolder returns the task of an argument that is written as a path, and any other argument as it is.
func taskOrFolder(e *env, argument string) (string, error) {
	if !writtenAsPath().MatchString(argument) {
		return argument, nil
	}
	folder, err := fspath.Absolute(argument, "")
	if err == nil {
		_, err = os.ReadDir(folder)
	}
	if err != nil {
		return "", err
	}
	there := e.caller
	there.Folder = folder
	here, err := e.memory.Resolve(e.ctx, there)
	return here.FolderTask, err
}
