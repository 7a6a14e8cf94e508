//go:build e2e

package e2e

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// use recalls an entry through a server, and waits until the use is stored. A server writes the count in the
// background, and one that ends first may drop it, as may a command.
func (m machine) use(server client, key string) {
	m.Helper()
	server.Must("memory_recall", args{"key": key})
	require.EventuallyWithT(m, func(t *assert.CollectT) {
		listed, err := m.command("mcp-memory", "list", "--json").Output()
		require.NoError(t, err)
		assert.Contains(t, string(listed), `"usedAt": 1`)
	}, time.Minute, 20*time.Millisecond)
}

func TestARenameMarksFactsInThatCheckoutOnly(t *testing.T) {
	t.Parallel()
	for _, m := range []machine{newMachine(t), startDatabase(t).machine()} {
		m.Write("shop/src/auth.go", "func checkToken() {}\n")
		m.Write("shop/src/cart.go", "func addItem() {}\n")
		m.git("init", "-q")
		m.git("add", ".")
		m.git("commit", "-qm", "start")
		m.git("worktree", "add", "-q", "../feature")
		m.run("remember", "login", "checkToken in src/auth.go guards every route.")
		m.run("remember", "basket", "src/cart.go keeps prices in cents.")

		feature := m.in("feature")
		feature.Write("feature/src/auth.go", "// An edit.\nfunc checkToken(s string) {}\n")
		assert.NotContains(t, feature.run("context"), "[gone")
		feature.Write("feature/src/auth.go", "func verifyToken() {}\n")
		feature.git("mv", "src/cart.go", "src/basket.go")
		assert.Regexp(t, `(?s)cents\. \[gone: src/cart\.go\].*route\. \[gone: checkToken\]`, feature.run("context"))
		assert.NotContains(t, m.run("context"), "[gone")

		m.use(m.serve(), "basket")
	}
}

func TestAReleasedProgramKeepsTheNewFields(t *testing.T) {
	t.Parallel()
	for _, r := range releases(t) {
		m := newMachine(t).with("MCP_MEMORY_TASK=shop")
		released := r.install(m)
		m.run("link", "shop")
		m.Write("shop/src/auth.go", "func checkToken() {}\n")
		m.run("remember", "old", "x")
		m.run("remember", "login", "checkToken in src/auth.go", "--replaces", "old", "--expires", "14d")
		entry := m.run("recall", "login", "--json")
		require.Regexp(t, `(?s)expiresAt.*replaces.*files.*checkToken`, entry)
		for _, arguments := range [][]string{{"remember", "other", "y"}, {"forget", "login"}, {"undo"}} {
			m.output(m.command(released, arguments...))
		}
		assert.JSONEq(t, entry, m.run("recall", "login", "--json"))
	}
}

func TestAFactThatOneSharesReachesTheOtherThroughGit(t *testing.T) {
	t.Parallel()
	ana, bo := newMachine(t), startDatabase(t).machine()
	origin := ana.in("origin.git")
	origin.git("init", "-q", "--bare", "-b", "main")
	ana.git("clone", "-q", origin.dir, ".")
	ana.git("checkout", "-qb", "main")
	publish := func(m machine) {
		m.git("add", "-A")
		m.git("commit", "-qm", "facts")
		m.git("push", "-q", "origin", "HEAD")
	}
	ana.run("remember", "端口", "The database listens on 5544.")
	ana.run("remember", "region", "We deploy to Frankfurt.")
	ana.run("share", "端口", "region")
	publish(ana)

	bo.git("clone", "-q", "--config", "core.autocrlf=true", origin.dir, ".")
	server := bo.serve()
	seen := func() string { return server.Prompt("memory_context", args{}) }
	assert.Contains(t, seen(), "`mcp-memory trust`")
	assert.NotRegexp(t, "5544|端口|region", seen())
	bo.run("trust")
	assert.Regexp(t, `端口 \(\S+, shared\): The database listens on 5544\.\n`, seen())

	bo.git("checkout", "-qb", "move")
	bo.Write("shop/.mcp-memory/region.md", "We deploy to Dublin.\n")
	publish(bo)
	assert.Contains(t, seen(), "Dublin")
	bo.git("checkout", "-q", "main")
	assert.Contains(t, seen(), "Frankfurt")

	ana.Write("shop/.mcp-memory/region.md", "We deploy to Paris.\n")
	publish(ana)
	bo.git("pull", "-q")
	merge := bo.command("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "merge", "move")
	require.Error(t, merge.Run())
	assert.Regexp(t, `(?s)5544.*region\.md: line 1: .*merge conflict`, seen())
	assert.NotRegexp(t, "Paris|Dublin", seen())
	assert.Contains(t, bo.run("doctor"), "merge conflict")
}
