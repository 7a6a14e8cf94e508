package e2e

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"mcp-memory/internal/dev/memtest"
)

// The functions here use what the releases with sync have stored. The ones that store it are in record_test.go.

const shopOrigin = "https://example.com/team/shop.git"

// placeKinds are also the names of the places' folders, and of their records.
var placeKinds = []string{"folder", "git"}

func useReleasedRules(m machine) {
	web := m.in("web")
	assert.Regexp(m, `(?s)It also reads: audit.*RULES.*Use pnpm`, web.run("context"))
	install := args{
		"hook_event_name": "PreToolUse", "session_id": "held", "cwd": web.dir, "tool_name": "Bash",
		"tool_input": args{"command": "npm install"},
	}
	assert.Contains(m, web.pipe(memtest.Encode(m.TB, install), "hook"), "Use pnpm", "the pattern")
	assert.Contains(m, m.in("web/ui").run("context"), "[taskId: web-ui]", "the package's link")
	assert.Equal(m, "It is web's.", m.in("web/ui").run("recall", "owner"), "the package reads its project")

	m.Write("web/NOTES.md", "# Ports\n\nThe proxy listens on 9090.\n")
	web.run("import", "NOTES.md", "--update")
	assert.Contains(m, web.run("recall", "Ports"), "9090", "the record of the import")

	assert.Contains(m, m.in("audit").serve().Try("memory_remember", args{"key": "k", "content": "x"}).Text(),
		"read-only")
	assert.Contains(m, m.in("client").serve().Try("memory_recall", args{"key": "owner"}).Text(), "turned memory off")
	assert.Contains(m, web.serve().Try("memory_recall", args{"key": "owner", "taskId": "client"}).Text(),
		"turned memory off")
}

// unpackSynced returns a machine in the project "shop", with the release's home and a place of some kind.
func (r release) unpackSynced(m machine, kind string) machine {
	m.Write("token", "")
	m, _ = r.unpack(m, kind+".txtar")
	if kind == "git" {
		m.in("git").git("init", "-q", "--bare")
		branch := m.in("branch")
		branch.git("init", "-q")
		branch.git("add", "-A")
		branch.git("commit", "-qm", "The recorded files")
		branch.git("push", "-q", m.Path("git"), "HEAD:refs/heads/mcp-memory")
	}
	return m.with("MCP_MEMORY_SCOPE=remote")
}

// useReleasedSync syncs the recorded home, and then a new one.
func useReleasedSync(m machine, kind string) {
	assert.Equal(m, "Errors are JSON.", m.repository("api", apiOrigin).with("MCP_MEMORY_SCOPE=project").
		run("recall", "errors"), "what has arrived for a repository")
	assert.Contains(m, m.run("sync"), "Synced. Changes sent: 0.")

	fresh := m.repository("fresh/shop", shopOrigin).with("DSH_HOME="+m.Path("fresh/.dsh"), "MCP_MEMORY_SCOPE=project")
	fresh.run("sync", "--to", m.Path(kind))
	for _, home := range []machine{m, fresh} {
		keys := slices.Sorted(maps.Keys(home.stored("")))
		assert.Regexp(m, `^\[late region region \(laptop \w+\) settled\]$`, keys, "deletions and conflicts")
		assert.Contains(m, home.run("notes"), "Uses zsh.")
		assert.Equal(m, "Posts are Markdown.", home.run("recall", "posts", "--task", "blog"))
	}
	assert.NotContains(m, fresh.run("export", "--all"), "pays late", "the exclusion")
	assert.Equal(m, "The client pays late.", m.in("private").run("recall", "terms"))
}

func TestAReleasedFolderOfSyncGoesOnSyncing(t *testing.T) {
	t.Parallel()
	eachRelease(t, func(t *testing.T, r release) {
		if r.hasSync() {
			useReleasedSync(r.unpackSynced(newMachine(t), "folder"), "folder")
		}
	})
}
