package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/memtest"
)

const releasesDir = "testdata/releases"

// A release is what the program of a released commit has stored, and the names that it had.
type release struct {
	t      *testing.T
	commit string
}

func releases(t *testing.T) (all []release) {
	folders, err := os.ReadDir(releasesDir)
	require.NoError(t, err)
	require.NotEmpty(t, folders)
	for _, folder := range folders {
		all = append(all, release{t, folder.Name()})
	}
	return all
}

func (r release) path(name string) string { return filepath.Join(releasesDir, r.commit, name) }

func (r release) read(name string) string {
	data, err := os.ReadFile(r.path(name))
	require.NoError(r.t, err)
	return string(data)
}

// unpack puts a release's files into a machine, and sets its clock to just after they were
// written, since history and sessions expire. It returns the token that was issued.
func (r release) unpack(m machine, archive string) (_ machine, token string) {
	for _, file := range txtar.Parse([]byte(r.read(archive))).Files {
		m.Write(file.Name, string(file.Data))
	}
	return m.with(startVariable + "=" + strings.TrimSpace(m.Read("time"))), strings.TrimSpace(m.Read("token"))
}

// linkedFolder need not exist to be linked.
var linkedFolder = filepath.FromSlash("/src/shop")

// useReleased uses each thing that the release has stored.
func useReleased(m machine, token string) {
	shop := m.with("MCP_MEMORY_CWD=" + linkedFolder)
	assert.Regexp(m, `(?s)Uses pnpm\..*喜欢简短的回答.*商城 \[taskId: shop\].*stack \(.*pinned.*Go and PostgreSQL.*Dublin`,
		shop.run("context"), "the link")
	assert.Equal(m, "shop", m.serve().Session(args{"id": "bound"}).Task(), "the binding")

	url, header := m.serveHTTP(), http.Header{"Authorization": {"Bearer " + token}}
	assert.Contains(m, memtest.ToolAnswer(m.TB, memtest.Remote(url, header), "memory_search",
		args{"taskId": "shop", "query": "db"}), "PostgreSQL", "the token")
	assert.Contains(m, memtest.ToolAnswer(m.TB, memtest.Remote(url, header), "memory_search", args{"taskId": "blog"}),
		"limited to the tasks")
	health, err := http.Get(strings.Replace(url, "/mcp", "/healthz", 1))
	require.NoError(m, err)
	defer health.Body.Close()
	assert.Equal(m, http.StatusOK, health.StatusCode)

	shop.run("undo")
	assert.Equal(m, "We deploy to Frankfurt.", shop.run("recall", "region"), "the history")
	shop.run("undo")
	assert.NotContains(m, shop.run("notes"), "喜欢")
}

func TestAReleasedHomeFolderOpensWhole(t *testing.T) {
	for _, r := range releases(t) {
		m, token := r.unpack(newMachine(t), "home.txtar")
		assert.JSONEq(t, r.read("export.json"), m.run("export", "--all"), r.commit)
		useReleased(m, token)
	}
}

func TestAReleasedExportComesBackWhole(t *testing.T) {
	for _, r := range releases(t) {
		m := newMachine(t)
		m.pipe(r.read("export.json"), "import", "-")
		assert.JSONEq(t, r.read("export.json"), m.run("export", "--all"), r.commit)
		m.run("undo", "--task", "blog")
		assert.NotContains(t, m.run("notes"), "喜欢")
	}
}
