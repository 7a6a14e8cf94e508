//go:build e2e

package e2e

import (
	"flag"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/require"
)

var record = flag.String("record", "", "a released commit, to add to "+releasesDir)

func TestAReleasedDatabaseOpensWhole(t *testing.T) {
	if *record != "" {
		release{t, *record}.record()
	}
	for _, r := range releases(t) {
		db := startDatabase(t)
		m, token := r.unpack(db.machine(), "database.txtar")
		m.output(m.command("psql", "-Xq", "-v", "ON_ERROR_STOP=1", db.url, "-f", m.Path("dump.sql")))
		useReleased(m, token)
	}
}

// build returns the release's program.
func (r release) build() string {
	m := newMachine(r.t)
	archive := exec.Command("git", "archive", "--output", m.Path("source.tar"), r.commit)
	archive.Dir = "../.."
	m.output(archive)
	m.output(m.command("tar", "-xf", m.Path("source.tar")))
	m.goCommand("-C", m.dir, "install", "./cmd/mcp-memory")
	return m.Path("my bin/mcp-memory")
}

func (r release) record() {
	program := r.build()
	require.NoError(r.t, os.MkdirAll(r.path(""), 0o755))
	save := func(name, content string) { require.NoError(r.t, os.WriteFile(r.path(name), []byte(content), 0o644)) }
	save("names.txt", strings.Join(namesOf(newMachine(r.t), program), "\n")+"\n")

	m := newMachine(r.t)
	fill(m, program)
	save("export.json", m.output(m.command(program, "export", "--all"))+"\n")
	save("home.txtar", pack(m))

	db := startDatabase(r.t)
	m = db.machine()
	fill(m, program)
	dump := m.output(m.command("pg_dump", "--no-owner", db.url))
	// Comments and the key of \restrict differ from one installation to the next.
	m.Write("dump.sql", regexp.MustCompile(`(?m)^(--.*|\\(un)?restrict.*|)\n`).ReplaceAllString(dump+"\n", ""))
	save("database.txtar", pack(m))
}

// fill stores what useReleased expects.
func fill(m machine, program string) {
	run := func(arguments ...string) string { return m.output(m.command(program, arguments...)) }
	run("link", "shop", "--cwd", linkedFolder)
	m.Write("token", run("token", "add", "ci", "--tasks", "shop*"))
	run("remember", "editor", "Posts are Markdown.", "--task", "blog")
	c := m.connect(m.command(program, "serve"), args{}).Session(args{"id": "bound"})
	c.Must("memory_bind_task", args{"taskId": "shop", "title": "商城"})
	c.Must("memory_remember", args{"key": "stack", "content": "Go and PostgreSQL", "tags": "db", "pinned": true})
	c.Remember("region", "We deploy to Frankfurt.")
	c.Must("memory", args{"content": "Uses pnpm."})
	c.Must("memory", args{"target": "user", "content": "喜欢简短的回答"})
	c.Remember("region", "We deploy to Dublin.")
	c.Prompt("memory_context", args{})
	require.NoError(m, c.Close())
	m.Write("time", time.Now().Add(time.Hour).UTC().Format(time.RFC3339))
}

func pack(m machine) string {
	var archive txtar.Archive
	files := m.Files()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if files[name] != "" && name != ".dsh/mcp-memory.json" {
			archive.Files = append(archive.Files, txtar.File{Name: name, Data: []byte(files[name])})
		}
	}
	return string(txtar.Format(&archive))
}
