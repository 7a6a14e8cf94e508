package setup

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"go.yaml.in/yaml/v3"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/fspath"
)

// plugins leads from the packages of the two DSH plugins to the IDs of their rows.
var plugins = map[string]string{"dsh-task-memory": "task-memory", "dsh-memory-budget": "memory"}

// A profile is what one DSH profile says about memory. DSH reports its own bad files, so
// what cannot be read here counts as empty.
type profile struct {
	name, dir string
	bundles   []string
	// rows are the plugins' rows, by ID.
	rows map[string]*row
	// bridges are the files that start our server through DSH's stock bridge.
	bridges []string
}

type row struct {
	ID       string
	Name     string
	Disabled yaml.Node
	Config   map[string]yaml.Node
	Insert   []row
	// file is the patch that inserted it, unless a bundle did.
	file string
}

func readProfiles(home string) (all []profile) {
	folders, _ := os.ReadDir(filepath.Join(home, "profiles"))
	for _, folder := range folders {
		if fspath.Exists(filepath.Join(home, "profiles", folder.Name(), "package.json")) {
			all = append(all, readProfile(home, folder.Name()))
		}
	}
	return all
}

func readProfile(home, name string) profile {
	p := profile{name: name, dir: filepath.Join(home, "profiles", name), rows: map[string]*row{}}
	var manifest struct {
		DSH struct{ Profile struct{ Bundles []string } }
	}
	c, _ := readContent(filepath.Join(p.dir, "package.json"))
	_ = json.Unmarshal([]byte(c.text), &manifest, json.MatchCaseInsensitiveNames(true))
	p.bundles = manifest.DSH.Profile.Bundles
	for pkg, id := range plugins {
		if p.has(pkg) {
			p.rows[id] = &row{ID: id, Name: pkg}
		}
	}
	// Later patches override earlier ones, as in DSH.
	for _, file := range []string{filepath.Join(p.dir, patchFile), filepath.Join(home, patchFile)} {
		var patches []row
		data, _ := os.ReadFile(file)
		_ = yaml.Unmarshal(data, &patches)
		for _, patch := range patches {
			p.apply(patch, file)
		}
	}
	return p
}

func (p *profile) apply(patch row, file string) {
	for _, r := range patch.Insert {
		r.file = file
		switch {
		case plugins[r.Name] != "":
			p.rows[r.ID] = &r
		case strings.HasSuffix(r.Name, "dsh-mcp-client") && isUs(r.Config["command"].Value, serverName) &&
			r.Disabled.Value != "true":
			p.bridges = append(p.bridges, file)
		}
	}
	if r := p.rows[patch.ID]; r != nil {
		if patch.Config != nil {
			r.Config = patch.Config
		}
		if !patch.Disabled.IsZero() {
			r.Disabled = patch.Disabled
		}
	}
}

func (p profile) has(bundle string) bool { return slices.Contains(p.bundles, bundle) }

// rivals names what else serves memory in the profile, and how to remove it. The bridge
// is a rival only beside the bundle.
func (p profile) rivals(withBundle bool) (remarks []error) {
	for _, id := range slices.Sorted(maps.Keys(p.rows)) {
		r := p.rows[id]
		fix := p.removal(r.Name)
		if r.file != "" {
			fix = fmt.Sprintf("delete the row %q from %s", id, r.file)
		}
		if r.Disabled.Value != "true" {
			const cause = "The plugin %s is active too, and writes to the same files without taking their locks"
			remarks = append(remarks, advice.Errorf(cause, r.Name).Fix("%s", fix))
		}
	}
	for _, file := range p.bridges {
		if withBundle {
			cause := advice.Errorf("The bridge config is active too, and registers the same tools")
			remarks = append(remarks, cause.Fix("delete its row from %s", file))
		}
	}
	return remarks
}

// pluginDefaults has the settings that the plugins and mcp-memory share.
var pluginDefaults = map[string]any{
	"storageRoot": "", "maxEntries": 500,
	"injectPrompt": true, "injectLimit": 8, "injectMaxChars": 2400, "injectMaxEntryChars": 400,
	"dir": "", "memoryCharLimit": 4000, "userCharLimit": 1500, "refreshOnWrite": true,
}

// pluginSettings returns the plugins' settings that are not the default. Those of the
// chosen profile win. An expression is left out, since only DSH can work it out.
func pluginSettings(chosen profile, all []profile) (settings map[string]any, promptOrder any) {
	settings = map[string]any{}
	for _, p := range append(slices.Clone(all), chosen) {
		for _, id := range slices.Sorted(maps.Keys(p.rows)) {
			for key, node := range p.rows[id].Config {
				var value any
				switch fallback, shared := pluginDefaults[key]; {
				case node.Tag == "!!js" || node.Decode(&value) != nil:
				case key == "promptOrder":
					promptOrder = value
				case shared && fmt.Sprintf("%T", value) == fmt.Sprintf("%T", fallback) && value != fallback:
					settings[key] = value
				}
			}
		}
	}
	return settings, promptOrder
}

// copySettings returns the step that adds settings to our file, where it lacks them.
func (m Machine) copySettings(settings map[string]any) ([]Step, error) {
	if len(settings) == 0 {
		return nil, nil
	}
	before, d, err := readDocument(m.settings.File())
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		if err == nil && !d.get("/"+key, new(any)) {
			err = d.set("/"+key, settings[key])
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot copy the plugins' settings into %s: %w", m.settings.File(), err)
	}
	after := content{true, before.mark, d.String()}
	return fileChange{path: m.settings.File(), before: before, after: after}.steps(), nil
}
