package git

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/base/fspath"
)

// layOut writes some files under a scratch home folder, and returns that.
func layOut(t *testing.T, files map[string]string) string {
	root := fspath.Real(t.TempDir())
	for _, name := range []string{"HOME", "USERPROFILE", "XDG_CONFIG_HOME"} {
		t.Setenv(name, root)
	}
	t.Setenv("GIT_CONFIG_GLOBAL", "")
	for path, content := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(root, path)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(root, path), []byte(content), 0o600))
	}
	return root
}

func TestTheOriginIsFoundInAnyConfigThatGitReads(t *testing.T) {
	const origin = "[remote \"origin\"]\n\turl = git@example.com:team/shop\n"
	for _, config := range []string{
		"[core] editor = vim\n" + origin, "[user]\nname = Andr\xe9\n" + origin, "\uFEFF" + origin,
		"[alias]\nx = \"a \\\n[remote \\\"origin\\\"] url = no\"\n" + origin,
		"[remote \"Origin\"]\nurl = no\n[REMOTE \"origin\"] URL = \"git@example.com:team/shop\" ; mine",
		"[remote.origin]\r\nurl=git@example.com:team/shop\r\n", "[include]\npath = ../../more\npath = config",
		"[includeIf \"gitdir:shop/\"]\npath = ~/more", "[includeIf \"onbranch:feat/\"]\npath = ~/more",
	} {
		root := layOut(t, map[string]string{
			"shop/.git/config": config, "shop/.git/HEAD": "ref: refs/heads/feat/a\n", "more": origin,
		})
		assert.Equal(t, "example.com/team/shop", Locate(filepath.Join(root, "shop")).Origin().Resolved, config)
	}
}

func TestOnlyCoreWorktreeNamesTheMainWorktree(t *testing.T) {
	root := layOut(t, map[string]string{
		"shop/.git/config": "[color \"branch\"]\n\tworktree = cyan\n", "shop/.git/worktrees/two/commondir": "../..",
		"two/.git": "gitdir: ../shop/.git/worktrees/two",
	})
	w := Locate(filepath.Join(root, "two"))
	assert.Equal(t, filepath.Join(root, "shop"), w.Root)
	assert.Equal(t, "cyan", filepath.Base(w.MisreadRoot()))
}

func FuzzNoFileOfGitsCausesAPanic(f *testing.F) {
	f.Add([]byte("[a \"b\\"))
	f.Add([]byte("REFT\x01" + string(make([]byte, 19)) + "r\x00\x00\x30\x00\x23HEAD\x00\x01x"))
	f.Fuzz(func(t *testing.T, data []byte) {
		assert.NotPanics(t, func() {
			headInTable(data)
			for range settingsIn(string(data)) {
				continue
			}
		})
	})
}
