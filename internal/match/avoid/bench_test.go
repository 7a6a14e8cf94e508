package avoid

import (
	"testing"

	"mcp-memory/internal/match/shell"
)

// The hook does this for each pattern, before each command.
func BenchmarkParseAndCheck(b *testing.B) {
	call := callOf("cd api && go test ./... 2>&1 | tail", shell.Bash)
	for b.Loop() {
		Check(ParseAll([]string{"run git push --force", "edit src/** without run make"}), call, nil)
	}
}
