package hosts

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"mcp-memory/dsh"
	"mcp-memory/internal/advice"
	"mcp-memory/internal/config"
	"mcp-memory/internal/storage"
)

const (
	dshName = "dsh"
	// bundleName is the bundle's package, its row, and its folder in a profile.
	bundleName = "dsh-mcp-memory"
	patchFile  = "cordis.patch.yml"
)

var profileName = regexp.MustCompile(`^\w[\w.-]*$`)

func (m Machine) dshHome() string {
	given := cmp.Or(strings.TrimSpace(os.Getenv("DSH_HOME")), "~/.dsh")
	home, _ := config.AbsolutePath(given, "") // ThisMachine has found ~.
	return home
}

func (m Machine) planDSH(req Request) (plan Plan, err error) {
	profiles := readProfiles(m.dshHome())
	name := cmp.Or(req.Profile, "web")
	if req.Profile == "" && len(profiles) == 1 {
		name = profiles[0].name
	}
	if !profileName.MatchString(name) {
		return plan, errors.New("--profile must be the name of a DSH profile, such as web")
	}
	p := readProfile(m.dshHome(), name)
	source := filepath.Join(p.dir, bundleName)
	if installed := filepath.Join(p.dir, "node_modules", bundleName); isAnothers(source) || isAnothers(installed) {
		if req.Remove {
			return plan, nil
		}
		return plan, advice.Errorf("another plugin is named %s in %s", bundleName, p.dir).
			Fix("remove it first")
	}
	if req.Remove {
		if p.has(bundleName) {
			plan.Steps = append(plan.Steps, p.plugin("remove", bundleName))
		}
		if exists(source) {
			plan.Steps = append(plan.Steps, Step{
				What: "delete " + source, Do: func(context.Context) error { return os.RemoveAll(source) },
			})
		}
		return plan, nil
	}

	settings, order := pluginSettings(p, profiles)
	if plan.Steps, err = m.copySettings(settings); err != nil {
		return plan, err
	}
	files, err := m.bundle(cmp.Or(order, installedBundle(source).PromptOrder))
	if err != nil {
		return plan, err
	}
	if !p.has(bundleName) || !holds(source, files) || !holds(filepath.Join(p.dir, "node_modules", bundleName), files) {
		plan.Steps = append(plan.Steps, writeBundle(source, files))
		// pnpm does not look at a folder again while its version stays the same.
		if p.has(bundleName) {
			plan.Steps = append(plan.Steps, p.plugin("remove", bundleName))
		}
		// The path is relative to the profile: on Windows, DSH splits one at spaces.
		plan.Steps = append(plan.Steps, p.plugin("add", "file:"+bundleName))
	}
	plan.Next = "Restart DSH with --profile " + name + "."
	for _, other := range append(slices.DeleteFunc(profiles, func(o profile) bool { return o.name == name }), p) {
		plan.Remarks = append(plan.Remarks, sentences(other.rivals(other.name == name))...)
	}
	slices.Sort(plan.Remarks)
	plan.Remarks = slices.Compact(plan.Remarks)
	return plan, nil
}

type bundleConfig struct {
	Command     string   `yaml:"command"`
	Args        []string `yaml:"args"`
	PromptOrder any      `yaml:"promptOrder,omitempty"`
}

type bundlePatch []struct {
	Insert []bundleRow `yaml:"insert"`
}

type bundleRow struct {
	ID     string       `yaml:"id"`
	Name   string       `yaml:"name"`
	Config bundleConfig `yaml:"config"`
}

// bundle returns the bundle's files, with a row that starts this very program.
func (m Machine) bundle(promptOrder any) (map[string][]byte, error) {
	names, err := fs.Glob(dsh.Bundle, "*")
	files := map[string][]byte{}
	for _, name := range names {
		files[name], _ = dsh.Bundle.ReadFile(name) // It has just been listed.
	}
	args := []string{"serve"}
	if m.settings.Home != m.dshHome() {
		args = append(args, "--home", m.settings.Home)
	}
	if err == nil {
		row := bundleRow{bundleName, bundleName, bundleConfig{m.program, args, promptOrder}}
		files[patchFile], err = yaml.Marshal(bundlePatch{{[]bundleRow{row}}})
	}
	return files, err
}

// installedBundle returns the row that setup wrote into a folder, if it did.
func installedBundle(dir string) bundleConfig {
	data, _ := os.ReadFile(filepath.Join(dir, patchFile)) // A missing file has no row.
	var patch bundlePatch
	if yaml.Unmarshal(data, &patch) != nil || len(patch) == 0 || len(patch[0].Insert) == 0 {
		return bundleConfig{}
	}
	return patch[0].Insert[0].Config
}

// isAnothers reports whether a folder has a package that is not our bundle, which has never
// been published and has always described itself so.
func isAnothers(dir string) bool {
	manifest, err := os.ReadFile(filepath.Join(dir, "package.json"))
	return err == nil && !strings.Contains(string(manifest), "Connects DeepSeek Harness to mcp-memory")
}

func holds(dir string, files map[string][]byte) bool {
	for name, want := range files {
		if data, err := os.ReadFile(filepath.Join(dir, name)); err != nil || !slices.Equal(data, want) {
			return false
		}
	}
	return true
}

func writeBundle(dir string, files map[string][]byte) Step {
	return Step{"write the bundle to " + dir, string(files[patchFile]), func(context.Context) (err error) {
		for _, name := range slices.Sorted(maps.Keys(files)) {
			err = errors.Join(err, storage.WriteFile(filepath.Join(dir, name), files[name]))
		}
		return err
	}}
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
	for _, p := range readProfiles(m.dshHome()) {
		status := Status{Name: "dsh --profile " + p.name, State: Found}
		if p.has(bundleName) {
			status.Program = installedBundle(filepath.Join(p.dir, "node_modules", bundleName)).Command
		}
		if p.has(bundleName) || len(p.bridges) > 0 {
			status.State = Wired
		}
		status.Warnings = p.rivals(p.has(bundleName))
		all = append(all, status)
	}
	if all == nil {
		all = []Status{{Name: dshName, State: Missing}}
		if _, err := exec.LookPath(dshName); err == nil {
			all[0].State = Found
		}
	}
	return all
}
