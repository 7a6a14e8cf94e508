package setup

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"mcp-memory/dsh"
	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/hosts/host"
	"mcp-memory/internal/storage"
)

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
func (m Machine) bundle(promptOrder any) (files map[string][]byte, err error) {
	files = map[string][]byte{}
	embedded, _ := dsh.Bundle.ReadDir(".") // Embedded files can always be read.
	for _, file := range embedded {
		files[file.Name()], _ = dsh.Bundle.ReadFile(file.Name())
	}
	args := []string{"serve"}
	if m.settings.Home != host.DSHHome() {
		args = append(args, "--home", m.settings.Home)
	}
	row := bundleRow{bundleName, bundleName, bundleConfig{m.program, args, promptOrder}}
	files[patchFile], err = yaml.Marshal(bundlePatch{{[]bundleRow{row}}})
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

// isOurs reports whether a folder has our bundle, which under any name has always described itself so.
func isOurs(dir string) bool {
	manifest, _ := os.ReadFile(filepath.Join(dir, "package.json"))
	return strings.Contains(string(manifest), "Connects DeepSeek Harness to mcp-memory")
}

// isAnothers reports whether a folder has a package that is not our bundle.
func isAnothers(dir string) bool {
	return fspath.Exists(filepath.Join(dir, "package.json")) && !isOurs(dir)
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
