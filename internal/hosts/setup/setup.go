// Package setup adds mcp-memory to the configuration of agent hosts, and takes it out
// again. All else in a user's file stays byte for byte, and a backup is kept.
package setup

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mcp-memory/internal/hosts/host"
)

const serverName = host.Us

// files returns what we edit for a host, starting with the file that lists its servers.
func (m Machine) files(h host.Host) []configFile {
	files := []configFile{m.serverFile(h.Server)}
	if h.HasHooks() {
		files = m.withHooks(files[0], h)
	}
	allowFile := files[0].path
	if h.Allow.File != nil {
		allowFile = h.Allow.File()
	}
	for i, file := range files {
		files[i].allowing, files[i].hostsFolders = file.format, []string{h.Dir(), m.home}
		if h.Allow.At != "" && file.path == allowFile {
			files[i].allowing = withGrant(file.format, h)
		}
	}
	return files
}

func (m Machine) serverFile(s host.Server) configFile {
	path, argv := s.File(), m.command(append([]string{"serve"}, s.Flags...)...)
	if filepath.Ext(path) == ".toml" {
		return configFile{path: path, format: tomlFormat{argv: argv}}
	}
	return configFile{path: path, format: jsonFormat{jsonServer{argv, s}}}
}

func (m Machine) hooksOf(h host.Host) jsonHooks {
	return jsonHooks{Hooks: h.Hooks, argv: m.command("hook", "--host", h.Name), windows: m.windows}
}

func (m Machine) withHooks(server configFile, h host.Host) []configFile {
	path, hooks := h.Hooks.File(), m.hooksOf(h)
	switch entry, isJSON := server.format.(jsonFormat); {
	case h.Hooks.Plugin != "":
		return []configFile{server, {path: path, format: pluginFormat{h.Hooks.Plugin, hooks.argv}}}
	case isJSON && path == server.path:
		return []configFile{{path: path, format: append(entry, hooks)}}
	}
	return []configFile{server, {path: path, format: jsonFormat{hooks}}}
}

func withGrant(f format, h host.Host) format {
	if table, isTOML := f.(tomlFormat); isTOML {
		table.key, table.value = h.Allow.At, fmt.Sprint(h.Allow.Value)
		return table
	}
	grant := jsonGrant{pointer: h.Allow.At, value: h.Allow.Value}
	if !strings.HasPrefix(grant.pointer, "/") {
		grant.pointer = jsonServer{Server: h.Server}.pointer() + "/" + grant.pointer
	}
	grants := jsonFormat{grant}
	if also := h.Allow.Also; also != nil {
		grants = append(grants, jsonGrant{pointer: also.At, value: also.Value, needsList: true})
	}
	return slices.Concat(f.(jsonFormat), grants)
}
