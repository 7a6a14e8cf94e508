package cli

import (
	"fmt"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/project/team"
)

type shareCommand struct {
	Keys []string `arg:"" name:"key" sep:"none" help:"The entries to move."`
	output
}

func (c *shareCommand) Run(e *env, here target) error {
	shared, err := e.memory.Share(e.ctx, here.Scope, c.Keys...)
	if err != nil {
		return unchanged(err)
	}
	lines := []string{fmt.Sprintf("Moved %s of %s to:", text.Entries(len(shared.Files)), here.TaskName())}
	for _, file := range shared.Files {
		lines = append(lines, "  "+file)
	}
	data := fields{"taskId": here.Task.ID, "files": shared.Files, "trusted": shared.Waiting == 0}
	next := "Commit that to share it."
	if len(shared.Ignored) > 0 {
		data["ignored"] = shared.Ignored
		next = fmt.Sprintf("Git ignores %s, so no commit has it and `git clean -X` deletes it. "+
			"Change the rule that `git check-ignore -v %[1]s` shows and commit it, or run `mcp-memory undo`.",
			shared.Ignored[0])
	}
	lines = append(lines, next+" From now on, edit the file to change the fact.")
	if shared.Waiting > 0 {
		lines = append(lines,
			fmt.Sprintf("No model sees it yet: %s has other files. Read them, and run `mcp-memory trust`.",
				team.Folder))
	}
	return c.show(data, lines...)
}

type trustCommand struct {
	Remove bool `help:"Stop reading them."`
	output
}

func (c *trustCommand) Run(e *env) error {
	root, facts, err := e.memory.Trust(e.ctx, e.caller, !c.Remove)
	if err != nil {
		return unchanged(err)
	}
	lines := []string{fmt.Sprintf("Models in %s now see what its %s has, on any branch: at present %s.",
		root, team.Folder, text.Entries(len(facts.Entries)))}
	if c.Remove {
		lines[0] = fmt.Sprintf("Models in %s no longer see what its %s has.", root, team.Folder)
	}
	warnOfShared(facts.Problems)
	return c.show(fields{"folder": root, "trusted": !c.Remove, "shared": len(facts.Entries)}, lines...)
}

func warnOfShared(problems []error) {
	for _, problem := range problems {
		warn("Not loaded: " + guard.Redact(problem.Error()) + ".")
	}
}

// warnOfUnloaded is for a command whose result lacks the shared files that are not loaded.
func warnOfUnloaded(shared scope.Shared) {
	warnOfShared(shared.Problems)
	if shared.Waiting > 0 {
		warn(fmt.Sprintf("Files in %s that are not loaded until you run `mcp-memory trust`: %s.",
			team.Folder, text.Number(shared.Waiting)))
	}
}
