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

	"mcp-memory/internal/dev/memtest"
)

var record = flag.String("record", "", "a released commit, to add to "+releasesDir)

func TestAReleasedDatabaseOpensWhole(t *testing.T) {
	t.Parallel()
	if *record != "" {
		release{t, *record}.record()
	}
	eachRelease(t, func(t *testing.T, r release) {
		db := startDatabase(t)
		m, token := r.unpack(db.machine(), "database.txtar")
		m.output(m.command("psql", "-Xq", "-v", "ON_ERROR_STOP=1", db.url, "-f", m.Path("dump.sql")))
		r.use(m, token)
	})
}

// source unpacks the release's source into the machine's project folder.
func (r release) source(m machine) {
	archive := exec.Command("git", "archive", "--output", m.Path("source.tar"), r.commit)
	archive.Dir = "../../.."
	m.output(archive)
	m.output(m.command("tar", "-xf", m.Path("source.tar")))
}

// install puts the release's program on a machine, and returns its path.
func (r release) install(m machine) string {
	program := once(m.TB, "release "+r.commit, func(m machine) string {
		r.source(m)
		return m.goInstall("-C", m.dir)
	})
	return m.place(program, "released bin")
}

// buildAhead returns the release's program with a clock that is a century ahead.
func (r release) buildAhead() string {
	m := newMachine(r.t)
	r.source(m)
	const main = "shop/cmd/mcp-memory/main.go"
	require.Contains(r.t, m.Read(main), "time.Now")
	m.Write(main, strings.Replace(m.Read(main), "time.Now",
		"func() time.Time { return time.Now().AddDate(100, 0, 0) }", 1))
	return m.goInstall("-C", m.dir)
}

func (r release) record() {
	require.NoDirExists(r.t, r.path(""), "a recorded release is never changed")
	program, ahead := r.install(newMachine(r.t)), r.buildAhead()
	files := map[string]string{"names.txt": strings.Join(namesOf(newMachine(r.t), program), "\n") + "\n"}

	m := newMachine(r.t)
	fill(m, program)
	fillProjects(m, program, ahead)
	fillRules(m, program)
	files["export.json"] = m.output(m.command(program, "export", "--all")) + "\n"
	files["home.txtar"] = pack(m)

	db := startDatabase(r.t)
	m = db.machine()
	fill(m, program)
	fillProjects(m, program, ahead)
	fillRules(m, program)
	// Documents are dumped as text and not in hexadecimal, so that pack finds the paths in them.
	dump := m.output(m.with("PGOPTIONS=-c bytea_output=escape").command("pg_dump", "--no-owner", db.url))
	// Comments and the key of \restrict differ from one installation to the next.
	m.Write("dump.sql", regexp.MustCompile(`(?m)^(--.*|\\(un)?restrict.*|)\n`).ReplaceAllString(dump+"\n", ""))
	files["database.txtar"] = pack(m)

	for _, kind := range placeKinds {
		m = newMachine(r.t)
		fillSync(m, program, kind)
		files[kind+".txtar"] = pack(m)
	}

	require.NoError(r.t, os.Mkdir(r.path(""), 0o755))
	for name, content := range files {
		require.NoError(r.t, os.WriteFile(r.path(name), []byte(content), 0o644))
	}
}

// fill stores what release.use expects of every release.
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

// fillProjects stores what useReleasedProjects expects. The program named ahead has a clock that is ahead.
func fillProjects(m machine, program, ahead string) {
	api, wiki := m.repository("api", apiOrigin), m.repository("wiki", "")
	run := func(m machine, arguments ...string) { m.output(m.command(program, arguments...)) }

	// A folder's own task ID has the hash of its path, so each project is linked to a task with a fixed name.
	run(wiki, "link", "wiki")
	run(wiki, "remember", "format", "Pages are Markdown.")
	run(wiki, "share", "format")
	run(api, "link", "api")
	run(api, "remember", "deploys", "We deploy to Oslo.")
	run(api, "share", "deploys")

	m.Write("api/src/auth.go", "func checkToken() {}\n")
	run(api, "remember", "auth", "Each route checks for itself.")
	run(api, "remember", "login", "checkToken in src/auth.go guards every route.", "--replaces", "auth")
	run(api, "remember", "freeze", "No releases.", "--expires", "2099-01-31")
	run(api, "remember", "staging", "The staging database listens on port 5544.")
	run(api, "remember", "money", "Prices are in cents.")
	server := api.connect(api.command(program, "serve"), args{})
	api.use(server, "login")
	server.Session(args{"id": "next"}).Must("memory_bind_task", args{"taskId": "blog"})
	require.NoError(m, server.Close())

	fillHookSessions(api, program, ahead)

	page, _, _ := m.listen(program, "ui")
	memtest.Post(m.TB, page+"api/look", args{"look": args{"language": "zh", "theme": "dark"}}, nil)

	// An entry and a record get a sortsAt only after writes that are dated ahead of the clock. The notes are another
	// user's, so that the order of the owner's changes stays as fill left it.
	clock := m.in(".").with("MCP_MEMORY_TASK=clock", "MCP_MEMORY_USER=traveller")
	clock.output(clock.command(ahead, "remember", "first", "Written first."))
	clock.output(clock.command(ahead, "notes", "add", "Written second."))
	run(clock, "remember", "last", "Written last.")
}

func fillHookSessions(api machine, program, ahead string) {
	hook := func(program, host string, event args) string {
		cmd := api.command(program, "hook", "--host", host, "--inject-limit", "2")
		cmd.Stdin = strings.NewReader(memtest.Encode(api.TB, event))
		return api.output(cmd)
	}
	require.Contains(api, hook(program, "claude-code", api.startEvent("shown", "startup")), "cents")
	require.Contains(api, hook(program, "claude-code", api.promptEvent("UserPromptSubmit", "shown", stagingQuestion)),
		"5544")
	hook(program, "codex", api.startEvent("wandering", "startup"))
	api.Write("transcript", "{}\n"+`{"$set":{"sessionId":"compacted"}}`+"\n")
	hook(program, "gemini", api.startEvent("compacted", "startup"))
	hook(program, "gemini", api.startEvent("cleared", "startup"))
	hook(program, "gemini", api.startEvent("cleared", "clear"))
	// A server follows only a successor that is dated after its own start, which lies in the future here.
	hook(ahead, "claude-code", api.startEvent("next", "clear"))
}

// fillRules stores what useReleasedRules expects.
func fillRules(m machine, program string) {
	run := func(m machine, arguments ...string) { m.output(m.command(program, arguments...)) }
	for folder, mode := range map[string]string{"web": "on", "audit": "read-only", "client": "off"} {
		project := m.repository(folder, "https://example.com/team/"+folder)
		run(project, "link", folder)
		run(project, "remember", "owner", "It is "+folder+"'s.")
		run(project, "mode", mode)
	}
	web := m.in("web")
	run(web, "link", "--reads", "audit")
	run(web, "remember", "pnpm", "Use pnpm.", "--rule", "--avoid", "run npm install", "--paths", "*.json")
	run(m.in("web/ui"), "link", "web-ui", "--subfolder")
	m.Write("web/NOTES.md", "# Ports\n\nThe proxy listens on 8080.\n")
	run(web, "import", "NOTES.md")
}

// fillSync lets a laptop and the machine's own home sync through a place, and keeps only the latter and the place. It
// stores what useReleasedSync expects.
func fillSync(m machine, program, kind string) {
	place := m.in(kind)
	if kind == "git" {
		place.git("init", "-q", "--bare")
	}
	// With this scope, a repository's task has an ID that is the same at any path.
	desktop := m.repository("shop", shopOrigin).with("MCP_MEMORY_SCOPE=remote")
	laptop := m.repository("laptop/shop", shopOrigin).with("DSH_HOME=" + m.Path("laptop/.dsh"))
	run := func(m machine, arguments ...string) { m.output(m.command(program, arguments...)) }
	// Sync is off during the writes, so that none runs in the background.
	sync := func(m machine) {
		run(m, "sync", "--to", place.dir)
		run(m, "sync", "--remove")
	}
	for name, home := range map[string]machine{"desktop": desktop, "laptop": laptop} {
		sync(home)
		state := strings.TrimPrefix(name+"/.dsh/storages/mcp-memory/sync/state.json", "desktop/")
		m.Write(state, regexp.MustCompile(`"machine": ".*"`).ReplaceAllString(m.Read(state), `"machine": "`+name+`"`))
	}

	for _, key := range []string{"region", "deleted", "settled"} {
		run(desktop, "remember", key, "The desktop has "+key+".")
		run(laptop, "remember", key, "So has the laptop.")
	}
	run(desktop, "notes", "add", "Uses zsh.")
	run(desktop, "remember", "posts", "Posts are Markdown.", "--task", "blog")
	private := desktop.repository("private", "https://example.com/client/private")
	run(private, "remember", "terms", "The client pays late.")
	run(private, "sync", "--exclude")
	run(laptop.repository("laptop/api", apiOrigin), "remember", "errors", "Errors are JSON.")
	sync(laptop)
	sync(desktop)
	copies := regexp.MustCompile(`(?m)^(deleted|settled) \(laptop \w+\)`)
	for _, key := range copies.FindAllString(desktop.output(desktop.command(program, "list")), -1) {
		run(desktop, "forget", key)
	}
	run(desktop, "forget", "deleted")
	run(desktop, "sync", "--to", place.dir)
	run(laptop, "remember", "late", "The desktop has yet to get this.")
	sync(laptop)

	m.Write(".dsh/storages/mcp-memory/sync/machine", "desktop\n")

	// A git place is kept as the files of its branch, and the working copy not at all.
	if kind == "git" {
		m.git("clone", "-q", "-b", "mcp-memory", place.dir, m.Path("branch"))
	}
	for _, folder := range []string{"laptop", "git", "branch/.git", ".dsh/storages/mcp-memory/sync/git"} {
		require.NoError(m, os.RemoveAll(m.Path(folder)))
	}
	m.Write("time", time.Now().Add(time.Hour).UTC().Format(time.RFC3339))
}

// pack returns a machine's files as one archive, with marks in place of its paths and names.
func pack(m machine) string {
	var archive txtar.Archive
	files := m.Files()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if files[name] != "" && name != ".dsh/mcp-memory.json" {
			archive.Files = append(archive.Files, txtar.File{Name: name, Data: []byte(files[name])})
		}
	}
	return strings.NewReplacer(
		m.Root, homeMark, processDocument(m), processMark,
		`"machine": "`+hostname(m)+`"`, `"machine": "`+machineMark+`"`,
	).Replace(string(txtar.Format(&archive)))
}

func TestAReleasedGitRemoteOfSyncGoesOnSyncing(t *testing.T) {
	t.Parallel()
	eachRelease(t, func(t *testing.T, r release) {
		if r.hasSync() {
			useReleasedSync(r.unpackSynced(newMachine(t), "git"), "git")
		}
	})
}
