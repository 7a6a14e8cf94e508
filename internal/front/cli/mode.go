package cli

import (
	"cmp"
	"fmt"

	"mcp-memory/internal/base/config"
	"mcp-memory/internal/project/scope"
)

type modeCommand struct {
	To config.Mode `arg:"" optional:"" enum:",on,read-only,off" default:"" name:"mode" help:"on, read-only or off."`
	output
}

func (modeCommand) Help() string {
	return "With no mode, it prints the present one. Your own commands work in any.\n\n" +
		examples("mcp-memory mode off", "mcp-memory mode read-only")
}

var modeMeanings = map[config.Mode]string{
	config.On:       "Models can read and save.",
	config.ReadOnly: "Models can read, and cannot save.",
	config.Off:      "Hooks add nothing, and the tools refuse. What is stored stays.",
}

func (c *modeCommand) Run(e *env) error {
	here, err := e.memory.Resolve(e.ctx, e.caller)
	if err == nil && c.To != "" {
		err = unchanged(e.memory.SetMode(e.ctx, here, c.To))
		here.Mode = c.To
	}
	if err != nil {
		return err
	}
	return c.show(fields{"taskId": here.Task.ID, "mode": here.Mode},
		fmt.Sprintf("Memory is %s for %s. %s", here.Mode, here.TaskName(), modeMeanings[here.Mode])+
			wholeProject(here))
}

// wholeProject is a further sentence for a setting that is made from a package, and so holds beyond its task.
func wholeProject(here scope.Scope) string {
	if !here.InOwnProject() || here.Task.ID == cmp.Or(here.Project.MainTask(), here.Project.ID) {
		return ""
	}
	return fmt.Sprintf(" That goes for all of %s. For this package alone, name it with --task from outside.",
		here.Project.Folder)
}
