package project_test

import (
	"path/filepath"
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

const state = ".dsh/storages/mcp-memory/"

type object = memtest.Args

func (d disk) released(name string, content object) {
	content["version"] = 1
	d.Write(state+name, memtest.Encode(d.TB, content))
}

func TestTheFilesOfEarlierReleasesBecomeRecords(t *testing.T) {
	d := newDisk(t)
	d.clone("client", other).clone("wiki", "").clone("stranger", "")
	id := func(folder string) string { return vault.FolderID(d.Path(folder)) }
	for _, task := range []string{id("shop"), id("client"), id("away"), "api"} {
		d.WriteVault(task, sample.Facts(1))
	}
	d.Write("wiki/.git/mcp-memory-trust", "MARK")
	d.Write(state+"vectors/model/api.vectors", "paid for")
	d.released("links.json", object{
		"links": object{d.Path("client/api"): "api"}, "reads": object{id("shop"): []string{"api"}},
		"modes": object{d.Path("client"): "off"}, "taskModes": object{id("client"): "off", "named": "read-only"},
	})
	d.released("trust.json", object{
		"projects": object{d.Path("shop"): "example.com/team/shop", d.Path("wiki"): "", d.Path("stranger"): ""},
		"marks":    object{d.Path("wiki"): "MARK", d.Path("stranger"): "MARK"},
	})
	d.released("places.json", object{"tasks": object{
		id("shop"): object{"folder": d.Path("shop"), "remote": "example.com/team/shop"},
		id("away"): object{"folder": d.Path("away"), "remote": "example.com/team/away"},
	}})
	d.released("sync/at-home.json", object{"projects": object{d.Path("away"): "example.com/team/away"}})

	assert.True(t, d.in("wiki").Here().Project.Trusted)
	assert.False(t, d.in("stranger").Here().Project.Trusted)
	d.move("shop", "moved")
	p := d.in("moved").Here()
	assert.Equal(t, []any{id("shop"), true, []string{"api"}}, []any{p.Task.ID, p.Project.Trusted, p.Reads})
	assert.Equal(t, config.ReadOnly, d.in("").naming("named").Here().Mode)
	assert.Equal(t, project.Excluded, d.staysHome(id("away")))
	assert.Len(t, d.clone("away", "git@example.com:team/away").Contents(), 1, "it is back")

	require.ErrorIs(t, d.in("wiki").naming("api").asModel(), scope.ErrOff)
	assert.Regexp(t, `(?s)"version": 2.*"api": "off"`, d.Read(state+"links.json"), "an earlier release goes by this")
	require.NoError(t, d.in("client").setMode(config.On))
	require.NoError(t, d.in("client/api").asModel())
	assert.NotContains(t, d.Read(state+"links.json"), "off")

	assert.Equal(t, "paid for", d.Read(state+"cache/vectors/model/api.vectors"))
	assert.NoFileExists(t, d.Path(state+"trust.json"))
}

func TestADamagedFileOfAnEarlierReleaseIsNotTakenForAnEmptyOne(t *testing.T) {
	for _, name := range []string{"links.json", "sync/at-home.json"} {
		d := newDisk(t)
		d.Write(state+name, `{"version": 1, "modes": {"`)
		require.ErrorContains(t, d.naming("shop").asModel(), filepath.Base(name))
		assert.NoFileExists(t, d.Path(state+project.File))
	}
}
