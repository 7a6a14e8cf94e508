package scope

import (
	"context"
	"os"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAVaultOutsideTheRepositoryDoesNotCount(t *testing.T) {
	d := newDisk(t)
	d.remember(d.id(""))
	assert.Equal(t, d.id("repo"), d.in("repo/web/src"))
}

func TestAProcessStartedInAnApplicationsFolderHasNoTask(t *testing.T) {
	d := newDisk(t)
	started := func(folder string) (Task, error) {
		require.NoError(t, os.MkdirAll(d.path(folder), 0o700))
		t.Chdir(d.path(folder))
		return d.Resolve(t.Context(), Request{InProcessFolder: true})
	}
	d.write(map[string]string{"editor/resources/app/product.json": "", "home/.config/nvim/.git/HEAD": ""})
	t.Setenv("CODEX_HOME", d.path("codex"))
	for _, folder := range []string{
		"home/.claude", "home/.cursor/x", "home/AppData/Local/Programs/Code", "editor",
		"Code.app/Contents/MacOS", "codex",
	} {
		_, err := started(folder)
		require.ErrorIs(t, err, ErrNoTask, folder)
	}
	d.makeVault(d.id("home/.claude"))
	for _, folder := range []string{
		"home/.claude", "home/.config/nvim", "home/notes", "home/Library/CloudStorage/x/shop", "work/app",
	} {
		task, err := started(folder)
		require.NoError(t, err, folder)
		assert.Equal(t, d.id(folder), task.ID)
	}
}

func TestAHostThatNamesTheRootOfTheDiskNamesNoProject(t *testing.T) {
	d := newDisk(t)
	t.Chdir(d.path("repo/web"))
	t.Setenv("CLAUDE_PROJECT_DIR", "/")
	t.Setenv("WORKSPACE_FOLDER_PATHS", "")
	host := func(context.Context) string { return ProjectVariable() }
	assert.Equal(t, d.id("repo"), d.resolve(Request{HostFolder: host, InProcessFolder: true}))
}

var keptApart = map[string]string{
	"apart/.git": "gitdir: ../apart.git", "apart/src/x": "", "apart.git/config": "[core]\n\tbare = false\n",
	"apart.git/worktrees/two/commondir": "../..", "two/.git": "gitdir: ../apart.git/worktrees/two",
}

func TestAllWorktreesShareATask(t *testing.T) {
	d := newDisk(t)
	d.write(keptApart)
	d.write(map[string]string{
		"wt/lib/.git": "gitdir: ../../repo/.git/worktrees/wt/modules/lib",
		"repo/.git/worktrees/wt/modules/lib/config": "[core]\n\tworktree = ../../../../../../wt/lib\n",
	})
	assert.Equal(t, d.in("two"), d.in("apart/src"))
	assert.Equal(t, d.id("repo/lib"), d.in("wt/lib"))
}

func TestTheVaultOfAMainWorktreeThatIsKeptApartStaysInUse(t *testing.T) {
	d := newDisk(t)
	d.write(keptApart)
	d.remember(d.id("apart"))
	assert.Equal(t, d.id("apart"), d.in("apart/src"))
	assert.Equal(t, d.id("apart"), d.in("two"))
}

func TestAPathIsSpelledAsItsFoldersListIt(t *testing.T) {
	disk := fstest.MapFS{"Users/ana/src/cafe\u0301/x": {}, "Users/ana/a/x": {}, "Users/ana/A/x": {}}
	assert.Equal(t, "Users/ana/src/cafe\u0301", asOnDisk(disk, "/users/ana/Src/CAFÉ"))
	assert.Equal(t, "Users/ana/a/new", asOnDisk(disk, "/Users/ana/a/new"))
}

func TestAKnownPathIsResolvedAfreshOnceItLeadsElsewhere(t *testing.T) {
	d := newDisk(t)
	d.write(map[string]string{"a/x": "", "b/x": ""})
	link := d.path("current")
	for _, target := range []string{"a", "b"} {
		_ = os.Remove(link)
		require.NoError(t, os.Symlink(d.path(target), link))
		assert.Equal(t, d.path(target), realPath(link))
	}
	assert.Equal(t, d.path("b"), realPath(d.path("b")))
	require.NoError(t, os.Rename(d.path("b"), d.path("c")))
	require.NoError(t, os.Symlink(d.path("c"), d.path("b")))
	assert.Equal(t, d.path("c"), realPath(d.path("b")))
	assert.Equal(t, d.path("c"), realPath(link))
}
