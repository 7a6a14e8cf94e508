package main

import (
	"path"

	"mcp-memory/internal/hosts/host"
	"mcp-memory/internal/hosts/setup"
	"mcp-memory/tools"
)

// desktopBundle returns an MCPB bundle, which Claude Desktop installs. There is one for each build, since a bundle
// can tell systems apart but not processors.
func (r release) desktopBundle(b build) files {
	desktop, _ := host.Named("claude-desktop")
	var list []object
	for _, tool := range tools.Definitions() {
		list = append(list, object{"name": tool.Name, "description": tool.Description})
	}
	argv := append([]string{"${__dirname}/" + b.fileName()}, setup.PackagedServer(desktop)...)
	if b.system != "windows" {
		// Claude Desktop may unpack the program without its run bit.
		argv = append([]string{"/bin/sh", "-c", `chmod +x "$0"; exec "$0" "$@"`}, argv...)
	}
	manifest := object{
		"manifest_version": "0.3", "name": host.Us, "version": r.version, "description": description,
		"author": object{"name": r.owner}, "license": "MIT", "keywords": keywords,
		"server": object{"type": "binary", "entry_point": b.fileName(), "mcp_config": object{
			"command": argv[0], "args": argv[1:],
		}},
		"tools": list, "prompts_generated": true,
		"compatibility": object{"platforms": []string{nodeNames[b.system]}},
	}
	return b.program().with(r.source.only("LICENSE"), files{"manifest.json": jsonFile(manifest)})
}

// registryName is the server's in the MCP registry, which checks it against the npm package's mcpName.
func (r release) registryName() string { return "io.github." + r.owner + "/" + path.Base(r.name) }

// registryEntry returns server.json. It leaves out the MCPB bundles, which it could name only by a URL.
func (r release) registryEntry() file {
	return jsonFile(object{
		"$schema": "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json",
		"name":    r.registryName(), "title": host.Us, "description": description, "version": r.version,
		"packages": []object{{
			"registryType": "npm", "identifier": r.name, "version": r.version, "transport": object{"type": "stdio"},
		}},
	})
}
