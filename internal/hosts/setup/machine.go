package setup

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/hosts/host"
)

// A Machine is this user's hosts, and the way in which they can start this program.
type Machine struct {
	settings *config.Settings
	// program is what hosts start. If the running program is in a cache, that is a copy, and cached is its original.
	program, cached string
	home            string
	windows         bool
}

// ThisMachine returns the machine of the running program.
func ThisMachine(settings *config.Settings) (Machine, error) {
	program, programErr := os.Executable()
	home, homeErr := os.UserHomeDir()
	_, configErr := os.UserConfigDir()
	m := Machine{settings: settings, program: program, home: home, windows: runtime.GOOS == "windows"}
	link, linkErr := exec.LookPath(serverName)
	switch {
	case isInCache(program, home):
		m.program, m.cached = m.lastingCopy(), program
	case linkErr == nil && filepath.IsAbs(link) && fspath.IsSame(link, program):
		// A package manager's link on the PATH outlives an upgrade, and its target does not.
		m.program = link
	}
	return m, errors.Join(programErr, homeErr, configErr)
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
func (m Machine) otherHome(h host.Host) []error {
	argv, _ := m.serverFile(h.Server).command() // A file that cannot be read is reported elsewhere.
	for i, word := range argv {
		home, given := strings.CutPrefix(word, "--home=")
		if word == "--home" && i+1 < len(argv) {
			home, given = argv[i+1], true
		}
		path, _ := fspath.Absolute(home, "") // A path that cannot be resolved counts as another home.
		if given && path != m.settings.Home && !slices.Contains(m.command(), "--home") {
			cause := advice.Errorf("the host keeps its memory in %s and this command in %s", home, m.settings.Home)
			const fix = "pass that --home to commands, or run `mcp-memory setup %s --remove` and set it up again"
			return []error{cause.Fix(fix, h.Name)}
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
	// Allow lets the host run our tools without asking.
	Allow bool
	// isForAll makes a removal delete the backups too, which it otherwise keeps for a file that has changed.
	isForAll bool
}

// A Plan is what it takes to carry out a Request. It has no steps if that is done.
type Plan struct {
	Steps []Step `json:"steps"`
	// Next says what the user must do after the steps.
	Next    string   `json:"-"`
	Remarks []string `json:"remarks"`
}

// A Step is one change.
type Step struct {
	What string                      `json:"what"`
	Diff string                      `json:"diff,omitempty"`
	Do   func(context.Context) error `json:"-"`
}

// Names returns the names that a Request may have.
func Names() []string { return append([]string{dshName}, host.Names(host.All)...) }

// Plan works out a request, and changes nothing.
func (m Machine) Plan(req Request) (Plan, error) {
	plan, err := m.planHost(req)
	if err != nil || req.Remove {
		return plan, err
	}
	program := m.planProgram()
	plan.Steps, plan.Remarks = append(program.Steps, plan.Steps...), append(plan.Remarks, program.Remarks...)
	return plan, nil
}

func (m Machine) planHost(req Request) (plan Plan, err error) {
	switch h, known := host.Named(req.Host); {
	case req.Host == dshName:
		plan, err = m.planDSH(req)
	case !known:
		return plan, advice.Errorf("unknown host %q", req.Host).Fix("the hosts are %s", strings.Join(Names(), ", "))
	case req.Profile != "":
		return plan, errors.New("--profile is only for dsh")
	default:
		plan, err = m.planFiles(h, req)
	}
	if req.Remove {
		plan.Next = "Restart the host. What is remembered stays where it is."
	}
	return plan, err
}

func (m Machine) planFiles(h host.Host, req Request) (plan Plan, err error) {
	plan.Next = h.Next
	files := m.files(h)
	if !req.Remove {
		warnings := slices.Concat(m.otherHome(h), m.untrusted(h), m.ownMemory(h))
		plan.Remarks = append(sentences(warnings), approval(h, files, req)...)
	} else if usual := h.Server; usual.Usual != nil && usual.Usual() != files[0].path {
		usual.File = usual.Usual
		files = append(files, m.files(host.Host{Dir: h.Dir, Server: usual})...)
	}
	if req.Remove && m.hasPlugin(h) {
		plan.Remarks = []string{"The host also has our plugin, which only it can take out: " + h.Plugin.Removal + "."}
	}
	for _, file := range files {
		steps, fileErr := file.plan(req)
		plan.Steps = append(plan.Steps, steps...)
		err = errors.Join(err, fileErr)
	}
	return plan, err
}

// approval says what is left to do before a host runs our tools without asking.
func approval(h host.Host, files []configFile, req Request) []string {
	switch {
	case h.Allow.At == "":
		return []string{"The host asks before it runs a memory tool, and setup cannot change that. " +
			"Choose to always allow it there."}
	case !req.Allow && slices.ContainsFunc(files, configFile.lacksGrant):
		return []string{fmt.Sprintf("Nothing was granted: the host may ask before each memory tool, or refuse it "+
			"in a headless run. To allow those tools alone, run `mcp-memory setup %s --allow`.", h.Name)}
	}
	return nil
}

// unseenSettings names the settings of this run that a host would not get.
func (m Machine) unseenSettings() (remarks []string) {
	for _, o := range m.settings.Origins() {
		if o.Flag != "home" && (o.Source == config.FromFlag || o.Source == config.FromEnvironment) {
			remarks = append(remarks, fmt.Sprintf("The host will not see this %s's %s. Put %q in %s.",
				o.Source, o.Flag, config.FileKey(o.Flag), m.settings.File()))
		}
	}
	return remarks
}
