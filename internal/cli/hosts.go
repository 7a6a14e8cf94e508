package cli

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"mcp-memory/internal/doctor"
	"mcp-memory/internal/hook"
	"mcp-memory/internal/setup"
)

type setupCommand struct {
	Host    string `arg:"" optional:"" help:"One of ${hosts}."`
	Profile string `help:"The DSH profile. Default: the only one, else web."`
	Allow   bool   `help:"Let the host run our tools, and only ours, without asking."`
	DryRun  bool   `help:"Show the change, and do not make it."`
	Remove  bool   `help:"Take mcp-memory out again."`
	output
}

func (setupCommand) Help() string {
	return examples("mcp-memory setup", "mcp-memory setup dsh --profile web",
		"mcp-memory setup codex --allow --dry-run",
		"mcp-memory setup cursor --remove")
}

func (c *setupCommand) Run(e *env) error {
	machine, err := setup.ThisMachine(e.settings)
	if err != nil {
		return err
	}
	if c.Host == "" {
		return c.list(machine)
	}
	plan, err := machine.Plan(setup.Request{Host: c.Host, Profile: c.Profile, Remove: c.Remove, Allow: c.Allow})
	if err != nil {
		return unchanged(err)
	}
	lines := []string{"Nothing needs to change."}
	switch {
	case len(plan.Steps) == 0 && len(plan.Remarks) > 0:
		lines = []string{"Nothing needs to change in the files."}
	case len(plan.Steps) == 0:
	case c.DryRun:
		lines = nil
		for _, step := range plan.Steps {
			lines = append(lines, strings.TrimSpace("Would "+step.What+"\n"+step.Diff))
		}
	default:
		lines = nil
		for _, step := range plan.Steps {
			if err := step.Do(e.ctx); err != nil {
				return fmt.Errorf("%scannot %s: %w", strings.Join(append(lines, ""), "\n"), step.What, err)
			}
			lines = append(lines, "Done: "+step.What)
		}
		lines = append(lines, plan.Next)
	}
	if !c.Remove {
		plan.Remarks = append(plan.Remarks, pastRemarks(e)...)
	}
	data := fields{"dryRun": c.DryRun, "steps": plan.Steps, "remarks": plan.Remarks}
	return c.show(data, append(lines, plan.Remarks...)...)
}

func pastRemarks(e *env) (remarks []string) {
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
	return c.show(fields{"hosts": all}, table(rows), "Add mcp-memory to one with `mcp-memory setup HOST`.")
}

type hookCommand struct {
	Host string `default:"claude-code" help:"Whose form to answer in: ${hookHosts}."`
}

func (hookCommand) Help() string {
	return "It always exits 0, so that it never blocks a prompt.\n\n" +
		examples(`echo '{"hook_event_name": "SessionStart", "cwd": "/src/shop"}' | mcp-memory hook`)
}

func (c *hookCommand) Run(open opener) error {
	signal.Ignore(syscall.SIGPIPE)
	// The process is over in a moment, so collecting would only take time.
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(256 << 20)
	e, err := open()
	if err != nil {
		return errors.Join(err, hook.Excuse(e.ctx, c.Host, os.Stdin, os.Stdout))
	}
	return hook.Answer(e.ctx, e.memory, c.Host, os.Stdin, os.Stdout)
}

// neverBlock ends the hook with 0, also after a panic: to a host, other codes mean that
// the user's prompt must be stopped or questioned.
func neverBlock(code *int) {
	if failure := recover(); failure != nil {
		fmt.Fprintln(os.Stderr, "mcp-memory:", failure)
	}
	*code = 0
}

// isHook reports whether a command line is the hook's, even if it does not parse.
func isHook(args []string, parsed *kong.Context, err error) bool {
	if bad, ok := errors.AsType[*kong.ParseError](err); ok {
		parsed = bad.Context
	}
	if parsed == nil || parsed.Selected() == nil || err != nil && parsed.Selected().Name == "serve" {
		return slices.Contains(args, "hook")
	}
	return parsed.Selected().Name == "hook"
}
