package hosts

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"mcp-memory/internal/advice"
	"mcp-memory/internal/config"
)

// A Machine is this user's hosts, and the way in which they can start this program.
type Machine struct {
	settings        *config.Settings
	program         string
	home, configDir string
}

// ThisMachine returns the machine of the running program.
func ThisMachine(settings *config.Settings) (Machine, error) {
	program, programErr := os.Executable()
	home, homeErr := os.UserHomeDir()
	configDir, configErr := os.UserConfigDir()
	// A package manager's link on the PATH outlives an upgrade, and its target does not.
	if link, err := exec.LookPath(serverName); err == nil && filepath.IsAbs(link) && sameFile(link, program) {
		program = link
	}
	return Machine{settings, program, home, configDir}, errors.Join(programErr, homeErr, configErr)
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, _ := os.Stat(b) // Nil is the same as no file.
	return err == nil && os.SameFile(first, second)
}

// command returns the program with arguments. Hosts filter the environment, so a home
// folder that is not the usual one goes along as a flag.
func (m Machine) command(args ...string) []string {
	argv := append([]string{m.program}, args...)
	if m.settings.Home != filepath.Join(m.home, ".dsh") {
		argv = append(argv, "--home", m.settings.Home)
	}
	return argv
}

// otherHome warns of a host that has a --home where we would give none. Setup leaves that
// flag, since taking it away would hide the memory that is there.
func (m Machine) otherHome(h host) []Warning {
	argv, _ := h.files[0].command() // A file that cannot be read is reported elsewhere.
	for i, word := range argv {
		home, given := strings.CutPrefix(word, "--home=")
		if word == "--home" && i+1 < len(argv) {
			home, given = argv[i+1], true
		}
		if path, _ := config.AbsolutePath(home, ""); given && path != m.settings.Home && !slices.Contains(m.command(), "--home") {
			return []Warning{{advice.Errorf("the host keeps its memory in %s and this command in %s", home, m.settings.Home).
				Fix("pass that --home to commands, or run `mcp-memory setup %s --remove` and set it up again", h.name)}}
		}
	}
	return nil
}

// A Request asks for a host to be set up.
type Request struct {
	Host string
	// Profile is for DSH alone.
	Profile string
	Remove  bool
}

// A Plan is what it takes to carry out a Request. It has no steps if that is done.
type Plan struct {
	Steps []Step
	// Next says what the user must do after the steps.
	Next    string
	Remarks []string
}

// A Step is one change.
type Step struct {
	What string                      `json:"what"`
	Diff string                      `json:"diff,omitempty"`
	Do   func(context.Context) error `json:"-"`
}

// Plan works out a request, and changes nothing.
func (m Machine) Plan(req Request) (plan Plan, err error) {
	hosts := m.hosts()
	at := slices.IndexFunc(hosts, func(h host) bool { return h.name == req.Host })
	switch {
	case req.Host == dshName:
		plan, err = m.planDSH(req)
	case at < 0:
		names := []string{dshName}
		for _, h := range hosts {
			names = append(names, h.name)
		}
		return plan, advice.Errorf("unknown host %q", req.Host).Fix("the hosts are %s", strings.Join(names, ", "))
	case req.Profile != "":
		return plan, errors.New("--profile is only for dsh")
	default:
		plan.Next = hosts[at].next
		if !req.Remove {
			plan.Remarks = sentences(m.otherHome(hosts[at]))
		}
		for _, file := range hosts[at].files {
			steps, fileErr := file.plan(req.Remove)
			plan.Steps, err = append(plan.Steps, steps...), errors.Join(err, fileErr)
		}
	}
	if req.Remove {
		plan.Next = "Restart the host. What is remembered stays where it is."
		return plan, err
	}
	if strings.Contains(m.program, string(filepath.Separator)+"go-build") {
		return plan, advice.New("this is a temporary program from `go run`", "use `go install ./cmd/mcp-memory`, and run that")
	}
	for _, o := range m.settings.Origins()[1:] {
		if o.Source == config.FromFlag || o.Source == config.FromEnvironment {
			plan.Remarks = append(plan.Remarks, fmt.Sprintf("The host will not see this %s's %s. Put %q in %s.", o.Source, o.Flag, config.FileKey(o.Flag), m.settings.File()))
		}
	}
	return plan, err
}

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
	Program  string    `json:"program,omitempty"`
	Warnings []Warning `json:"warnings"`
}

// A Warning is a sentence in JSON.
type Warning struct{ *advice.Error }

// MarshalText implements encoding.TextMarshaler.
func (w Warning) MarshalText() ([]byte, error) { return []byte(w.Error.Error()), nil }

func sentences(warnings []Warning) (all []string) {
	for _, w := range warnings {
		all = append(all, w.Error.Error())
	}
	return all
}

// Survey describes every host.
func (m Machine) Survey() []Status {
	all := m.surveyDSH()
	for _, h := range m.hosts() {
		status := Status{Name: h.name, State: Missing}
		if exists(h.dir) || exists(h.files[0].path) {
			status.State = Found
		}
		switch argv, err := h.files[0].command(); {
		case err != nil:
			status.Warnings = []Warning{{advice.Errorf("cannot read %s (%v)", h.files[0].path, err).Fix("mend it")}}
		case argv != nil:
			status.State, status.Program, status.Warnings = Wired, argv[0], m.otherHome(h)
			if plan, _ := m.Plan(Request{Host: h.name}); len(plan.Steps) > 0 {
				status.Warnings = []Warning{{advice.Errorf("its hooks are missing, or it starts another program or home folder").
					Fix("run `mcp-memory setup %s`", h.name)}}
			}
		}
		all = append(all, status)
	}
	return all
}
