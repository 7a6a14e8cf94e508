package scope

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/project"
	"mcp-memory/internal/project/git"
	"mcp-memory/internal/storage"
	"mcp-memory/vault"
)

// A disk has repositories laid out as git does it, under a scratch home folder.
type disk struct {
	*Resolver
	t    *testing.T
	root string
}

func newDisk(t *testing.T) disk {
	root := fspath.Real(t.TempDir())
	t.Setenv("HOME", filepath.Join(root, "home"))
	t.Setenv("USERPROFILE", filepath.Join(root, "home"))
	disk{t: t, root: root}.write(map[string]string{
		"home/.git/HEAD": "", "home/notes/x": "", "work/app/x": "", "play/app/x": "",
		"repo/.git/HEAD": "", "repo/web/src/x": "",
		"repo/.git/worktrees/wt/commondir": "../..\n", "wt/.git": "gitdir: " + filepath.Join(root,
			"repo/.git/worktrees/wt") + "\r\n", "wt/web/x": "",
		"repo/.git/modules/lib/HEAD": "", "repo/lib/.git": "gitdir: ../.git/modules/lib\n",
		"bare.git/worktrees/one/commondir": "../..", "one/.git": "gitdir: ../bare.git/worktrees/one",
	})
	docs := func() storage.Store {
		return &storage.Files{Dir: t.TempDir(), Owns: func(name string) bool { return filepath.Ext(name) == ".json" }}
	}
	sessions := session.NewStore(docs(), time.Now)
	settings := &config.Settings{Home: t.TempDir()}
	return disk{&Resolver{settings, vault.Open(t.TempDir()), sessions, project.Open(settings, time.Now), nil}, t, root}
}

func (d disk) path(folder string) string { return filepath.Join(d.root, folder) }

func (d disk) id(folder string) string { return vault.FolderID(d.path(folder)) }

func (d disk) resolve(req Caller) string {
	p, err := d.Resolve(d.t.Context(), req)
	require.NoError(d.t, err)
	return p.Task.ID
}

func (d disk) in(folder string) string { return d.resolve(Caller{Folder: d.path(folder)}) }

func (d disk) makeVault(id string) {
	_, err := d.Vaults.Update(d.t.Context(), id, func(v *vault.Vault) error { return v.SetTitle("x", time.Now()) })
	require.NoError(d.t, err)
}

func (d disk) remember(id string) {
	_, err := d.Vaults.Update(d.t.Context(), id, func(v *vault.Vault) error {
		_, err := v.Put(vault.Fact{Key: "k", Content: "c"}, time.Now(), vault.Limit{Max: 1})
		return err
	})
	require.NoError(d.t, err)
}

func (d disk) write(files map[string]string) {
	for path, content := range files {
		require.NoError(d.t, os.MkdirAll(filepath.Dir(d.path(path)), 0o700))
		require.NoError(d.t, os.WriteFile(d.path(path), []byte(content), 0o600))
	}
}

func TestAFolderIsInItsProjectsTask(t *testing.T) {
	d := newDisk(t)
	for folder, project := range map[string]string{
		"repo": "repo", "repo/web/src": "repo", "wt": "repo", "wt/web": "repo", "repo/lib": "repo/lib",
		"one":        "bare.git",
		"home/notes": "home/notes", "work/app": "work/app", "play/app": "play/app", "gone": "gone",
	} {
		assert.Equal(t, d.id(project), d.in(folder), folder)
	}
	assert.NotEqual(t, d.in("work/app"), d.in("play/app"))
}

func TestThePluginsVaultForAFolderStaysInUse(t *testing.T) {
	d := newDisk(t)
	d.makeVault(d.id("repo/web"))
	assert.Equal(t, d.id("repo/web"), d.in("repo/web"))
	assert.Equal(t, d.id("repo/web"), d.in("repo/web/src"), "the project's task is empty")

	d.remember(d.id("repo"))
	assert.Equal(t, d.id("repo/web"), d.in("repo/web"))
	assert.Equal(t, d.id("repo"), d.in("repo/web/src"))

	d.Settings.Scope = "cwd"
	assert.Equal(t, d.id("repo/web/src"), d.in("repo/web/src"))
}

func TestALinkHoldsInEveryWorktree(t *testing.T) {
	d := newDisk(t)
	link := func(folder string, subfolder bool, task string) {
		_, err := d.Projects.Link(t.Context(), git.Locate(d.path(folder)), subfolder, task)
		require.NoError(t, err)
	}
	link("wt/web", false, "shop")
	link("wt/web", true, "shop-web")
	assert.Equal(t, []string{"shop", "shop", "shop-web", d.id("repo/lib")}, []string{
		d.in("repo"), d.in("wt"), d.in("repo/web/src"), d.in("repo/lib"),
	})

	link("repo", false, "")
	assert.Equal(t, d.id("repo"), d.in("wt"))
}

func TestAProcessStartedAtHomeHasNoTaskUnlessItHasAVault(t *testing.T) {
	d := newDisk(t)
	t.Chdir(d.path("home"))
	_, err := d.Resolve(t.Context(), Caller{InProcessFolder: true})
	require.ErrorIs(t, err, ErrNoTask)

	d.makeVault(d.id("home"))
	assert.Equal(t, d.id("home"), d.resolve(Caller{InProcessFolder: true}))
}

func TestTheFirstSourceOfATaskWins(t *testing.T) {
	d := newDisk(t)
	t.Chdir(d.path("one"))
	d.Settings.Task, d.Settings.Cwd = "setting", d.path("play/app")
	req := Caller{
		Task: "Named", Session: session.Key{ID: "s"}, ConnectionTask: "header", Folder: d.path("work/app"),
		HostFolder: func(context.Context) string { return d.path("repo") }, InProcessFolder: true,
	}
	require.NoError(t, d.Sessions.Change(t.Context(), req.Session, func(s *session.State) { s.Task = "bound" }))
	for _, step := range []struct {
		want string
		drop *string
	}{
		{"named", &req.Task}, {"bound", &req.Session.ID}, {"header", &req.ConnectionTask},
		{"setting", &d.Settings.Task},
		{d.id("work/app"), &req.Folder}, {d.id("play/app"), &d.Settings.Cwd}, {d.id("repo"), new("")},
	} {
		assert.Equal(t, step.want, d.resolve(req))
		*step.drop = ""
	}
	req.HostFolder = nil
	assert.Equal(t, d.id("bare.git"), d.resolve(req))
}

func TestARemoteFolderIsOnlyAName(t *testing.T) {
	d := newDisk(t)
	assert.Equal(t, d.id("repo/web"), d.resolve(Caller{Folder: d.path("repo/web"), Remote: true}))
}

func TestARelativeFolderGivesNoTask(t *testing.T) {
	d := newDisk(t)
	for _, req := range []Caller{
		{Folder: ".", Remote: true}, {Folder: "src/shop", Remote: true}, {Folder: "."}, {Folder: "~ana/shop"},
	} {
		_, err := d.Resolve(t.Context(), req)
		assert.ErrorContains(t, err, "not an absolute path", req.Folder)
	}
}
