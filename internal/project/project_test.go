package project_test

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/base/config"
	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/dev/sample"
	"mcp-memory/internal/project"
	"mcp-memory/internal/project/scope"
	"mcp-memory/vault"
)

const shop, other = "git@example.com:team/shop.git", "git@example.com:team/other.git"

// A disk is a home folder with repositories, in which a person works.
type disk struct{ memtest.Memory }

func newDisk(t *testing.T, settings ...string) disk {
	d := disk{memtest.NewHome(t).Open(settings...)}
	d.Owner.ByHand = true
	return d.clone("shop", shop)
}

// clone also serves to change a repository's origin. An empty one is none.
func (d disk) clone(folder, origin string) disk {
	d.Write(folder+"/.git/HEAD", "ref: refs/heads/main\n")
	if d.Write(folder+"/.git/config", ""); origin != "" {
		d.Write(folder+"/.git/config", "[remote \"origin\"]\nurl = "+origin)
	}
	return d.in(folder)
}

func (d disk) in(folder string) disk {
	require.NoError(d, os.MkdirAll(d.Path(folder), 0o700))
	d.Owner.Folder = d.Path(folder)
	return d
}

func (d disk) naming(task string) disk {
	d.Owner.Task = task
	return d
}

func (d disk) move(from, to string) { require.NoError(d, os.Rename(d.Path(from), d.Path(to))) }

func (d disk) copy(from, to string) {
	require.NoError(d, os.CopyFS(d.Path(to), os.DirFS(d.Path(from))))
}

func (d disk) remove(folder string) { require.NoError(d, os.RemoveAll(d.Path(folder))) }

func (d disk) task() string { return d.Here().Task.ID }

func (d disk) setMode(mode config.Mode) error { return d.SetMode(d.Context(), d.Here(), mode) }

func (d disk) exclude(exclude bool) error { return d.Exclude(d.Context(), d.Here(), exclude) }

func (d disk) trust() {
	_, _, err := d.Trust(d.Context(), d.Owner, true)
	require.NoError(d, err)
}

func (d disk) link(task string, subfolder bool) {
	_, _, err := d.Link(d.Context(), d.Owner, d.Owner.Folder, subfolder, task)
	require.NoError(d, err)
}

func (d disk) staysHome(task string) project.Reason {
	return d.At(scope.Caller{Task: task, ByHand: true}).Project.Records.StaysHome(task)
}

// asModel returns the failure of a model's call from the same place.
func (d disk) asModel() error {
	d.Owner.ByHand = false
	_, err := d.Resolve(d.Context(), d.Owner)
	return err
}

func TestEverythingFollowsAMove(t *testing.T) {
	for _, origin := range []string{shop, ""} {
		d := newDisk(t).clone("shop", origin)
		task := d.Put("k", "v").Task
		d.in("shop/api").link("api", true)
		d.WriteVault(vault.FolderID(d.Path("shop/web")), sample.Facts(1))
		d.trust()
		require.NoError(t, errors.Join(d.setMode(config.ReadOnly), d.exclude(true)))

		d.move("shop", "商店")
		p := d.in("商店/src").Here()
		assert.Equal(t, []any{task, config.ReadOnly, true, project.Excluded},
			[]any{p.Task.ID, p.Mode, p.Project.Trusted, p.Project.StaysHome()})
		assert.Equal(t, "api", d.in("商店/api").task())
		assert.Len(t, d.in("商店/web").Contents(), 1, "the DSH plugin's vault of a subfolder")
		assert.Empty(t, d.clone("shop", other).Contents(), "what comes into the old folder is another project")
		assert.Empty(t, d.in("shop/web").Contents())
		assert.Equal(t, config.On, d.in("shop").Here().Mode)
	}
}

func TestACopyIsAnotherProject(t *testing.T) {
	d := newDisk(t)
	task := d.Put("k", "v").Task
	d.trust()
	d.copy("shop", "copy")
	assert.Empty(t, d.in("copy").Contents())
	assert.False(t, d.in("copy").Here().Project.Trusted)

	d.move("shop", "away")
	assert.Empty(t, d.in("copy").Contents(), "nothing is decided from a folder that is away")
	assert.Equal(t, task, d.in("away").task())
	d.copy("away", "shop")
	assert.NotEqual(t, task, d.in("shop").task(), "a copy in the folder that the project has left")
	assert.Equal(t, task, d.in("away").task())
}

func TestAnOriginalThatWasAwayGetsItsProjectBack(t *testing.T) {
	d := newDisk(t)
	task := d.Put("k", "v").Task
	d.copy("shop", "backup")
	d.move("shop", "unmounted")
	assert.Equal(t, task, d.in("backup").task(), "this cannot be told from a move")
	d.move("unmounted", "shop")
	assert.Equal(t, task, d.in("shop").task())
	assert.NotEqual(t, task, d.in("backup").task())
}

func TestAFreshCloneIsTheSameProjectOnlyWithTheSameRemote(t *testing.T) {
	for _, c := range []struct {
		before, after     string
		isSame, isTrusted bool
	}{
		{shop, "https://example.com/team/shop", true, true}, {"", "", true, false}, {shop, other, false, false},
		{"", other, false, false}, {shop, "", false, false},
	} {
		d := newDisk(t).clone("shop", c.before)
		task := d.Put("k", "v").Task
		d.trust()
		d.remove("shop/.git")
		p := d.clone("shop", c.after).Here()
		assert.Equal(t, []bool{c.isSame, c.isTrusted}, []bool{p.Task.ID == task, p.Project.Trusted}, c)
		if !c.isSame {
			assert.Contains(t, fmt.Sprint(d.FormerTasks(t.Context(), p)), "mcp-memory link "+task)
			assert.Equal(t, p.Task.ID, d.Put("k", "new").Task)
		}
	}
}

func TestANewOriginKeepsTheProjectAndNeedsTrustAgain(t *testing.T) {
	for _, scope := range []string{"project", "remote"} {
		d := newDisk(t, "scope="+scope)
		task := d.Put("k", "v").Task
		d.trust()
		d.clone("shop", other)
		assert.Empty(t, d.clone("second", shop).Contents(), "a new clone of the first origin")
		assert.NotEqual(t, task, d.in("second").Put("mine", "x").Task)
		assert.Equal(t, task, d.task())
		assert.False(t, d.Here().Project.Trusted)
		assert.Equal(t, scope == "remote", d.clone("third", other).task() == task)
		assert.Equal(t, scope == "remote", d.clone("fourth", shop).task() == d.in("second").task())
	}
}

func TestClonesWithAnAliasShareATaskWhereTheScopeIsRemote(t *testing.T) {
	d := newDisk(t, "scope=remote")
	d.Write(".ssh/config", "Host work\n  HostName example.com\n")
	d.Write(".gitconfig", "[url \"https://example.com/\"]\ninsteadOf = ex:\n")
	d.Put("k", "v")
	assert.Len(t, d.clone("by-ssh", "git@work:team/shop.git").Contents(), 1)
	assert.Len(t, d.clone("by-git", "ex:team/shop").Contents(), 1)

	d.WriteVault(vault.RemoteID("work/team/api"), sample.Facts(2))
	assert.Len(t, d.clone("api", "git@work:team/api").Contents(), 2, "a vault under the alias's own ID")
}

// fill gives the project "shop" a task of each kind that is inside it, and returns them.
func (d disk) fill() []string {
	d.in("shop/api").link("api", true)
	plugins := vault.FolderID(d.Path("shop/web"))
	d.Write("shop/web/index.html", "")
	d.WriteVault(plugins, sample.Facts(1))
	return []string{
		plugins, d.Put("k", "own").Task, d.naming("named").Put("k", "x").Task,
		d.in("").naming("api").Put("k", "x").Task,
		d.clone("shop/vendor/lib", other).Put("k", "nested").Task,
	}
}

func TestOffAndExcludedCoverEverythingInside(t *testing.T) {
	for reason, set := range map[project.Reason]func(disk) error{
		project.Off:      func(d disk) error { return d.setMode(config.Off) },
		project.Excluded: func(d disk) error { return d.exclude(true) },
	} {
		d := newDisk(t)
		beside := d.clone("shop-2", "").Put("k", "x").Task
		inside := d.fill()
		require.NoError(t, set(d))
		d.move("shop", "moved")
		inside = append(inside, d.clone("moved/later", "").Put("k", "x").Task,
			d.in("moved").naming("later").Put("k", "x").Task)

		for _, task := range inside {
			assert.Equal(t, reason, d.staysHome(task), task)
			assert.Equal(t, reason == project.Off, d.in("shop-2").naming(task).asModel() != nil, task)
		}
		d.in("moved").naming(beside).Put("more", "x")
		assert.Empty(t, d.staysHome(beside))
		assert.Equal(t, reason == project.Off, d.in("moved/vendor/lib").asModel() != nil)
	}
}

func TestAModelLearnsNothingOfATaskThatIsOff(t *testing.T) {
	d := newDisk(t)
	d.fill()
	reader := d.clone("blog", "")
	_, _, err := d.SetReads(t.Context(), reader.Owner, "api", true)
	require.NoError(t, errors.Join(err, d.setMode(config.Off)))

	reader.Owner.ByHand = false
	assert.Zero(t, reader.Here().Visible.Len())
	tasks, err := d.Tasks(t.Context(), reader.Owner)
	require.NoError(t, err)
	assert.Empty(t, tasks)
}

func TestASettingIsLiftedWhereItWasMade(t *testing.T) {
	d := newDisk(t)
	inside := d.fill()
	require.NoError(t, errors.Join(d.setMode(config.Off), d.exclude(true)))
	nested := d.in("shop/vendor/lib")
	require.ErrorContains(t, nested.setMode(config.On), "run this there first")
	require.ErrorContains(t, nested.exclude(false), "run this there first")

	require.NoError(t, d.in("").naming("named").setMode(config.On))
	assert.Equal(t, project.Excluded, d.staysHome("named"), "turning it on does not make it travel")
	require.NoError(t, errors.Join(d.in("").naming("named").exclude(false), d.setMode(config.On), d.exclude(false)))
	for _, task := range inside {
		assert.Empty(t, d.staysHome(task), task)
	}
}

func TestWhatLeavesAnExcludedProjectStaysAtHome(t *testing.T) {
	d := newDisk(t)
	d.in("").naming("older").Put("k", "x")
	d.link("older", false)
	nested := d.clone("shop/lib", other).Put("k", "x").Task
	second := d.clone("second", shop).Put("k", "x").Task
	require.NoError(t, d.exclude(true))

	d.copy("shop/lib", "copy")
	assert.Equal(t, project.Excluded, d.staysHome(d.in("copy").Put("k", "x").Task))
	d.link("", false)
	d.move("shop/lib", "lib")
	d.in("lib").Here()
	d.clone("shop", "git@example.com:team/renamed").Here()
	d.remove("shop/.git")
	for _, task := range []string{"older", nested, second, d.Put("k", "x").Task} {
		assert.Equal(t, project.Excluded, d.staysHome(task), task)
	}
}

func TestTheVaultOfAnUnknownFolderWaitsWhileAProjectStaysAtHome(t *testing.T) {
	d := newDisk(t)
	unknown := vault.FolderID(d.Path("blog"))
	d.WriteVault(unknown, sample.Facts(1))
	assert.Empty(t, d.staysHome(unknown))
	require.NoError(t, d.exclude(true))
	assert.Equal(t, project.Unplaced, d.staysHome(unknown))
	d.in("blog").Here()
	assert.Empty(t, d.staysHome(unknown))
}

func TestWithoutItsRecordsModelsGetNothing(t *testing.T) {
	const file = ".dsh/storages/mcp-memory/" + project.File
	for name, damage := range map[string]func(disk){
		"cut short": func(d disk) { d.Write(file, d.Read(file)[:40]) },
		"emptied":   func(d disk) { d.Write(file, "") },
		"no list":   func(d disk) { d.Write(file, "{}") },
		"missing where sync is on": func(d disk) {
			d.Write(".dsh/storages/mcp-memory/sync/place.json", "{}")
			d.remove(file)
		},
	} {
		d := newDisk(t)
		task := d.Put("k", "v").Task
		require.NoError(t, d.setMode(config.Off))
		damage(d)

		c := d.in("blog").Serve()
		for tool, a := range map[string]memtest.Args{
			"memory_remember":   {"taskId": task, "key": "k", "content": "x"},
			"memory_recall":     {"taskId": task, "key": "k"},
			"memory_list_tasks": {}, "memory_context": {}, "memory": {"content": "A note."},
		} {
			assert.Contains(t, c.Try(tool, a).Text(), "run `mcp-memory doctor`", "%s: %s", name, tool)
		}
		assert.Equal(t, "v", d.naming(task).Contents()["k"], "a person can still read")
		_, err := d.Resolve(t.Context(), d.Owner)
		require.ErrorContains(t, err, project.File+".bak")

		d.Write(file, d.Read(file+".bak"))
		require.ErrorIs(t, d.asModel(), scope.ErrOff, name)
	}
}

func TestOnlyMemoryOrASettingLeavesARecordAndAMark(t *testing.T) {
	d := newDisk(t)
	before := d.Files()
	d.Here()
	assert.Equal(t, before, d.Files())
	d.Put("k", "v")
	before = d.Files()
	assert.Contains(t, before, "shop/.git/mcp-memory-project")
	d.in("shop/api").Here()
	assert.Equal(t, before, d.Files())
}

func TestTwoHomesShareOneMark(t *testing.T) {
	d := newDisk(t)
	d.Put("k", "first")
	second := disk{memtest.NewHome(t).Open()}
	second.Owner.Folder = d.Path("shop")
	second.Put("k", "second")
	d.move("shop", "moved")
	second.Owner.Folder = d.Path("moved")
	assert.Equal(t, []string{"first", "second"}, []string{d.in("moved").Contents()["k"], second.Contents()["k"]})
}

func TestOtherClonesOfWhatStaysAtHomeStayToo(t *testing.T) {
	d := newDisk(t).clone("first", "git@example.com:team/client")
	require.NoError(t, d.setMode(config.Off))
	for folder, origin := range map[string]string{"second": "git@example.com:team/client", "local": d.Path("first")} {
		assert.Equal(t, project.Off, d.staysHome(d.clone(folder, origin).Put("k", "x").Task), folder)
	}
}

func TestAProjectThatIsOffByTheSettingsFileIsOffFromEverywhere(t *testing.T) {
	h := memtest.NewHome(t)
	h.Write(".dsh/mcp-memory.json", `{"mode": "off"}`)
	d := disk{h.Open()}
	d.Owner.ByHand = true
	hidden := d.clone("client", "git@example.com:team/client").Put("k", "x").Task
	open := d.clone("open", "git@example.com:team/open")
	require.NoError(t, open.setMode(config.On))
	assert.Equal(t, project.Off, d.staysHome(hidden))
	assert.Empty(t, d.staysHome(open.Put("k", "x").Task))
	require.ErrorIs(t, open.naming(hidden).asModel(), scope.ErrOff)
	require.NoError(t, open.naming("named").asModel())

	assert.Equal(t, project.Off, d.in("client").Here().Project.StaysHome())
	assert.Empty(t, open.Here().Project.StaysHome())
	assert.Equal(t, project.Off, d.staysHome(d.in("client").naming("clients").Put("k", "x").Task))
	assert.Empty(t, d.staysHome(open.naming("named").Put("k", "x").Task))
	assert.Equal(t, project.Off, disk{h.Open("mode=on")}.staysHome(hidden), "a variable for one run sends nothing")
}

func TestCallsThatFindAMoveTogetherAllStayInTheProject(t *testing.T) {
	d := newDisk(t)
	task, folder := d.Put("k", "v").Task, "shop"
	for round := range 20 {
		d.move(folder, fmt.Sprint("moved", round))
		folder = fmt.Sprint("moved", round)
		moved := d.in(folder)
		var calls sync.WaitGroup
		for range 4 {
			calls.Go(func() {
				for range 20 {
					assert.Equal(t, task, moved.task())
				}
			})
		}
		calls.Wait()
	}
}

func TestARenamedProjectWhoseFolderIsTakenStaysOffAndIsToldOfItsTask(t *testing.T) {
	d := newDisk(t).clone("p", "")
	task := d.Put("k", "x").Task
	require.NoError(t, d.setMode(config.Off))
	d.move("p", "archive")
	d.clone("p", "").task()
	archive := d.in("archive")
	require.ErrorIs(t, archive.asModel(), scope.ErrOff)
	assert.Equal(t, task, archive.Here().Project.Formers()[0].Task)
}
