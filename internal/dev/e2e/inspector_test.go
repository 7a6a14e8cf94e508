//go:build e2e

package e2e

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
)

// inspect returns what the MCP Inspector prints, which must include no warning.
func (m machine) inspect(arguments ...[]string) string {
	m.Helper()
	cmd, warnings := m.command("mcp-inspector",
		append([]string{"--cli"}, slices.Concat(arguments...)...)...), &memtest.Log{}
	cmd.Stderr = warnings
	stdout, err := cmd.Output()
	require.NoError(m, err, "%s\n%s%s", cmd, stdout, warnings)
	assert.Empty(m, warnings.String())
	return string(stdout)
}

func words(all ...string) []string { return all }

func TestTheInspectorUsesEverythingInBothEras(t *testing.T) {
	t.Parallel()
	for _, era := range []string{"legacy", "modern"} {
		t.Run(era, func(t *testing.T) {
			t.Parallel()
			m := newMachine(t)
			server := words("mcp-memory", "serve", "--task", "shop", "--", "--protocol-era", era, "--method")
			var listed struct{ Tools, Prompts, Resources, ResourceTemplates []args }
			memtest.Decode(t, m.inspect(server, words("tools/list", "--strict")), &listed)
			for _, method := range []string{"prompts/list", "resources/list", "resources/templates/list"} {
				memtest.Decode(t, m.inspect(server, words(method)), &listed)
			}
			assert.Equal(t, []int{10, 9, 5, 2}, []int{
				len(listed.Tools), len(listed.Prompts), len(listed.Resources), len(listed.ResourceTemplates),
			})

			for _, step := range toolTour {
				call := words("tools/call", "--tool-name", step.name)
				for name, value := range step.a {
					call = append(call, "--tool-arg", fmt.Sprint(name, "=", value))
				}
				assert.Contains(t, m.inspect(server, call), step.want)
			}
			for _, name := range promptTour {
				get := words("prompts/get", "--prompt-name", name)
				for name, value := range promptArguments(name) {
					get = append(get, "--prompt-args", name+"="+value)
				}
				assert.Contains(t, m.inspect(server, get), "Frankfurt")
			}
			for _, uri := range resourceTour {
				assert.Contains(t, m.inspect(server, words("resources/read", "--uri", uri)), "Frankfurt")
			}
			assert.Contains(t, m.inspect(server, words("resources/read", "--uri", "memory://tasks")), "Shop")

			overHTTP := words(m.serveHTTP(), "--transport", "http", "--protocol-era", era, "--header",
				"Authorization: "+m.token("ana").Get("Authorization"))
			assert.Contains(t, m.inspect(overHTTP, words("--method", "resources/read", "--uri", "memory://task/shop")),
				"Frankfurt")
		})
	}
}

func TestConformanceScenarios(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	url := m.serveHTTP("--no-auth")
	for _, scenario := range []string{
		"server-initialize", "ping", "tools-list", "resources-list", "prompts-list", "server-sse-multiple-streams",
		"dns-rebinding-protection",
	} {
		assert.Regexp(t, `Passed: [1-9]\d*/\d+, 0 failed`,
			m.output(m.command("conformance", "server", "--url", url, "--scenario", scenario)), scenario)
	}
}
