package checkout

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/vault"
)

func TestMemoryDoesNotGrowWithTheFilesThatAreRead(t *testing.T) {
	const count, size = 200, 50_000
	top := t.TempDir()
	c, err := Open(top, top)
	require.NoError(t, err)
	defer c.Close()
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := heap()
	for i := range count {
		name := fmt.Sprint(i, ".go")
		require.NoError(t, os.WriteFile(filepath.Join(top, name), []byte(strings.Repeat("x", size)), 0o600))
		e := vault.Entry{Content: "doIt is in " + name, Files: []vault.File{{Path: name, Names: []string{"doIt"}}}}
		assert.Equal(t, []string{"doIt"}, c.Gone(e))
	}
	assert.Less(t, heap()-before, int64(count*size/4))
}
