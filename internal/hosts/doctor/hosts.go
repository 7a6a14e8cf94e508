package doctor

import (
	"fmt"
	"os/exec"
	"strings"

	"mcp-memory/internal/base/config"
	"mcp-memory/internal/hosts/host"
	"mcp-memory/internal/hosts/setup"
)

func checkHosts(settings *config.Settings) (found []Finding) {
	machine, err := setup.ThisMachine(settings)
	if err != nil {
		return []Finding{{Warning, "hosts", err.Error(), "set HOME"}}
	}
	wired := false
	for _, status := range machine.Survey() {
		if status.State == setup.Wired {
			wired = true
			if _, err := exec.LookPath(status.Program); status.Program != "" && err != nil {
				found = append(found, Finding{
					Fault, "hosts", status.Name + " starts " + status.Program + ", which is gone",
					"run `mcp-memory setup " + status.Name + "`",
				})
				continue
			}
			found = append(found, Finding{OK, "hosts", status.Name + " is set up" + lastRun(settings, status.Name), ""})
		}
		for _, warning := range status.Warnings {
			found = append(found, problem(Warning, "hosts", fmt.Errorf("%s: %w", status.Name, warning), ""))
		}
	}
	if !wired {
		found = append(found, Finding{Warning, "hosts", "no host is set up", "run `mcp-memory setup` to list them"})
	}
	return found
}

func lastRun(settings *config.Settings, name string) string {
	name, _, _ = strings.Cut(name, " ") // The name of a DSH host is followed by its profile.
	h, _ := host.Named(name)
	switch at := host.RunsIn(settings.StateDir()).Last(name); {
	case !h.HasHooks() && name != host.DSH:
		return ""
	case at.IsZero():
		return ", but its hook has not run yet"
	default:
		return ", and its hook last ran on " + at.Format("2006-01-02 at 15:04")
	}
}
