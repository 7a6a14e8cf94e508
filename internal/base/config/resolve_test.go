package config_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/base/config"
	"mcp-memory/internal/dev/memtest"
)

func TestAFlagBeatsAVariableWhichBeatsTheFile(t *testing.T) {
	h := memtest.NewHome(t)
	h.Enter()
	h.Write(".dsh/mcp-memory.json",
		"\uFEFF"+`{"maxEntries": 1, "injectLimit": "2", "userCharLimit": 3, "dir": "notes", /* mine */}`)
	t.Setenv("MCP_MEMORY_MAX_ENTRIES", "10")
	t.Setenv("MCP_MEMORY_INJECT_LIMIT", " 20 ")
	s := config.Settings{MaxEntries: 100}
	require.NoError(t, s.Resolve("max-entries"))

	assert.Equal(t, []int{100, 20, 3, 4000}, []int{s.MaxEntries, s.InjectLimit, s.UserCharLimit, s.MemoryCharLimit})
	assert.Equal(t, h.Path(".dsh/notes"), s.Dir)
	assert.True(t, s.IsFlag("max-entries") && s.IsDefault("memory-char-limit") && !s.IsDefault("inject-limit"))
}

func TestABadSettingIsNamedWithItsSource(t *testing.T) {
	for file, want := range map[string]string{
		`{"maxEntries": 0}`: "maxEntries in .* must be at least 1", `{"maxEntrys": 1}`: `did you mean "maxEntries"`,
		`{"injectPrompt": "maybe"}`: "true or false", `{"dir": "${HOME}/x"}`: "nothing has expanded",
		`{"home": "x"}`:          "DSH_HOME",
		`{"store": "mysql://x"}`: "postgres://", `{"task": "!"}`: "letter or digit",
		`{"user": "` + memtest.Token + `"}`: "GitHub token",
		`{"embeddingsModel": "m"}`:          "go together", "{\n\"dir\": []}": "line 2",
	} {
		h := memtest.NewHome(t)
		h.Enter()
		h.Write(".dsh/mcp-memory.json", file)
		assert.Regexp(t, want, new(config.Settings).Resolve())
	}
}

func TestNoPasswordIsShown(t *testing.T) {
	origins := memtest.NewHome(t).Open("store=postgres://ana:open-sesame@localhost/db?password=open-sesame").Settings().
		Origins()
	assert.Contains(t, fmt.Sprint(origins), "postgres://ana:xxxxx@localhost")
	assert.NotContains(t, fmt.Sprint(origins), "sesame")
}
