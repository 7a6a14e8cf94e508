package host

import (
	"os"
	"strings"

	"github.com/tidwall/gjson"

	"mcp-memory/internal/base/lazy"
)

// Us is our name in every host's list of servers or plugins. Many users have a "memory" already.
const Us = "mcp-memory"

// usersFolders returns the folders of the user who runs the program. One that is not known is empty.
func usersFolders() (f Folders) {
	f.Home, _ = os.UserHomeDir()
	f.Config, _ = os.UserConfigDir()
	return f
}

// ourHook matches our hook's arguments, in a command line or in a list.
var ourHook = lazy.Regexp(`\bhook[",\s]+--host\b`)

// RunsOurHook reports whether setup has given a host our hook for an event. Some hosts run two hooks of ours for
// one event, such as a plugin's beside setup's, and the other one asks this so that it can stay silent.
func RunsOurHook(name, event string) bool {
	h, _ := Named(name)
	if !h.HasHooks() {
		return false
	}
	moment, _ := h.MomentOf(event, "")
	for name, handlers := range readSettings(h.Hooks.File(usersFolders())).Get("hooks").Map() {
		if its, _ := h.MomentOf(name, ""); its == moment && ourHook().MatchString(handlers.Raw) {
			return true
		}
	}
	return false
}

// ListsOurServer reports whether a host's own settings have a server with our name.
func ListsOurServer(name string) bool {
	h, known := Named(name)
	return known && readSettings(h.Server.File(usersFolders())).Get(h.Server.List).Get(Us).Exists()
}

func claudeHasPlugin(f Folders) bool {
	for name, enabled := range readSettings(claude.in("settings.json")(f)).Get("enabledPlugins").Map() {
		if strings.HasPrefix(name, Us+"@") && enabled.Type == gjson.True {
			return true
		}
	}
	return false
}
