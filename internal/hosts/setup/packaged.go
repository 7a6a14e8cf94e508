package setup

import (
	"errors"

	"mcp-memory/internal/hosts/host"
)

// PackagedServer returns the arguments of the server in a package that a host installs by itself. That server gives
// way to one that setup has added, so that a user with both gets nothing twice.
func PackagedServer(h host.Host) []string {
	return append(append([]string{"serve"}, h.Server.Flags...), "--yield-to="+h.Name)
}

// PluginFiles returns what setup would write into a host's files of servers and of hooks, for a plugin that has them
// as its own. The host puts the plugin's path into program, so no shell may see that.
func PluginFiles(h host.Host, program string) (servers, hooks string, err error) {
	server := jsonServer{append([]string{program}, PackagedServer(h)...), h.Server}
	servers, serversErr := jsonFormat{server}.add("")
	argv := []string{program, "hook", "--host", h.Name, "--yield-to=" + h.Name}
	hooks, hooksErr := jsonFormat{jsonHooks{Hooks: h.WithPluginsTools().Hooks, argv: argv, noShell: true}}.add("")
	return servers, hooks, errors.Join(serversErr, hooksErr)
}
