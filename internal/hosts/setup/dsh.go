package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"mcp-memory/dsh"
	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/base/lazy"
	"mcp-memory/internal/hosts/host"
)

const (
	dshName = host.DSH
	// bundleName is the bundle's package, its row, and its folder in a profile.
	bundleName = "dsh-mcp-memory"
	patchFile  = "cordis.patch.yml"
)

var profileName = lazy.Regexp(`^\w[\w.-]*$`)

func (m Machine) planDSH(req Request) (plan Plan, err error) {
	profiles := readProfiles(host.DSHHome())
	if req.Remove && req.Profile == "" && len(profiles) > 0 {
		for _, p := range profiles {
			removal := p.planRemoval()
			plan.Steps, plan.Remarks = append(plan.Steps, removal.Steps...), append(plan.Remarks, removal.Remarks...)
		}
		return plan, nil
	}
	name := cmp.Or(req.Profile, "web")
	if req.Profile == "" && len(profiles) == 1 {
		name = profiles[0].name
	}
	if !profileName().MatchString(name) {
		return plan, errors.New("--profile must be the name of a DSH profile, such as web")
	}
	p := readProfile(host.DSHHome(), name)
	switch packaged := p.packaged(); {
	case req.Remove:
		return p.planRemoval(), nil
	case packaged != "":
		plan.Remarks = []string{"The profile has the package " + packaged + ", which brings its own program."}
		return plan, nil
	case p.hasNamesake():
		return plan, advice.Errorf("another plugin is named %s in %s", bundleName, p.dir).Fix("remove it first")
	}
	plan, err = m.planBundle(p, profiles)
	if len(profiles) > 0 && !fspath.Exists(p.dir) {
		plan.Remarks = append(plan.Remarks, "DSH has no profile "+name+" yet, so this makes one. "+
			"`mcp-memory setup` lists those that it has.")
	}
	for _, other := range append(slices.DeleteFunc(profiles, func(o profile) bool { return o.name == name }), p) {
		plan.Remarks = append(plan.Remarks, sentences(other.rivals(other.name == name))...)
	}
	slices.Sort(plan.Remarks)
	plan.Remarks = slices.Compact(plan.Remarks)
	return plan, err
}

// source is where setup writes the bundle, and installed where DSH copies it to.
func (p profile) source() string    { return filepath.Join(p.dir, bundleName) }
func (p profile) installed() string { return filepath.Join(p.dir, "node_modules", bundleName) }

// hasNamesake reports whether another plugin has our bundle's name.
func (p profile) hasNamesake() bool { return isAnothers(p.source()) || isAnothers(p.installed()) }

// packaged returns the name of our bundle if the profile has it from a release, with its own program.
func (p profile) packaged() string {
	for _, name := range p.bundles {
		dir := filepath.Join(p.dir, "node_modules", name)
		if isOurs(dir) && fspath.Exists(filepath.Join(dir, dsh.Programs)) {
			return name
		}
	}
	return ""
}

// isApps tells the profile of DSH's desktop app, which the dsh command refuses to change.
func (p profile) isApps() bool { return p.name == "desktop" }

// removal says how the user removes a plugin.
func (p profile) removal(name string) string {
	if p.isApps() {
		return fmt.Sprintf("remove %s under Plugins in the desktop app", name)
	}
	return fmt.Sprintf("run `dsh plugin --profile %s remove %s`", p.name, name)
}

func (p profile) planRemoval() (plan Plan) {
	if p.hasNamesake() {
		return plan
	}
	for _, name := range slices.Compact([]string{p.packaged(), bundleName}) {
		switch {
		case p.has(name) && p.isApps():
			return Plan{Remarks: []string{"First " + p.removal(name) + ", and then run this again."}}
		case p.has(name):
			plan.Steps = append(plan.Steps, p.plugin("remove", name))
		}
	}
	if fspath.Exists(p.source()) {
		plan.Steps = append(plan.Steps, Step{
			What: "delete " + p.source(), Do: func(context.Context) error { return os.RemoveAll(p.source()) },
		})
	}
	return plan
}

func (m Machine) planBundle(p profile, all []profile) (plan Plan, err error) {
	settings, order := pluginSettings(p, all)
	if plan.Steps, err = m.copySettings(settings); err != nil {
		return plan, err
	}
	plan.Next = "Restart DSH with --profile " + p.name + "."
	if p.isApps() {
		plan.Next = "Restart the desktop app when the plugin is added."
	}
	files, err := m.bundle(cmp.Or(order, installedBundle(p.source()).PromptOrder))
	if err != nil || p.has(bundleName) && holds(p.source(), files) && holds(p.installed(), files) {
		return plan, err
	}
	if !holds(p.source(), files) {
		plan.Steps = append(plan.Steps, writeBundle(p.source(), files))
	}
	if p.isApps() {
		const byHand = "Only the desktop app can install it. There, open Plugins, %schoose Add plugin, and give %s"
		first := ""
		if p.has(bundleName) {
			first = "remove " + bundleName + ", "
		}
		plan.Remarks = []string{fmt.Sprintf(byHand, first, p.source())}
		return plan, nil
	}
	// pnpm does not look at a folder again while its version stays the same.
	if p.has(bundleName) {
		plan.Steps = append(plan.Steps, p.plugin("remove", bundleName))
	}
	// The path is relative to the profile: on Windows, DSH splits one at spaces.
	plan.Steps = append(plan.Steps, p.plugin("add", "file:"+bundleName))
	return plan, nil
}

// plugin returns the step that runs DSH's own installer.
func (p profile) plugin(verb, what string) Step {
	args := []string{"plugin", "--profile", p.name, verb, what}
	return Step{What: "run `dsh " + strings.Join(args, " ") + "`", Do: func(ctx context.Context) error {
		output, err := exec.CommandContext(ctx, dshName, args...).CombinedOutput()
		if errors.Is(err, exec.ErrNotFound) {
			return advice.New("dsh is not on the PATH", "run that command yourself, in the way that you start DSH")
		}
		if err != nil {
			return fmt.Errorf("%w\n%s", err, output)
		}
		return nil
	}}
}

func (m Machine) surveyDSH() (all []Status) {
	for _, p := range readProfiles(host.DSHHome()) {
		status := Status{Name: "dsh --profile " + p.name, State: Found, host: dshName, profile: p.name}
		packaged := p.packaged()
		hasBundle := p.has(bundleName) || packaged != ""
		status.Warnings = p.rivals(hasBundle)
		if p.has(bundleName) && packaged == "" {
			row := installedBundle(p.installed())
			status.Program = row.Command
			if files, _ := m.bundle(row.PromptOrder); !holds(p.installed(), files) {
				status.Warnings = append(status.Warnings, outdated(status.Name)...)
			}
		}
		if hasBundle || len(p.bridges) > 0 {
			status.State = Wired
		}
		all = append(all, status)
	}
	if all == nil {
		all = []Status{{Name: dshName, State: Missing, host: dshName}}
		if _, err := exec.LookPath(dshName); err == nil {
			all[0].State = Found
		}
	}
	return all
}
