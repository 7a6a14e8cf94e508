package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// version is set by the linker in a release.
var version = "0.1.0"

// Version returns the program's version.
func Version() string { return version }

type versionCommand struct{ output }

func (c *versionCommand) Run() error {
	build := map[string]string{}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			build[setting.Key] = setting.Value
		}
	}
	commit := fmt.Sprintf("%.12s", cmp.Or(build["vcs.revision"], "unknown"))
	if build["vcs.modified"] == "true" {
		commit += "+changes"
	}
	platform := runtime.GOOS + "/" + runtime.GOARCH
	return c.show(fields{"version": version, "commit": commit, "go": runtime.Version(), "platform": platform},
		fmt.Sprintf("mcp-memory %s (commit %s, %s, %s)", version, commit, runtime.Version(), platform))
}
