package cli

import (
	"errors"
	"slices"

	"mcp-memory/internal/base/config"
	"mcp-memory/internal/hosts/doctor"
)

type doctorCommand struct {
	All bool `help:"Show the settings that have their defaults too."`
	output
}

func (c *doctorCommand) Run(open opener) error {
	var settings []config.Origin
	var findings []doctor.Finding
	var below []string
	if e, err := open(); err != nil {
		findings = []doctor.Finding{doctor.BadSettings(err)}
	} else {
		settings, findings = e.settings.Origins(), doctor.Examine(e.ctx, e.memory, e.caller)
		below = c.describe(settings, e.settings.File())
	}
	var rows [][]string
	for _, f := range findings {
		rows = append(rows, []string{string(f.Level), f.Subject, f.Text})
		if f.Fix != "" {
			rows = append(rows, []string{"", "", "Fix: " + f.Fix})
		}
	}
	faulty := findings[0].Level == doctor.Fault
	data := fields{"ok": !faulty, "settings": settings, "findings": findings}
	if err := c.show(data, slices.Insert(below, 0, table(rows))...); err != nil || !faulty {
		return err
	}
	return errors.New("there are faults; each is listed with its fix")
}

func (c *doctorCommand) describe(settings []config.Origin, file string) []string {
	rows := [][]string{{"SETTING", "FROM", "VALUE"}}
	for _, o := range settings {
		if c.All || o.Source != config.FromDefault {
			rows = append(rows, []string{o.Flag, string(o.Source), o.Value})
		}
	}
	lines := []string{""}
	if len(rows) > 1 {
		lines = append(lines, table(rows))
	}
	lines = append(lines, "The settings file is "+file)
	if !c.All {
		lines = append(lines, "`mcp-memory doctor --all` shows the defaults too.")
	}
	return lines
}
