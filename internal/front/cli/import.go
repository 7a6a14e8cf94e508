package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"

	"mcp-memory/budget"
	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/hosts/host"
	"mcp-memory/internal/project/git"
	"mcp-memory/internal/upkeep/transfer"
)

type importCommand struct {
	File   string        `arg:"" optional:"" help:"Markdown, a folder of it, an export or a peer's file; - for stdin."`
	From   string        `enum:",claude-code" default:"" placeholder:"HOST" help:"Take claude-code's project memory."`
	Target budget.Target `enum:",memory,user" default:"" placeholder:"FILE" help:"Read it as notes: memory or user."`
	Update bool          `help:"Change the entries whose source has changed."`
	DryRun bool          `help:"Only say what would happen, with the keys."`
	output
}

func (importCommand) Help() string {
	return examples("mcp-memory import --from claude-code", "mcp-memory import AGENTS.md",
		"mcp-memory import .cursor/rules --update", "mcp-memory import memory.json --dry-run",
		"mcp-memory import memory.jsonl --task shop")
}

func (c *importCommand) Run(e *env) error {
	content, err := c.read(e)
	if err != nil {
		return unchanged(err)
	}
	content.Update = c.Update
	// Only --task itself overrules the task that a file names.
	caller := e.caller
	if e.settings.IsFlag("task") {
		caller.Task = e.settings.Task
		if content.Whole || len(content.Tasks) == 0 {
			content.Remarks = append(content.Remarks,
				"--task does not apply: notes show in every task, and the tasks of a full export keep their IDs.")
		}
	}
	report, err := transfer.Import(e.ctx, e.memory.Service, caller, content, c.DryRun)
	if err != nil {
		return unchanged(err)
	}
	lines := []string{fmt.Sprintf("Format: %s.", content.Format)}
	for _, into := range report {
		lines = append(lines, c.describe(into)...)
	}
	remarks := slices.Concat(content.Remarks, linkAdvice(report))
	return c.show(fields{"format": content.Format, "dryRun": c.DryRun, "imported": report, "remarks": remarks},
		append(lines, remarks...)...)
}

func (c *importCommand) read(e *env) (content transfer.Content, err error) {
	file := transfer.File{Name: c.File, Target: c.Target, ForTask: e.settings.IsFlag("task"), Now: e.now()}
	folder, err := e.folder()
	if err != nil {
		return content, err
	}
	file.Project = git.Locate(folder)
	var remarks []string
	switch {
	case (c.File == "") == (c.From == ""):
		return content, errors.New("name a file or a folder, or else pass --from claude-code")
	case c.From != "":
		file.ForTask = true
		if file.Name, remarks, err = claudeCodesMemory(file.Project); err != nil {
			return content, err
		}
	}
	if content, err = transfer.Open(file, os.Stdin); err != nil {
		return content, fmt.Errorf("cannot import %s: %w", file.Name, err)
	}
	content.Remarks = append(content.Remarks, remarks...)
	return content, nil
}

func claudeCodesMemory(project git.Worktree) (path string, remarks []string, err error) {
	path, root := host.ClaudeCodesMemory(project), project.Root
	if _, err := os.Stat(path); err != nil {
		return "", nil, advice.Errorf("there is no memory of Claude Code for %s, which would be in %s", root, path).
			Fix("skip this step, or import a file, as in `mcp-memory import AGENTS.md`")
	}
	remarks = []string{"Read from " + path + ", which is left as it is."}
	if strings.ContainsFunc(root, func(r rune) bool { return r > unicode.MaxASCII }) {
		remarks = append(remarks, "Claude Code names that folder by ASCII letters alone, so another project may "+
			"share it. Check the keys.")
	}
	return path, remarks, nil
}

func (c *importCommand) describe(into transfer.Imported) []string {
	would := ""
	if c.DryRun {
		would = "would be "
	}
	lines := []string{fmt.Sprintf("%s: %d %sadded, %d there already, %d skipped.",
		into.Into, into.Added, would, into.Present, len(into.Skipped))}
	name := func(verb string, keys []string) {
		for _, key := range keys {
			lines = append(lines, fmt.Sprintf("  %s%s %q", would, verb, key))
		}
	}
	if c.DryRun {
		name("added", into.Keys)
	}
	name("updated", into.Updated)
	name("made a rule:", into.Rules)
	name("removed as replaced", into.Removed)
	for _, skipped := range into.Skipped {
		lines = append(lines, fmt.Sprintf("  skipped %q: %s", skipped.Key, skipped.Reason))
	}
	return lines
}

// linkAdvice says how a project reaches a task that is not this folder's.
func linkAdvice(report []transfer.Imported) (sentences []string) {
	const mostNamed = 10
	for _, into := range report {
		if into.Elsewhere != "" {
			sentences = append(sentences, fmt.Sprintf("Task %s is not this folder's. To use it in a project, "+
				"run `mcp-memory link %[1]s` in that project's folder.", into.Elsewhere))
		}
	}
	if len(sentences) > mostNamed {
		return []string{"If a project does not find its task, run `mcp-memory link TASK` in that project's folder."}
	}
	return sentences
}
