package hook_test

import (
	"io"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"mcp-memory/internal/app"
	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/dev/sample"
	"mcp-memory/internal/front/hook"
)

// BenchmarkAnswer times what a hook does after its process has started, at 5,000 entries.
func BenchmarkAnswer(b *testing.B) {
	h := memtest.NewHome(b)
	h.WriteVault("shop", sample.Facts(5000))
	settings := h.Open("task=shop").Settings()
	for name, event := range map[string]memtest.Args{
		"prompt": {"hook_event_name": "UserPromptSubmit", "prompt": sample.Fact(7).Content},
		"failure": {
			"hook_event_name": "PostToolUseFailure", "tool_name": "Bash",
			"error": strings.Repeat("compiling one more of the project's many modules\n",
				40_000) + sample.Fact(7).Content,
		},
	} {
		in := memtest.Encode(b, event)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				memory, err := app.Open(settings, time.Now)
				require.NoError(b, err)
				require.NoError(b, hook.Answer(b.Context(), memory, hook.Options{Host: "claude-code"},
					strings.NewReader(in), io.Discard))
				memory.Close()
			}
		})
	}
}
