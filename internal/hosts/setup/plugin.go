package setup

import (
	"errors"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"mcp-memory/internal/base/lazy"
	"mcp-memory/internal/hosts/host"
)

// pluginFormat is a file that is all ours, and is known by its first line.
type pluginFormat struct {
	source string
	argv   []string
}

var errAnothersPlugin = errors.New("another plugin has that name")

func (f pluginFormat) isOurs(text string) bool {
	first, _, _ := strings.Cut(f.source, "\n")
	return strings.HasPrefix(text, first)
}

func (f pluginFormat) add(text string) (string, error) {
	if text != "" && !f.isOurs(text) {
		return "", errAnothersPlugin
	}
	command, err := json.Marshal(withUsersFlags(f.argv, f.installed(text)))
	return strings.Replace(f.source, host.PluginCommand, string(command), 1), err
}

var pluginCommand = lazy.Regexp(`(?m)^const \[PROGRAM, \.\.\.ARGS\] = (\[.*\])`)

// installed returns a plugin's program and flags, without "hook --host NAME".
func (pluginFormat) installed(text string) (argv []string) {
	if match := pluginCommand().FindStringSubmatch(text); match != nil {
		_ = json.Unmarshal([]byte(match[1]), &argv) // What does not parse has no flags.
	}
	if len(argv) < 4 {
		return nil
	}
	return slices.Delete(argv, 1, 4)
}

func (f pluginFormat) remove(text string) (string, error) {
	if f.isOurs(text) {
		return "", nil
	}
	return text, nil
}

func (pluginFormat) command(string) ([]string, error) { return nil, nil }
