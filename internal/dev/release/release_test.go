package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"mcp-memory/internal/hosts/host"
)

func sixPlatforms(t *testing.T) release {
	source, err := readSource(os.DirFS("../../.."))
	require.NoError(t, err)
	r := release{name: "mcp-memory", owner: "Acme", version: "1.2.3-rc.1", source: source}
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, arch := range []string{"arm64", "amd64"} {
			r.builds = append(r.builds, build{system, arch, []byte(system + arch)})
		}
	}
	return r
}

func TestEachPlatformHasItsPackages(t *testing.T) {
	dist := sixPlatforms(t).packages()
	for name := range strings.FieldsSeq(`npm/mcp-memory-1.2.3-rc.1.tgz npm/dsh-mcp-memory-1.2.3-rc.1.tgz server.json
		npm/mcp-memory-win32-arm64-1.2.3-rc.1.tgz npm/mcp-memory-darwin-x64-1.2.3-rc.1.tgz
		mcp-memory_windows_arm64.zip mcp-memory_darwin_arm64.mcpb mcp-memory_linux_amd64.tar.gz`) {
		assert.NotEmpty(t, dist[name].data, name)
	}
	assert.Equal(t, 12, strings.Count(string(dist["SHA256SUMS"].data), "\n"))
}

func TestThePluginHasEveryHookAndAProgramForEachBranchOfItsScript(t *testing.T) {
	plugin := sixPlatforms(t).plugin()
	claude, _ := host.Named("claude-code")
	handlers := gjson.GetBytes(plugin["hooks/hooks.json"].data, "hooks|@values|@flatten|#.hooks.0.args")
	assert.Len(t, handlers.Array(), len(claude.Hooks.Events))
	for _, args := range handlers.Array() {
		assert.JSONEq(t, `["hook", "--host", "claude-code", "--yield-to=claude-code"]`, args.Raw)
	}

	assert.Equal(t, "windowsamd64", string(plugin["bin/mcp-memory.exe"].data))
	branches := strings.Split(string(plugin["bin/mcp-memory"].data), "program=../")[1:]
	require.Len(t, branches, 4)
	for _, branch := range branches {
		assert.True(t, plugin[strings.Fields(branch)[0]].executable, branch)
	}
}

func TestABadArgumentIsNamed(t *testing.T) {
	for flag, r := range map[string]release{
		"--name":    {name: "My Memory", owner: "acme", version: "1.2.3"},
		"--owner":   {name: "memory", owner: "a/b", version: "1.2.3"},
		"--version": {name: "@acme/memory", owner: "acme", version: "1.2"},
	} {
		assert.ErrorContains(t, r.run(t.TempDir(), nil), flag)
	}
}
