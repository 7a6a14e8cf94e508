package main

import (
	"slices"
	"strings"

	"mcp-memory/internal/hosts/host"
	"mcp-memory/internal/hosts/setup"
)

const pluginFolder = "claude-plugin"

// marketplace returns a Claude Code marketplace that has our one plugin.
func (r release) marketplace() files {
	return r.plugin().in(host.Us).with(files{".claude-plugin/marketplace.json": jsonFile(object{
		"name": strings.ToLower(r.owner), "owner": object{"name": r.owner}, "description": description,
		"plugins": []object{{"name": host.Us, "source": "./" + host.Us, "description": description}},
	})})
}

// plugin has one file of hooks for all systems, and they start bin/mcp-memory. That is a script that picks the
// platform's program. Windows adds ".exe" to the name, and so starts the program beside the script, which it can
// run on either processor. Claude Code also puts bin on its shell's PATH.
func (r release) plugin() files {
	claude, _ := host.Named("claude-code")
	servers, hooks, err := setup.PluginFiles(claude, "${CLAUDE_PLUGIN_ROOT}/bin/mcp-memory")
	must(0, err)
	isWindows := func(b build) bool { return b.system == "windows" }
	windows := slices.IndexFunc(r.builds, func(b build) bool { return isWindows(b) && b.arch == "amd64" })
	if windows < 0 {
		windows = slices.IndexFunc(r.builds, isWindows)
	}
	programs := allPrograms(slices.DeleteFunc(slices.Clone(r.builds), isWindows))
	return programs.with(r.builds[windows].program().in("bin"), r.source.only("LICENSE"), files{
		".claude-plugin/plugin.json": jsonFile(object{
			"name": host.Us, "version": r.version, "description": description, "author": object{"name": r.owner},
			"license": "MIT", "keywords": keywords,
		}),
		".mcp.json":          {data: []byte(servers)},
		"hooks/hooks.json":   {data: []byte(hooks)},
		"bin/mcp-memory":     asset("launcher.sh", true),
		"commands/learn.md":  asset("learn.md", false),
		"commands/review.md": asset("review.md", false),
		// The folder is published through git, which on Windows would change the script's line ends.
		".gitattributes": {data: []byte("* -text\n")},
	})
}
