package cli

import (
	"errors"
	"fmt"
	"strings"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/hosts/doctor"
	"mcp-memory/internal/hosts/setup"
)

type setupCommand struct {
	Host    string `arg:"" optional:"" help:"One of ${hosts}."`
	All     bool   `help:"Every host that is on this machine."`
	Profile string `placeholder:"NAME" help:"The DSH profile. Default: the only one, else web; to remove, all."`
	Allow   bool   `help:"Let the host run our tools, and only ours, without asking."`
	DryRun  bool   `help:"Show the change, and do not make it."`
	Remove  bool   `help:"Take mcp-memory out again."`
	output
}

func (setupCommand) Help() string {
	return examples("mcp-memory setup", "mcp-memory setup --all --allow", "mcp-memory setup dsh --profile web",
		"mcp-memory setup codex --allow --dry-run", "mcp-memory setup --all --remove")
}

func (c *setupCommand) Run(e *env) error {
	machine, err := setup.ThisMachine(e.settings)
	req := setup.Request{Host: c.Host, Profile: c.Profile, Remove: c.Remove, Allow: c.Allow}
	switch {
	case err != nil:
		return err
	case c.All && c.Host != "":
		return advice.New("--all and a host's name do not go together", "leave out one of them")
	case c.All:
		return c.setUpAll(e, machine, req)
	case c.Host == "":
		return c.list(machine)
	}
	plan, err := machine.Plan(req)
	if err != nil {
		return unchanged(err)
	}
	lines, err := c.carryOut(e, plan)
	if err != nil {
		return fmt.Errorf("%s%w", strings.Join(append(lines, ""), "\n"), err)
	}
	plan.Remarks = append(plan.Remarks, c.pastRemarks(e)...)
	data := fields{"dryRun": c.DryRun, "steps": plan.Steps, "remarks": plan.Remarks}
	return c.show(data, append(lines, plan.Remarks...)...)
}

// setUpAll goes on after a host that fails, and reports it at the end.
func (c *setupCommand) setUpAll(e *env, machine setup.Machine, req setup.Request) error {
	parts, err := machine.PlanAll(req)
	if err != nil {
		return unchanged(err)
	}
	var lines []string
	var failures []error
	for i, part := range parts {
		// The hosts must not be left to start a program that is not there.
		if part.Name == setup.ProgramPart && failures != nil {
			lines = append(lines, part.Name, "  Its copy stays until every host is done.")
			break
		}
		var done []string
		if err = part.Err; err == nil {
			done, err = c.carryOut(e, part.Plan)
		}
		if err == nil {
			done = append(done, part.Remarks...)
		} else {
			failures = append(failures, fmt.Errorf("%s: %w", part.Name, err))
			done, parts[i].Failure = append(done, "Failed: see below."), err.Error()
		}
		lines = append(lines, part.Name, indented("  ", strings.Join(done, "\n")))
		if part.Name == setup.ProgramPart && failures != nil {
			break
		}
	}
	remarks := c.pastRemarks(e)
	if c.Remove && e.memory.Sync.IsOn() {
		remarks = append(remarks, "Sync is still on. To end that too, run `mcp-memory sync --remove`.")
	}
	if len(parts) == 0 {
		lines = []string{"Nothing needs to change."}
	}
	shown := c.show(fields{"dryRun": c.DryRun, "parts": parts, "remarks": remarks}, append(lines, remarks...)...)
	return errors.Join(append(failures, shown)...)
}

// carryOut takes a plan's steps, unless this is a dry run. It says what it has done, also if a later step fails.
func (c *setupCommand) carryOut(e *env, plan setup.Plan) (lines []string, _ error) {
	switch {
	case len(plan.Steps) == 0 && len(plan.Remarks) > 0:
		return []string{"Nothing needs to change in the files."}, nil
	case len(plan.Steps) == 0:
		return []string{"Nothing needs to change."}, nil
	}
	for _, step := range plan.Steps {
		if c.DryRun {
			lines = append(lines, strings.TrimSpace("Would "+step.What+"\n"+step.Diff))
			continue
		}
		if err := step.Do(e.ctx); err != nil {
			return lines, fmt.Errorf("cannot %s: %w", step.What, err)
		}
		lines = append(lines, "Done: "+step.What)
	}
	if !c.DryRun && plan.Next != "" {
		lines = append(lines, plan.Next)
	}
	return lines, nil
}

// pastRemarks tells a new user of the past sessions that there are to learn from.
func (c *setupCommand) pastRemarks(e *env) (remarks []string) {
	if c.Remove {
		return nil
	}
	for _, found := range doctor.CheckPast(e.ctx, e.memory, e.caller) {
		remarks = append(remarks, strings.ToUpper(found.Text[:1])+found.Text[1:]+".")
	}
	return remarks
}

func (c *setupCommand) list(machine setup.Machine) error {
	all := machine.Survey()
	rows := [][]string{{"HOST", "STATE"}}
	for _, status := range all {
		rows = append(rows, []string{status.Name, string(status.State)})
	}
	return c.show(fields{"hosts": all}, table(rows),
		"Add mcp-memory to one with `mcp-memory setup HOST`, or to all that are found with `mcp-memory setup --all`.")
}
