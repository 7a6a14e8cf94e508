package cli

import (
	"errors"
	"slices"

	"mcp-memory/internal/config"
	"mcp-memory/internal/doctor"
)

type doctorCommand struct{ output }

func (c *doctorCommand) Run(open opener) error {
	var settings []config.Origin
	var findings []doctor.Finding
	var lines []string
	if e, err := open(); err != nil {
		findings = []doctor.Finding{doctor.BadSettings(err)}
	} else {
		settings, findings = e.settings.Origins(), doctor.Examine(e.ctx, e.memory, e.caller)
		rows := [][]string{{"SETTING", "FROM", "VALUE"}}
		for _, o := range settings {
			rows = append(rows, []string{o.Flag, string(o.Source), o.Value})
		}
		lines = []string{table(rows), "The settings file is " + e.settings.File(), ""}
	}
	var rows [][]string
	for _, f := range findings {
		rows = append(rows, []string{string(f.Level), f.Subject, f.Text})
		if f.Fix != "" {
			rows = append(rows, []string{"", "", "Fix: " + f.Fix})
		}
	}
	faulty := slices.ContainsFunc(findings, func(f doctor.Finding) bool { return f.Level == doctor.Fault })
	data := fields{"ok": !faulty, "settings": settings, "findings": findings}
	if err := c.show(data, append(lines, table(rows))...); err != nil || !faulty {
		return err
	}
	return errors.New("there are faults; each is listed with its fix")
}
