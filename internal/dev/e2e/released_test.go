package e2e

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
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

// isFirst reports whether this is the first release, which stored only what fill does, and had fewer hooks.
func (r release) isFirst() bool { return r.commit == "8d12d49" }

// hasSync reports whether the release had rules, imports, reads, modes and sync.
func (r release) hasSync() bool { return !r.isFirst() && r.commit != "e709317" }

// A release's files have these marks in place of what differs from one machine to the next.
const homeMark, machineMark, processMark = "{{home}}", "{{machine}}", "{{process}}"

func hostname(m machine) string {
	name, err := os.Hostname()
	require.NoError(m, err)
	return name
}

// processDocument returns the name under which a hook stores the successor of its host's session. The test's
// process stands for the host, since it starts both the hook and the server.
func processDocument(m machine) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "process\x00%s/%d", hostname(m), os.Getpid()))
	return hex.EncodeToString(sum[:16])
}

// localize replaces the marks with what they stand for on a machine. Paths are always in JSON strings.
func localize(m machine, text string) string {
	text = regexp.MustCompile(regexp.QuoteMeta(homeMark)+`[^"]*`).ReplaceAllStringFunc(text, func(path string) string {
		return strings.Trim(memtest.Encode(m.TB, m.Path(strings.TrimPrefix(path, homeMark))), `"`)
	})
	return strings.NewReplacer(machineMark, hostname(m), processMark, processDocument(m)).Replace(text)
}

// unpack puts a release's files into a machine, and sets its clock to just after they were
// written, since history and sessions expire. It returns the token that was issued.
func (r release) unpack(m machine, archive string) (_ machine, token string) {
	for _, file := range txtar.Parse([]byte(localize(m, r.read(archive)))).Files {
		// An archive ends each file with a line break, which this one does not have.
		if strings.HasSuffix(file.Name, "/mcp-memory-trust") {
			file.Data = bytes.TrimSpace(file.Data)
		}
		m.Write(file.Name, string(file.Data))
	}
	return m.with(startVariable + "=" + strings.TrimSpace(m.Read("time"))), strings.TrimSpace(m.Read("token"))
}

// eachRelease runs a test once for each release.
func eachRelease(t *testing.T, test func(*testing.T, release)) {
	for _, r := range releases(t) {
		t.Run(r.commit, func(t *testing.T) { test(t, release{t, r.commit}) })
	}
}

// linkedFolder need not exist to be linked.
var linkedFolder = filepath.FromSlash("/src/shop")

// use uses each thing that the release has stored.
func (r release) use(m machine, token string) {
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

	if !r.isFirst() {
		useReleasedProjects(m)
	}
	if r.hasSync() {
		useReleasedRules(m)
	}
}

func TestAReleasedHomeFolderOpensWhole(t *testing.T) {
	t.Parallel()
	eachRelease(t, func(t *testing.T, r release) {
		m, token := r.unpack(newMachine(t), "home.txtar")
		assert.JSONEq(t, r.read("export.json"), m.run("export", "--all"), r.commit)
		r.use(m, token)
	})
}

func TestAReleasedExportComesBackWhole(t *testing.T) {
	t.Parallel()
	eachRelease(t, func(t *testing.T, r release) {
		m := newMachine(t)
		m.pipe(r.read("export.json"), "import", "-")
		assert.JSONEq(t, r.read("export.json"), m.run("export", "--all"), r.commit)
		m.run("undo", "--task", "blog")
		assert.NotContains(t, m.run("notes"), "喜欢")
	})
}
