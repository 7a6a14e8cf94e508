package scope

import (
	"context"
	"os"
	"testing"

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
	started := func(folder string) (Scope, error) {
		require.NoError(t, os.MkdirAll(d.path(folder), 0o700))
		t.Chdir(d.path(folder))
		return d.Resolve(t.Context(), Caller{InProcessFolder: true})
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
		assert.Equal(t, d.id(folder), task.Task.ID)
	}
}

func TestAHostThatNamesTheRootOfTheDiskNamesNoProject(t *testing.T) {
	d := newDisk(t)
	t.Chdir(d.path("repo/web"))
	t.Setenv("CLAUDE_PROJECT_DIR", "/")
	t.Setenv("WORKSPACE_FOLDER_PATHS", "")
	host := func(context.Context) string { return ProjectVariable() }
	assert.Equal(t, d.id("repo"), d.resolve(Caller{HostFolder: host, InProcessFolder: true}))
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

func TestUnderTheRemoteScopeAProjectKeepsItsVault(t *testing.T) {
	d := newDisk(t)
	d.Settings.Scope = "remote"
	assert.Equal(t, d.id("repo"), d.in("repo"), "it has no origin yet")
	d.write(map[string]string{"repo/.git/config": "[remote \"origin\"]\nurl = git@example.com:team/shop\n"})
	assert.Regexp(t, `^shop-[0-9a-f]{8}$`, d.in("repo/web"))
	assert.Equal(t, d.in("repo"), d.in("wt"))
	d.makeVault(d.id("repo"))
	assert.Equal(t, []string{d.id("repo"), d.id("repo")}, []string{d.in("repo"), d.in("wt/web")})
}

func TestAVaultUnderAnIDThatAnEarlierReleaseGaveKeepsServing(t *testing.T) {
	d := newDisk(t)
	d.write(map[string]string{"repo/.git/config": "[color \"branch\"]\n\tworktree = cyan\n"})
	assert.Equal(t, d.id("repo"), d.in("wt/web"))
	d.remember(d.id("repo/.git/cyan"))
	assert.Equal(t, d.id("repo/.git/cyan"), d.in("wt/web"))
}
