//go:build e2e

package e2e

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// newRepository returns a machine in a repository on the branch main, with one commit of some files.
func newRepository(t *testing.T, files map[string]string, options ...string) machine {
	m := newMachine(t)
	m.git(append([]string{"init", "-q", "-b", "main"}, options...)...)
	for name, content := range files {
		m.Write("shop/"+name, content)
	}
	m.commit()
	return m
}

func (m machine) commit() {
	m.git("add", "-A")
	m.git("commit", "-q", "--allow-empty", "-m", "work")
}

// refusal runs a command that must fail, and returns all that it printed.
func (m machine) refusal(arguments ...string) string {
	m.Helper()
	printed, err := m.command("mcp-memory", arguments...).CombinedOutput()
	require.Error(m, err, "%s", printed)
	return string(printed)
}

func TestAFileThatHasPlainlyMovedStaysMarkedWithItsNewPath(t *testing.T) {
	t.Parallel()
	for name, move := range map[string]func(machine){
		"staged":    func(m machine) { m.git("mv", "a.go", "b.go") },
		"untracked": func(m machine) { require.NoError(m, os.Rename(m.Path("shop/a.go"), m.Path("shop/b.go"))) },
		"committed twice": func(m machine) {
			m.git("mv", "a.go", "between.go")
			m.commit()
			m.git("mv", "between.go", "b.go")
			m.commit()
		},
	} {
		m := newRepository(t, map[string]string{"a.go": "package a\n\nfunc Foo() {}\n", "c.go": "package c\n"})
		m.run("remember", "k", "Foo lives in a.go")
		m.run("remember", "other", "Bar lives in c.go")
		move(m)
		m.git("rm", "-q", "c.go")
		assert.Regexp(t, `(?s)moved to b\.go.*c\.go, which is missing`, m.run("confirm", "k", "other"), name)
		m.run("remember", "k", "Foo lives in a.go")
		assert.Contains(t, m.run("context"), "[gone: a.go (now b.go)]", name)
		assert.Contains(t, m.serve().Prompt("recall_memory", args{"path": "b.go"}), "Foo lives", name)

		m.run("remember", "k", "Foo lives in b.go")
		assert.NotContains(t, m.run("context"), "[gone", name)
	}
}

func TestShareAndDoctorSayThatGitIgnoresTheFiles(t *testing.T) {
	t.Parallel()
	m := newRepository(t, map[string]string{".gitignore": ".*\n"})
	m.run("remember", "k", "x")
	assert.Contains(t, m.run("share", "k"), "Git ignores .mcp-memory/k.md")
	assert.Contains(t, m.run("doctor"), "git ignores 1 of the files")
	m.git("add", "-f", ".mcp-memory")
	assert.NotContains(t, m.run("doctor"), "git ignores")
}

func TestAKeyThatWasSharedOnAnotherBranchHoldsOrSaysSo(t *testing.T) {
	t.Parallel()
	m := newRepository(t, nil)
	m.git("checkout", "-qb", "feat/docs")
	m.run("remember", "committed", "x")
	m.run("remember", "stashed", "y")
	m.run("share", "committed")
	m.Write("shop/.mcp-memory/theirs.md", "z\n")
	m.commit()
	m.run("share", "stashed")
	m.git("stash", "-qu")
	m.Write("shop/later.txt", "")
	m.git("stash", "-qu")
	m.git("checkout", "-q", "main")
	assert.Equal(t, words("x", "y"), words(m.run("recall", "committed"), m.run("recall", "stashed")))
	assert.Regexp(t, `shared as .*branch "feat/docs"`, m.refusal("recall", "theirs"))
	assert.NotContains(t, m.refusal("recall", "never"), "shared")
}

func TestEachBranchHasItsHandoffWhereGitKeepsRefsInTables(t *testing.T) {
	t.Parallel()
	for _, hash := range []string{"sha1", "sha256"} {
		m := newRepository(t, nil, "--ref-format=reftable", "--object-format="+hash)
		assert.Contains(t, m.run("context"), "handoff/main.")
		for _, branch := range []string{"feat/一", "b", "a-long/branch-name"} {
			m.git("checkout", "-qb", branch)
			m.commit()
			assert.Contains(t, m.with("PATH=").run("context"), "handoff/"+branch+".", "a host may find no git")
		}
		m.git("worktree", "add", "-q", "../two")
		assert.Contains(t, m.in("two").run("context"), "handoff/two.")
		m.git("checkout", "-q", "--detach")
		assert.Contains(t, m.run("context"), "the key handoff.")
	}
}

func TestTheWorkspacesOfJujutsuAreOneProject(t *testing.T) {
	t.Parallel()
	for _, layout := range []string{"--colocate", "--no-colocate"} {
		m := newMachine(t)
		m.output(m.command("jj", "git", "init", layout))
		m.output(m.command("jj", "workspace", "add", "../two"))
		m.run("remember", "k", "zebra")
		for _, folder := range []string{"shop/src", "two", "two/src"} {
			assert.Equal(t, "zebra", m.in(folder).run("recall", "k"), folder)
		}
	}
}

func TestRenamingBesideSharedFactsNeedsOnlyOneConnection(t *testing.T) {
	t.Parallel()
	db := startDatabase(t)
	m := db.machine().with("MCP_MEMORY_STORE=" + db.url + "?pool_max_conns=1")
	m.git("init", "-q")
	m.run("remember", "theirs", "x")
	m.run("share", "theirs")
	m.run("remember", "mine", "y")
	assert.Contains(t, m.in("shop/api").run("rename", "mine", "renamed"), "Renamed")
}

func TestAFactKeepsItsBranchUntilThatIsGone(t *testing.T) {
	t.Parallel()
	for _, format := range words("files", "reftable") {
		m := newRepository(t, map[string]string{"api/a.go": ""}, "--ref-format="+format)
		for _, branch := range words("merged", "dropped") {
			m.git("checkout", "-q", "-b", "feat/"+branch, "main")
			m.commit()
			m.in("shop/api").run("remember", branch, "The limit is 5, as "+branch+".")
			m.run("remember", "handoff/feat/"+branch, "Next: "+branch)
		}
		assert.Regexp(t, `- dropped \([\d-]+, in api\)`, m.run("context"))
		m.git("checkout", "-q", "main")
		m.git("pack-refs", "--all")
		assert.Regexp(t, `- dropped \([\d-]+, on feat/dropped\)`, m.in("shop/api").run("context"))
		assert.Contains(t, m.run("remember", "merged", "The limit is 3."), "on the branch feat/merged")
		m.run("undo")

		m.git("merge", "-q", "feat/merged")
		m.git("branch", "-q", "-D", "feat/merged", "feat/dropped")
		assert.NotContains(t, m.run("context"), "on feat/")
		assert.Equal(t, words("branch   dropped", "handoff  handoff/feat/dropped", "handoff  handoff/feat/merged"),
			captures(`(?m)^((?:branch|handoff) +\S+)`, m.run("review")), format)
		m.run("confirm", "dropped")
		assert.NotRegexp(t, "(?m)^branch", m.run("review"))
	}
}
