//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/vault"
)

// made returns the names of the files that the agent has made in its project's folder gen.
func (a hosted) made() (names []string) {
	files, _ := os.ReadDir(filepath.Join(a.dir, "gen"))
	for _, file := range files {
		names = append(names, file.Name())
	}
	return names
}

// together makes the calls of two steps in one message, of which the first is going to be held.
func (a hosted) together(first, second step) step {
	isHeld := func() bool {
		return exec.Command("grep", "-rq", "unrepeated", a.Path(".dsh/storages/mcp-memory/sessions")).Run() == nil
	}
	return func(request string) turn {
		return turn{
			calls:   append(first(request).calls, second(request).calls...),
			writing: func() { assert.Eventually(a, isHeld, time.Minute, 10*time.Millisecond) },
		}
	}
}

func TestAKnownMistakeIsHeldOnceAndTheUserSeesIt(t *testing.T) {
	eachAgent(t, func(t *testing.T, a hosted) {
		// The hooks' clocks stand still, so a busy machine cannot part two calls of one message.
		a.machine = a.with(stoppedVariable + "=" + time.Now().Format(time.RFC3339))
		a.in("shop/gen")
		if a.setUp(); a.name != copilot.name {
			a.setUp("--allow")
		}
		a.run("remember", "staging", "The staging database listens on port 5544.")
		a.run("remember", "stamps", "Leave stamps to make, says RUNFACT.", "--avoid", "run touch gen/stamp")
		a.run("remember", "generated", "Change the schema instead, says EDITFACT.", "--avoid", "edit gen/*.go")
		a.run("remember", "newest", "This one is in the block.")
		if a.name == claudeCode.name { // It prints hooks' lines only in this form.
			a.agentHost.command = words("claude", "--output-format", "stream-json", "--verbose", "-p")
		}

		var made [][]string
		note := func() { made = append(made, a.made()) }
		stamping, editing := a.shell("cd . && touch gen/stamp"), a.write(a.Path("shop/gen/api.go"))
		requests := a.session(stagingQuestion,
			a.together(stamping, a.shell("touch gen/next")), after(note, stamping), after(note, editing),
			after(note, editing),
			after(note, a.memory("memory_remember", args{"key": "tabs", "content": "Indent with tabs.", "rule": true})))
		assert.Equal(t, [][]string{nil, {"stamp"}, {"stamp"}, {"api.go", "stamp"}}, made)
		assert.NotRegexp(t, "RUNFACT|EDITFACT", requests[0])
		assert.Contains(t, requests[1], "RUNFACT")
		assert.Contains(t, requests[1], "sent along")
		assert.Contains(t, requests[3], "EDITFACT")

		for _, line := range words("loaded 0 rules", "reminded the agent", "held this call once, to remind",
			"new rule tabs") {
			assert.NotContains(t, requests[len(requests)-1], line)
			if a.printsLines {
				assert.Contains(t, a.model.printed, "mcp-memory: "+line)
			}
		}
	}, allHosts...)
}

func TestNoFaultOfOursKeepsACommandFromRunning(t *testing.T) {
	t.Parallel()
	db := startDatabase(t)
	db.signal("-STOP")
	t.Cleanup(func() { db.signal("-CONT") })
	t.Run("today's set-up", func(t *testing.T) {
		eachAgent(t, func(_ *testing.T, a hosted) {
			program := a.setUpBy(a.install(), a.name)
			require.NoError(a, os.Remove(program))
			a.runDespiteFaults(program, db)
		}, allHosts...)
	})
	t.Run("a released set-up", func(t *testing.T) {
		eachAgent(t, func(t *testing.T, a hosted) {
			// That release reached Copilot CLI through the hooks of VS Code.
			name := map[bool]string{false: a.name, true: "vscode"}[a.name == copilot.name]
			program := a.setUpBy(release{t, "e709317"}.install(a.machine), name)
			// With that release's hooks, Gemini CLI refuses a prompt if the program is gone by then.
			if a.name != gemini.name {
				require.NoError(a, os.Remove(program))
			}
			a.runDespiteFaults(program, db)
		}, allHosts...)
	})
}

// setUpBy lets a program set a host up, and returns it.
func (a hosted) setUpBy(program, host string) string {
	a.output(a.machine.command(program, slices.Concat(words("setup", host), a.setupFlags)...))
	if a.name == codex.name {
		a.trustHooks()
	}
	return program
}

// runDespiteFaults has the agent run a command with the program deleted, and then with today's in its place under
// one fault after another.
func (a hosted) runDespiteFaults(program string, frozen database) {
	todays := once(a.TB, "program", buildProgram)
	with := func(settings string) func() {
		return func() {
			a.Write(".dsh/mcp-memory.json", settings)
			_ = os.Link(todays, program) // It is there after the first time.
			// A server reads its settings once. There may be none to end.
			_ = exec.Command("pkill", "-f", "^"+regexp.QuoteMeta(program)+" serve").Run()
		}
	}
	a.in("shop/gen").Write(memtest.VaultFile(vault.FolderID(a.dir)), `{"entries": [`)
	a.session("hello",
		after(func() { assert.NoError(a, os.RemoveAll(program)) }, a.shell("touch gen/deleted")),
		after(with(`{"maxEntries": "many"`), a.shell("touch gen/setting")),
		after(with(`{}`), a.shell("touch gen/damaged")),
		after(with(memtest.Encode(a.TB, args{"store": frozen.url, "user": "ana"})), a.shell("touch gen/frozen")))
	assert.Equal(a, words("damaged", "deleted", "frozen", "setting"), a.made(), a.model.printed)
}
