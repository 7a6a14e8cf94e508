// Package hosts adds mcp-memory to the configuration of agent hosts, and takes it out
// again. All else in a user's file stays byte for byte, and a backup is kept.
package hosts

import (
	"os"
	"path/filepath"
	"runtime"

	"mcp-memory/internal/host"
)

// serverName is ours in every host's list of servers. Many users have a "memory" already.
const serverName = "mcp-memory"

// files returns what we edit for a host, starting with the file that lists its servers.
func (m Machine) files(h host.Host) []configFile {
	server := m.serverFile(h.Server)
	if !h.HasHooks() {
		return []configFile{server}
	}
	path, hooks := h.Hooks.File(m.folders), m.hookParts(h)
	if parts, isJSON := server.format.(jsonFormat); isJSON && path == server.path {
		return []configFile{{path, append(parts, hooks...)}}
	}
	return []configFile{server, {path, hooks}}
}

func (m Machine) serverFile(s host.Server) configFile {
	path, argv := s.File(m.folders), m.command(append([]string{"serve"}, s.Flags...)...)
	if filepath.Ext(path) == ".toml" {
		return configFile{path, tomlFormat{argv}}
	}
	return configFile{path, jsonFormat{jsonServer{list: s.List, argv: argv, kind: s.Kind, alwaysLoad: s.AlwaysLoad}}}
}

func (m Machine) hookParts(h host.Host) (parts jsonFormat) {
	if h.Hooks.Versioned {
		parts = append(parts, jsonVersion{})
	}
	return append(parts, jsonHooks{
		events:  h.Hooks.Events,
		argv:    m.command("hook", "--host", h.Name),
		quote:   func(argv []string) string { return commandLine(argv, runtime.GOOS == "windows", !h.Hooks.Bash) },
		grouped: h.Hooks.Grouped,
	})
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
