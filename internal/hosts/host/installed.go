package host

import (
	"strings"

	"github.com/tidwall/gjson"

	"mcp-memory/internal/base/lazy"
)

// Us is our name in every host's list of servers or plugins. Many users have a "memory" already.
const Us = "mcp-memory"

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
	for name, handlers := range readSettings(h.Hooks.File()).Get("hooks").Map() {
		if its, _ := h.MomentOf(name, ""); its == moment && ourHook().MatchString(handlers.Raw) {
			return true
		}
	}
	return false
}

// ListsOurServer reports whether a host's own settings have a server with our name.
func ListsOurServer(name string) bool {
	h, known := Named(name)
	return known && readSettings(h.Server.File()).Get(h.Server.List).Get(Us).Exists()
}

func claudeHasPlugin() bool {
	for name, enabled := range readSettings(claude.in("settings.json")()).Get("enabledPlugins").Map() {
		if strings.HasPrefix(name, Us+"@") && enabled.Type == gjson.True {
			return true
		}
	}
	return false
}
