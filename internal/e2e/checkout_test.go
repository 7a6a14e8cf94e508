//go:build e2e

package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (m machine) git(arguments ...string) {
	m.output(m.command("git",
		append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, arguments...)...))
}

func TestARenameMarksFactsInThatCheckoutOnly(t *testing.T) {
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

		assert.Eventually(t, func() bool {
			m.run("recall", "basket")
			return strings.Contains(m.run("list", "--json"), `"usedAt": 1`)
		}, time.Minute, time.Millisecond)
	}
}

func TestAReleasedProgramKeepsTheNewFields(t *testing.T) {
	for _, r := range releases(t) {
		m, released := newMachine(t), r.build()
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
