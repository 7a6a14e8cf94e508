//go:build unix

package git

import (
	"context"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAGitThatIsCutShortHasSaidNothing(t *testing.T) {
	root := layOut(t, map[string]string{
		"shop/.git/HEAD": "ref: refs/heads/main\n", "shop/.git/config": "[core]\n",
		"bin/git": "#!/bin/sh\nprintf 'a\\0'\necho > ../printed\nexec sleep 600\n",
	})
	printed := filepath.Join(root, "printed")
	require.NoError(t, syscall.Mkfifo(printed, 0o600))
	require.NoError(t, os.Chmod(filepath.Join(root, "bin/git"), 0o700))
	t.Setenv("PATH", filepath.Join(root, "bin")+":"+os.Getenv("PATH"))
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		_, _ = os.ReadFile(printed) // It waits for the script.
		cancel()
	}()

	w := Locate(filepath.Join(root, "shop"))
	assert.Empty(t, w.Ignored(ctx, "a", "b"))
	_, isWhole := w.NotYetHere(ctx, []string{"a"})
	assert.False(t, isWhole)
}

func TestWithoutGitItIsNotKnownWhatIsOnItsWay(t *testing.T) {
	root := layOut(t, map[string]string{"shop/.git/HEAD": "ref: refs/heads/main\n", "shop/.git/config": "[core]\n"})
	t.Setenv("PATH", "")
	_, isWhole := Locate(filepath.Join(root, "shop")).NotYetHere(t.Context(), []string{"a"})
	assert.False(t, isWhole)
}
