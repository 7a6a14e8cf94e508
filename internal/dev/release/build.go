package main

import (
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"

	"mcp-memory/dsh"
)

// A build is the program for one platform, which is named as Go does.
type build struct {
	system, arch string
	binary       []byte
}

// nodeNames leads from Go's names for systems and processors to those of Node, which npm and MCPB use too.
var nodeNames = map[string]string{
	"linux": "linux", "darwin": "darwin", "windows": "win32", "amd64": "x64", "arm64": "arm64",
}

func (b build) platform() string { return nodeNames[b.system] + "-" + nodeNames[b.arch] }

func (b build) fileName() string {
	if b.system == "windows" {
		return "mcp-memory.exe"
	}
	return "mcp-memory"
}

func (b build) program() files { return files{b.fileName(): {b.binary, true}} }

// allPrograms returns the builds for a package that must serve every platform, each in a folder of its own.
func allPrograms(builds []build) (all files) {
	for _, b := range builds {
		all = all.with(b.program().in(path.Join(dsh.Programs, b.platform())))
	}
	return all
}

func buildAll(archs []string, version string) (builds []build, err error) {
	dir, err := os.MkdirTemp("", "mcp-memory-release")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, arch := range archs {
			if arch != "amd64" && arch != "arm64" {
				return nil, fmt.Errorf("--arch has %q, which is neither amd64 nor arm64", arch)
			}
			b := build{system: system, arch: arch}
			if b.binary, err = b.compile(filepath.Join(dir, b.platform()), version); err != nil {
				return nil, fmt.Errorf("cannot build for %s/%s: %w", system, arch, err)
			}
			builds = append(builds, b)
		}
	}
	return builds, nil
}

func (b build) compile(output, version string) ([]byte, error) {
	linker := "-s -w -X mcp-memory/internal/front/cli.version=" + version
	cmd := exec.Command("go", "build", "-trimpath", "-buildvcs=auto", "-ldflags", linker, "-o", output,
		"./cmd/mcp-memory")
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS="+b.system, "GOARCH="+b.arch, "CGO_ENABLED=0"), os.Stderr
	if err := cmd.Run(); err != nil {
		return nil, err
	}
	return os.ReadFile(output)
}
