package setup

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/hosts/host"
	"mcp-memory/internal/project/git"
)

// A State says how far a host is set up.
type State string

// The states of a host.
const (
	Missing State = "not found"
	Found   State = "found"
	Wired   State = "set up"
)

// A Status describes one host.
type Status struct {
	Name  string `json:"host"`
	State State  `json:"state"`
	// Program is what the host starts, if it is set up.
	Program  string  `json:"program,omitempty"`
	Warnings []error `json:"warnings"`
	// host and profile are those of a Request for it.
	host, profile string
}

func sentences(warnings []error) []string { return text.Each(warnings, error.Error) }

// Survey describes every host.
func (m Machine) Survey() []Status {
	all := m.surveyDSH()
	for _, h := range host.All {
		all = append(all, m.status(h))
	}
	if m.copyIsDue() {
		for i, status := range all {
			if status.Program == m.program {
				cause := advice.Errorf("it starts a copy of another version of this program")
				all[i].Warnings = append(all[i].Warnings, cause.Fix("run `mcp-memory setup --all`"))
			}
		}
	}
	return all
}

// isFound reports whether a host is on this machine.
func (m Machine) isFound(h host.Host) bool {
	if _, err := exec.LookPath(h.Program); err == nil || fspath.Exists(h.Server.File()) {
		return true
	}
	dir := h.Dir()
	inside, err := os.ReadDir(dir)
	if len(inside) != 1 {
		return err == nil
	}
	// The folder may be there only because another host keeps something in it.
	only := filepath.Join(dir, inside[0].Name())
	return !slices.ContainsFunc(host.All, func(other host.Host) bool {
		return other.Name != h.Name &&
			(other.Dir() == only || other.HasHooks() && filepath.Dir(other.Hooks.File()) == only)
	})
}

func (m Machine) hasPlugin(h host.Host) bool {
	return h.Plugin.IsInstalled != nil && h.Plugin.IsInstalled()
}

func (m Machine) status(h host.Host) Status {
	status, server := Status{Name: h.Name, State: Missing, host: h.Name}, m.serverFile(h.Server)
	if m.isFound(h) {
		status.State = Found
	}
	switch argv, err := server.command(); {
	case err != nil:
		status.Warnings = []error{advice.Errorf("cannot read %s (%v)", server.path, err).Fix("mend it")}
	case argv != nil:
		status.State, status.Program = Wired, argv[0]
		if plan, _ := m.planFiles(h, Request{}); len(plan.Steps) > 0 {
			status.Warnings = outdated(h.Name)
		}
		status.Warnings = slices.Concat(status.Warnings,
			m.disabled(h), m.otherHome(h), m.untrusted(h), m.deadHooks(h), m.ownMemory(h))
	case m.hasPlugin(h):
		status.State, status.Warnings = Wired, slices.Concat(m.deadHooks(h), m.ownMemory(h))
	}
	return status
}

// disabled warns of our entry in a list of servers, if the host has been told not to start it.
func (m Machine) disabled(h host.Host) []error {
	entry := cmp.Or(h.Server.List, "mcp_servers") + "." + serverName
	for name, off := range map[string]bool{entry + ".enabled": false, entry + ".disabled": true} {
		if (host.Switch{File: h.Server.File, Name: name, Off: off}).IsOff() {
			cause := advice.Errorf("%s turns our server off", h.Server.File())
			return []error{cause.Fix("remove %s", name)}
		}
	}
	return nil
}

// deadHooks warns of hooks that the host does not run, as its settings or its use of our server show.
func (m Machine) deadHooks(h host.Host) []error {
	if !h.HasHooks() {
		return nil
	}
	path, off := h.Hooks.File(), h.Hooks.Switch
	if _, _, err := readDocument(path); err != nil && h.Hooks.Plugin == "" {
		return []error{advice.Errorf("cannot read %s (%v)", path, err).Fix("mend it")}
	}
	if off.IsOff() {
		return []error{advice.Errorf("%s turns all hooks off", off.File()).Fix("remove %s", off.Name)}
	}
	runs, since := host.RunsIn(m.settings.StateDir()), "never run"
	started, ran := runs.Last(h.Name+host.Starts), runs.Last(h.Name)
	if !ran.IsZero() {
		// A host starts our server before a session's first hook, so only a long gap tells.
		ran, since = ran.AddDate(0, 0, 7), "not run since "+text.Day(ran.UnixMilli())
	}
	if setUp, err := os.Stat(path); !started.After(ran) || err == nil && setUp.ModTime().After(started) {
		return nil
	}
	cause := advice.Errorf("it has started our server, but its hooks have %s, so the agent gets no block and no hold",
		since)
	return []error{cause.Fix("send it a prompt and look again. If this stays, its hooks are turned off or not "+
		"trusted, or it is a newer release than this program knows: upgrade mcp-memory, and run `mcp-memory setup %s`",
		h.Name)}
}

func outdated(name string) []error {
	cause := advice.Errorf("its set-up is from an earlier version, or starts another program or home folder")
	return []error{cause.Fix("run `mcp-memory setup %s` to upgrade it", name)}
}

// ownMemory tells of a memory that the host keeps beside ours. Turning it off is the user's decision.
func (m Machine) ownMemory(h host.Host) []error {
	folder, _ := fspath.Absolute(cmp.Or(m.settings.Cwd, "."), "") // Without one, only the user's settings count.
	if own := h.OwnMemory; own.IsOn != nil && own.IsOn(git.Locate(folder)) {
		cause := advice.Errorf("The host's own memory is on beside ours. It %s, and what the model saves there "+
			"reaches no other host and is not corrected when ours is", own.Cost)
		return []error{cause.Fix("both work as they are; to turn it off, %s", own.TurnOff)}
	}
	return nil
}
