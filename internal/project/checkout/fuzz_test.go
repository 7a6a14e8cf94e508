package checkout_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/project/checkout"
	"mcp-memory/vault"
)

func FuzzWhatWasJustNotedIsNotGone(f *testing.F) {
	top := f.TempDir()
	require.NoError(f, os.Mkdir(filepath.Join(top, "src"), 0o700))
	for _, name := range []string{"src/auth.go", "src/订单.go"} {
		require.NoError(f, os.WriteFile(filepath.Join(top, name), []byte("func checkToken() {} // old_name"), 0o600))
	}
	f.Add("checkToken in src/auth.go, old_name and `src\\订单.go`")
	f.Add("逻辑在src/订单.go里 (../x/[id].ts) @a/b--c https://x/y.go")
	f.Fuzz(func(t *testing.T, text string) {
		files, err := checkout.Open(top, top)
		require.NoError(t, err)
		defer files.Close()
		e := vault.Entry{Key: "k", Content: text, Files: files.Note(text).Files}
		assert.Empty(t, files.Gone(e))
		assert.GreaterOrEqual(t, checkout.NewTarget("src/auth.go", files).NamedBy(e), 0)
		for _, file := range e.Files {
			assert.True(t, filepath.IsLocal(file.Path), file.Path)
		}
	})
}
