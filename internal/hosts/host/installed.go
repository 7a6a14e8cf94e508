package host

import (
	"os"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
)

// Us is our name in every host's list of servers or plugins. Many users have a "memory" already.
const Us = "mcp-memory"

// UsersFolders returns those of the user who runs the program. One that is not known is empty, and has no files.
func UsersFolders() (f Folders) {
	f.Home, _ = os.UserHomeDir()
	f.Config, _ = os.UserConfigDir()
	return f
}

// ourHook matches our hook's arguments, in a command line or in a list.
var ourHook = regexp.MustCompile(`\bhook[",\s]+--host\b`)

// RunsOurHook reports whether setup has given a host our hook for an event. Some hosts run two hooks of ours for
// one event, such as a plugin's beside setup's, and the other one asks this so that it can stay silent.
func RunsOurHook(name, event string) bool {
	h, _ := Named(name)
	if !h.HasHooks() {
		return false
	}
	var file struct {
		Hooks map[string]jsontext.Value `json:"hooks"`
	}
	readJSON(h.Hooks.File(UsersFolders()), &file)
	moment, _ := h.MomentOf(event, "")
	for name, handlers := range file.Hooks {
		if its, _ := h.MomentOf(name, ""); its == moment && ourHook.Match(handlers) {
			return true
		}
	}
	return false
}

// ListsOurServer reports whether a host's own settings have a server with our name.
func ListsOurServer(name string) bool {
	h, known := Named(name)
	if !known {
		return false
	}
	var file map[string]jsontext.Value
	readJSON(h.Server.File(UsersFolders()), &file)
	return gjson.GetBytes(file[h.Server.List], Us).Exists()
}

func claudeHasPlugin(f Folders) bool {
	var settings struct {
		Plugins map[string]any `json:"enabledPlugins"`
	}
	readJSON(claude.in("settings.json")(f), &settings)
	for name, enabled := range settings.Plugins {
		if strings.HasPrefix(name, Us+"@") && enabled == true {
			return true
		}
	}
	return false
}
