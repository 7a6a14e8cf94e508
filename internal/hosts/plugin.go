package hosts

import (
	"errors"
	"strings"

	"github.com/go-json-experiment/json"

	"mcp-memory/internal/host"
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
	command, err := json.Marshal(f.argv)
	return strings.Replace(f.source, host.PluginCommand, string(command), 1), err
}

func (f pluginFormat) remove(text string) (string, error) {
	if f.isOurs(text) {
		return "", nil
	}
	return text, nil
}

func (pluginFormat) command(string) ([]string, error) { return nil, nil }
