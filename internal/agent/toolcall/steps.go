package toolcall

import (
	"path/filepath"
	"strings"

	"mcp-memory/internal/match/avoid"
)

// Steps returns the call as patterns see it. A function gives each file's path from the top of the project.
func (c Call) Steps(inProject func(path string) (name string, inside bool)) (steps avoid.Call) {
	file := func(path string) (f avoid.File) {
		if path = c.Absolute(path); filepath.IsAbs(path) {
			f.Absolute = path
		}
		// Windows has no /dev/null, and its shells discard output under these names.
		isNowhere := strings.EqualFold(filepath.Base(path), "nul") || filepath.Base(path) == "$null"
		if name, inside := inProject(path); inside && !isNowhere {
			f.InProject = name
		}
		return f
	}
	if c.Edits {
		steps = avoid.Call{{}}
		for _, path := range c.Files {
			f := file(path)
			f.Change = func() (string, string) { return c.Change(path) }
			steps[0].Edits = append(steps[0].Edits, f)
		}
	}
	for _, command := range c.Commands() {
		step := avoid.Step{Command: command, Line: c.Line}
		for _, path := range command.Writes {
			// A path such as $TMPDIR/x may be anywhere.
			if !strings.HasPrefix(path, "$") && !strings.HasPrefix(path, "%") {
				step.Edits = append(step.Edits, file(path))
			}
		}
		steps = append(steps, step)
	}
	return steps
}
