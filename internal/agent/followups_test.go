package agent_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/agent"
	"mcp-memory/internal/agent/toolcall"
	"mcp-memory/internal/dev/memtest"
	"mcp-memory/vault"
)

// A worker is an agent's session in a git project.
type worker struct{ memtest.Memory }

func newWorker(t *testing.T, patterns ...string) worker {
	w := worker{memtest.Parallel(t, "")}
	for _, file := range []string{"src/a.go", "CHANGELOG.md", "package.json"} {
		w.Write("shop/"+file, "")
	}
	w.git("init", "-q")
	w.commit()
	remember(w.Memory, vault.Fact{Key: "step", Content: "Finish the job.", Avoid: patterns})
	w.prompt()
	return w
}

func (w worker) git(arguments ...string) {
	options := []string{"-C", w.Path("shop"), "-c", "user.name=a", "-c", "user.email=a@example.com"}
	output, err := exec.Command("git", append(options, arguments...)...).CombinedOutput()
	require.NoError(w, err, "%s", output)
}

func (w worker) commit() {
	w.git("add", "-A")
	w.git("commit", "-qm", "x")
}

func (w worker) prompt() { handle(w.Memory, agent.Event{Moment: agent.Prompt, Prompt: "go on"}) }

// edit returns what comes with the result.
func (w worker) edit(file string) string {
	call := toolcall.Call{Files: []string{w.Path("shop/" + file)}, Edits: true}
	return handle(w.Memory, agent.Event{Moment: agent.AfterTool, Call: call}).Text
}

// run returns the reason for holding a line.
func (w worker) run(line string) string {
	w.Clock.Advance(time.Minute)
	call := toolcall.Call{Line: line, Folder: w.Path("shop")}
	return handle(w.Memory, agent.Event{Moment: agent.BeforeTool, Call: call}).Text
}

func (w worker) fail(line string) {
	handle(w.Memory, agent.Event{Moment: agent.AfterTool, Call: toolcall.Call{Line: line, Failure: "failed"}})
}

func (w worker) stop() string { return handle(w.Memory, agent.Event{Moment: agent.Stop}).Text }

const lint = "edit src/** without run make lint"

func TestAFollowUpSpeaksOnceAtEachMoment(t *testing.T) {
	w := newWorker(t, lint)
	assert.Empty(t, w.edit("docs/a.md")+w.edit("../src/outside.go")+w.stop())
	assert.Regexp(t, "^[^\n]*run `make lint`[^\n]*$", w.edit("src/a.go"))
	assert.Empty(t, w.edit("src/b.go"))
	assert.Regexp(t, "(?s)Finish the job.*src/a.go, src/b.go: run `make lint`", w.run("git commit -m x"))
	assert.Empty(t, w.run("git commit -m x")+w.run("git push")+w.stop())

	w.prompt()
	assert.NotEmpty(t, w.edit("src/a.go"))
	sent := w.stop()
	assert.Contains(t, sent, "Finish the job")
	handle(w.Memory, agent.Event{Moment: agent.Prompt, Prompt: sent})
	assert.Empty(t, w.edit("src/a.go")+w.stop(), "our own message starts no turn")

	w.prompt()
	w.edit("src/a.go")
	assert.Empty(t, w.stop(), "it was passed over twice")
	assert.NotEmpty(t, w.run("gh pr create"))
}

func TestACommandSettlesAFollowUpUnlessItFails(t *testing.T) {
	w := newWorker(t, lint)
	w.edit("src/a.go")
	assert.Empty(t, w.run("make lint && git commit -m x")+w.stop())
	eventually(w.Memory, func() bool { return w.Stats(t.Context(), w.Here()).Done == 1 })
	w.fail("make lint")
	assert.NotEmpty(t, w.stop())

	const line = "sed -i s/a/b/ src/a.go && git commit -am x"
	assert.NotEmpty(t, w.run(line))
	assert.Empty(t, w.run(line), "a repeated call runs, although it edits")
	eventually(w.Memory, func() bool { return w.Stats(t.Context(), w.Here()).Reminded == 2 })
}

func TestAFileThatChangesByAnyMeansServesUpToTheNextCommit(t *testing.T) {
	w := newWorker(t, "edit src/** without edit CHANGELOG.md")
	w.Write("shop/CHANGELOG.md", "by the user, beforehand")
	assert.Empty(t, w.edit("src/a.go")+w.edit("src/b.go")+w.run("git commit -am x"))
	w.commit()
	assert.Empty(t, w.run("git push")+w.stop(), "the commit does not undo it")

	assert.NotEmpty(t, w.edit("src/a.go"))
	w.Write("shop/CHANGELOG.md", "by a script, which also commits")
	w.commit()
	assert.Empty(t, w.stop())

	w.edit("src/a.go")
	assert.Contains(t, w.stop(), "update CHANGELOG.md")
}

func TestACommandMayOweAnEditEachTime(t *testing.T) {
	w := newWorker(t, "run git push before edit package.json")
	w.Clock.Advance(time.Hour)
	handle(w.Memory, agent.Event{Moment: agent.Start})
	assert.Empty(t, w.run("echo 2 > package.json")+w.run("git push"))
	w.fail("git push")
	assert.Empty(t, w.run("git push origin"))
	assert.NotEmpty(t, w.run("git push"))

	w.prompt()
	require.NoError(t, os.Chtimes(w.Path("shop/package.json"), w.Now(), w.Now()))
	assert.Empty(t, w.run("git push"), "it has changed out of our sight")
}

func TestWhatAnEarlierTurnOrALaterFailureLeavesSendsNoTurnBack(t *testing.T) {
	w := newWorker(t, lint)
	w.edit("src/a.go")
	w.run("make lint")
	w.run("make lint other")
	w.fail("make lint other")
	assert.Empty(t, w.stop(), "it has passed once since the edit")

	w.edit("src/a.go")
	w.prompt() // The user has interrupted the turn.
	assert.Empty(t, w.stop())
	assert.NotEmpty(t, w.run("git commit"))
}

func TestAForgottenFollowUpSaysNothing(t *testing.T) {
	w := newWorker(t, lint)
	w.edit("src/a.go")
	_, err := w.Forget(t.Context(), w.Here(), "step")
	require.NoError(t, err)
	assert.Empty(t, w.run("git commit")+w.stop())
}

func TestAPackagesFollowUpCountsForItsOwnFiles(t *testing.T) {
	w := newWorker(t)
	_, _, err := w.Link(t.Context(), w.Owner, w.Path("shop/src"), true, "api")
	require.NoError(t, err)
	fact := vault.Fact{Key: "gen", Content: "Generate.", Avoid: []string{"edit *.go without run make gen"}}
	_, err = w.Remember(t.Context(), w.At(w.Owner.In("api")), fact)
	require.NoError(t, err)
	assert.Empty(t, w.edit("other.go")+w.stop())
	assert.NotEmpty(t, w.edit("src/a.go"))
	assert.Empty(t, w.run("make gen")+w.edit("other.go")+w.stop())
	w.edit("src/a.go")
	assert.Contains(t, w.stop(), "Generate.")
}

func TestTheEntriesOfSeveralPackagesKeepToTheLimitOfAnOffer(t *testing.T) {
	w := newWorker(t)
	call := toolcall.Call{Edits: true}
	for _, task := range []string{"api", "web"} {
		w.Write("shop/"+task+"/a.go", "")
		call.Files = append(call.Files, w.Path("shop/"+task+"/a.go"))
		_, _, err := w.Link(t.Context(), w.Owner, w.Path("shop/"+task), true, task)
		require.NoError(t, err)
		for _, key := range []string{"one", "two"} {
			fact := vault.Fact{Key: task + key, Content: "Mind " + task + key, Paths: []string{"**/a.go"}}
			_, err = w.Remember(t.Context(), w.At(w.Owner.In(task)), fact)
			require.NoError(t, err)
		}
	}
	assert.Len(t, handle(w.Memory, agent.Event{Moment: agent.AfterTool, Call: call}).Offered, 3)
}

func TestAPurgeReachesTheFilesThatASessionNames(t *testing.T) {
	w := newWorker(t, lint)
	w.edit("src/hunter2.go")
	require.Contains(t, fmt.Sprint(w.Files()), "hunter2")
	_, err := w.Purger.Purge(t.Context(), w.Here(), "hunter2", true)
	require.NoError(t, err)
	assert.NotContains(t, fmt.Sprint(w.Files()), "hunter2")
}

func TestAWriteWarnsOfAPathThatMatchesNoFile(t *testing.T) {
	w := newWorker(t)
	w.Write("shop/.gitignore", "dist")
	w.Write("shop/dist/js/a.js", "")
	patterns := []string{"edit *.go or dist/js/** or source/** without edit CHANGELOG.md"}
	r, err := w.Remember(t.Context(), w.Here(), vault.Fact{Key: "k", Content: "x", Avoid: patterns})
	require.NoError(t, err)
	assert.Contains(t, strings.Join(r.Notices, " "), `No file of this project matches "source/**".`)
}

func TestNoTurnIsSentBackTwiceOrWithNothingDue(t *testing.T) {
	w, sentInAll := newWorker(t, lint, "edit api/** without run make gen or just gen"), 0
	steps := map[string]string{"src/a.go": "make lint", "api/a.go": "just gen", "other.go": "ls"}
	for seed := range uint64(20) {
		random, sent := rand.New(rand.NewPCG(seed, 0)), false
		// owed has the commands that have not run well since their last edit, and edited all that were ever owed.
		owed, edited := map[string]bool{}, map[string]bool{}
		w.Owner.Session.ID = fmt.Sprint(seed)
		for range 40 {
			file := slices.Sorted(maps.Keys(steps))[random.IntN(len(steps))]
			command := steps[file]
			w.Owner.Agent = []string{"", "", "helper"}[random.IntN(3)]
			switch random.IntN(8) {
			case 0, 1:
				w.edit(file)
				owed[command], edited[command] = true, true
			case 2:
				require.Empty(t, w.run(command), seed)
				owed[command] = false
			case 3:
				w.fail(command)
				owed[command] = edited[command]
			case 4:
				w.run("git commit")
				require.Empty(t, w.run("git commit"), seed)
			case 5:
				w.prompt()
				sent = sent && w.Owner.Agent != ""
			default:
				said := w.stop()
				if said == "" {
					continue
				}
				require.False(t, sent || w.Owner.Agent != "", seed)
				require.Contains(t, said, "Still to do", seed)
				require.True(t, owed["make lint"] || !strings.Contains(said, "make lint"), seed)
				require.True(t, owed["just gen"] || !strings.Contains(said, "just gen"), seed)
				handle(w.Memory, agent.Event{Moment: agent.Prompt, Prompt: said})
				sent, sentInAll = true, sentInAll+1
			}
		}
	}
	assert.Greater(t, sentInAll, 10)
}

func TestWhatHappensOutsideTheProjectNeitherOwesNorSettlesAStep(t *testing.T) {
	w := newWorker(t, "edit *.go without run make lint")
	w.Write("other/.git/HEAD", "ref: refs/heads/main\n")
	w.git("worktree", "add", "-q", "../second")
	assert.Empty(t, w.run(`cd "$(mktemp -d)" && echo > t.go`)+w.run("cat > $TMPDIR/t.go")+w.run("echo > .git/t.go"))
	assert.Empty(t, w.stop())

	w.edit("src/a.go")
	assert.Empty(t, w.run("git -C ../other commit -am x")+w.run("cd ../other && make lint"))
	assert.NotEmpty(t, w.stop())

	w.prompt()
	w.edit("src/a.go")
	assert.Empty(t, w.run("cd ../second && make lint")+w.stop(), "a worktree is the same project")
}

func TestAGuessedFailureTakesNoStepBack(t *testing.T) {
	w := newWorker(t, lint)
	w.edit("src/a.go")
	w.run("make lint")
	call := toolcall.Call{Line: "make lint"}
	call.ReadResult([]byte(`"tests/test_errors.py: 2 passed"`), true)
	require.NotEmpty(t, call.Failure)
	handle(w.Memory, agent.Event{Moment: agent.AfterTool, Call: call})
	assert.Empty(t, w.stop())
}

func TestAHostsOwnNoticeStartsNoTurn(t *testing.T) {
	w := newWorker(t, lint)
	w.edit("src/a.go")
	handle(w.Memory, agent.Event{Moment: agent.Prompt, Prompt: "<subagent_notification>done</subagent_notification>"})
	assert.NotEmpty(t, w.stop())
}

func TestCommandsThatRunSideBySideAllCount(t *testing.T) {
	w := newWorker(t, "run git commit before make lint", "run git commit before make test")
	for round := range 10 {
		w.prompt()
		w.run("echo > src/a.go")
		var running sync.WaitGroup
		running.Go(func() { w.run("make lint") })
		running.Go(func() { w.run("make test") })
		running.Wait()
		assert.Empty(t, w.run("git commit"), round)
	}
}
