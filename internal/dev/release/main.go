// Release builds all that an owner can publish: archives, npm packages, the DSH bundle, the Claude Code plugin, MCPB
// bundles and the MCP registry's entry. Two builds of one commit give the same bytes. Run it in the project's root:
//
//	go run ./internal/dev/release [--out dist] [--version 1.2.3] [--name mcp-memory] [--owner NAME] [--arch amd64]
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mcp-memory/internal/front/cli"
)

// description has at most the 100 characters that the MCP registry allows.
const description = "Long-term memory for AI agents: keeps your rules in view and stops known mistakes."

// A release is what the packages are made from.
type release struct {
	// name is the npm package's, and may have a scope. The command is mcp-memory whatever it is.
	name, owner, version string
	builds               []build
	// source has the project's files that go into packages.
	source files
}

func main() {
	log.SetFlags(0)
	var r release
	out := flag.String("out", "dist", "the folder for the packages")
	archs := flag.String("arch", "amd64,arm64", "the processors to build for")
	flag.StringVar(&r.version, "version", cli.Version(), "the version")
	flag.StringVar(&r.name, "name", "mcp-memory", "the npm package's name, such as @acme/memory")
	flag.StringVar(&r.owner, "owner", "mcp-memory", "the GitHub account that publishes")
	flag.Parse()
	if err := r.run(*out, strings.Split(*archs, ",")); err != nil {
		log.Fatal(err)
	}
}

func (r release) run(out string, archs []string) (err error) {
	r.version = strings.TrimPrefix(r.version, "v")
	if err := r.check(); err != nil {
		return err
	}
	if r.source, err = readSource(os.DirFS(".")); err != nil {
		return fmt.Errorf("run this in the project's root: %w", err)
	}
	if r.builds, err = buildAll(archs, r.version); err != nil {
		return err
	}
	// What an earlier release has left in these would be published with this one.
	for _, folder := range []string{npmFolder, pluginFolder} {
		if err := os.RemoveAll(filepath.Join(out, folder)); err != nil {
			return err
		}
	}
	if err := r.packages().write(out); err != nil {
		return err
	}
	fmt.Printf("Wrote %s %s to %s. docs/publishing.md says how to publish it.\n", r.name, r.version, out)
	return nil
}

var (
	validName    = regexp.MustCompile(`^(@[a-z0-9][a-z0-9._-]*/)?[a-z0-9][a-z0-9._-]*$`)
	validOwner   = regexp.MustCompile(`^[A-Za-z0-9]+(-[A-Za-z0-9]+)*$`)
	validVersion = regexp.MustCompile(`^(0|[1-9]\d*)(\.(0|[1-9]\d*)){2}(-[0-9A-Za-z-]+(\.[0-9A-Za-z-]+)*)?$`)
)

func (r release) check() error {
	switch {
	case !validName.MatchString(r.name):
		return fmt.Errorf("--name %q is not an npm package's name in lower case, such as @acme/memory", r.name)
	case !validOwner.MatchString(r.owner):
		return fmt.Errorf("--owner %q is not the name of a GitHub account", r.owner)
	case !validVersion.MatchString(r.version):
		return fmt.Errorf("--version %q is not like 1.2.3 or 1.2.3-rc.1", r.version)
	}
	return nil
}

// packages returns all that goes into the output folder.
func (r release) packages() files {
	dist := r.marketplace().in(pluginFolder).with(r.npmTarballs().in(npmFolder))
	dist["server.json"] = r.registryEntry()
	for _, b := range r.builds {
		name := fmt.Sprintf("mcp-memory_%s_%s", b.system, b.arch)
		archive := r.source.with(b.program())
		if b.system == "windows" {
			dist[name+".zip"] = archive.zip()
		} else {
			dist[name+".tar.gz"] = archive.tarGzip()
		}
		dist[name+".mcpb"] = r.desktopBundle(b).zip()
	}
	dist["SHA256SUMS"] = checksums(dist)
	return dist
}

// checksums lists the files that people download by hand, which are those outside the folders.
func checksums(dist files) (sums file) {
	for _, name := range slices.Sorted(maps.Keys(dist)) {
		if path.Dir(name) == "." && path.Ext(name) != ".json" {
			sums.data = fmt.Appendf(sums.data, "%x  %s\n", sha256.Sum256(dist[name].data), name)
		}
	}
	return sums
}
