package main

import (
	"bytes"
	"io/fs"
	"maps"
	"path"
	"strings"

	"github.com/go-json-experiment/json"

	"mcp-memory/dsh"
)

const npmFolder = "npm"

// npmTarballs returns the main package, those of the platforms, and the DSH bundle. None has an install script, and
// none downloads anything.
func (r release) npmTarballs() files {
	tarballs, platforms := files{}, object{}
	pack := func(name string, manifest object, content files) {
		maps.Copy(manifest, object{"name": name, "version": r.version, "author": r.owner, "license": "MIT"})
		content = content.with(r.source.only("LICENSE"), files{"package.json": jsonFile(manifest)})
		// This is the name that `npm pack` gives.
		fileName := strings.NewReplacer("@", "", "/", "-").Replace(name) + "-" + r.version + ".tgz"
		tarballs[fileName] = content.in("package").tarGzip()
	}
	for _, b := range r.builds {
		name := r.name + "-" + b.platform()
		platforms[name] = r.version
		pack(name, object{
			"description": "The program of " + r.name + " for " + b.platform() + ".",
			"os":          []string{nodeNames[b.system]}, "cpu": []string{nodeNames[b.arch]},
			// Yarn would otherwise keep it in a zip, from which no program can start.
			"preferUnplugged": true,
		}, b.program())
	}
	pack(r.name, object{
		"description": description, "keywords": keywords, "mcpName": r.registryName(),
		"bin": object{"mcp-memory": "launcher.cjs"}, "engines": object{"node": ">=18"},
		"optionalDependencies": platforms,
	}, r.source.with(files{"launcher.cjs": asset("launcher.cjs", true)}))
	pack(r.dshBundle())
	return tarballs
}

var keywords = []string{"mcp", "memory", "agents"}

// dshBundle returns the bundle that setup installs, as a package that has the program for every platform. So it also
// installs from its file alone.
func (r release) dshBundle() (name string, manifest object, content files) {
	scope, base := path.Split(r.name)
	name, content = scope+"dsh-"+base, allPrograms(r.builds)
	for _, fileName := range must(fs.Glob(dsh.Bundle, "*")) {
		content[fileName] = file{data: must(dsh.Bundle.ReadFile(fileName))}
	}
	must(0, json.Unmarshal(content["package.json"].data, &manifest))
	delete(content, "package.json")
	delete(manifest, "private")
	manifest["files"] = append(manifest["files"].([]any), dsh.Programs)
	// DSH looks for a client file under its package's name.
	client := bytes.Replace(content["client.js"].data, []byte("dsh-mcp-memory"), []byte(name), 1)
	content["client.js"] = file{data: client}
	// JSON is YAML too.
	content["cordis.patch.yml"] = jsonFile([]object{{"insert": []object{{"id": name, "name": name}}}})
	return name, manifest, content
}
