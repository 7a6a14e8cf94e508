//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gofrs/flock"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/storage"
)

func memoryTools(t *testing.T, r chatRequest) int {
	return strings.Count(memtest.Encode(t, r.Tools), "mcp__memory__")
}

func TestDSHThroughTheStockBridge(t *testing.T) {
	t.Parallel()
	bridge, err := filepath.Abs("../../../dsh/bridge.cordis.yml")
	require.NoError(t, err)
	d := newDSH(t)
	d.start(bridge)
	sessions := map[string]string{"apples": d.newSession("one"), "quinces": d.newSession("two")}
	for fruit, session := range sessions {
		last := d.turn(session, "hello", memoryCall("memory_bind_task", args{"taskId": fruit}),
			memoryCall("memory_remember", args{"taskId": fruit, "key": "k", "content": "likes " + fruit}))
		assert.Equal(t, 10, memoryTools(t, last))
	}
	for fruit, session := range sessions {
		results := d.turn(session, "again", memoryCall("memory_search", args{}),
			memoryCall("memory_search", args{"taskId": fruit})).text("tool")
		assert.Contains(t, results, "Pass `taskId`", "a call without a task is never guessed")
		assert.Contains(t, results, "likes "+fruit)
		assert.Equal(t, 1, strings.Count(results, "likes "))
	}
	assert.FileExists(t, d.Path("dsh home/storages/task-memory/quinces.json"))

	d.stop()
	withoutUs := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool {
		_, err := os.Stat(filepath.Join(dir, "mcp-memory"))
		return err == nil
	})
	output, err := d.with("PATH="+strings.Join(withoutUs, ":")).command("dsh", d.arguments(bridge)...).CombinedOutput()
	require.Error(t, err)
	assert.Contains(t, string(output), "mcp-memory ENOENT")
}

func TestDSHWithTheBundle(t *testing.T) {
	t.Parallel()
	d := newDSH(t)
	program := d.install()
	setup := func(flags ...string) string {
		return d.output(d.command(program, append(words("setup", "dsh", "--profile", "web"), flags...)...))
	}
	setup()
	assert.Contains(t, setup(), "Nothing needs to change")
	assert.Contains(t, d.output(d.command(program, "doctor")), "dsh --profile web is set up")
	d.in("one").run("remember", "staging", "Mind the staging database. It listens on port 5544.")
	for i := range 8 {
		d.in("one").run("remember", fmt.Sprint("filler-", i), fmt.Sprint(i, " apples"))
	}
	d.start()
	one, two := d.newSession("one"), d.newSession("two")
	const template = "quinces {{ .x }} {{.Name}} {{cwd}}"

	// Two sessions run at once, and a write shows in the next step of its own.
	endOne := d.begin(one, "hello", memoryCall("memory_current_task", args{}))
	stepsTwo := d.begin(two, "hello", memoryCall("memory_remember", args{"key": "fruit", "content": template}))()
	stepsOne := endOne()
	assert.Equal(t, 10, memoryTools(t, stepsOne[0]))
	assert.Contains(t, stepsOne[1].text("system"), "apples")
	assert.NotRegexp(t, "quinces|5544", memtest.Encode(t, stepsOne))
	assert.NotContains(t, stepsTwo[0].text("system"), "quinces")
	assert.Contains(t, stepsTwo[1].text("system"), template)
	assert.NotContains(t, memtest.Encode(t, stepsTwo), "apples")
	assert.Contains(t, d.turn(d.newSession("two"), "hello").text("system"), template, "a new session starts with it")

	asked := d.turn(one, "Which port does the staging database use?")
	assert.Contains(t, asked.text("user"), "5544", "a question brings what the block left out")
	assert.NotContains(t, asked.text("system"), "5544")

	// A bind moves one session and its subagent.
	d.run("remember", "fruit", "plums", "--task", "bound")
	sibling := d.newSession("one")
	d.turn(one, "hello", memoryCall("memory_bind_task", args{"taskId": "bound"}),
		toolCall{"subagent", args{"description": "help", "prompt": "I am the subagent", "run_in_background": false}})
	assert.Contains(t, d.subagents("I am the subagent")[0].text("system"), "plums")
	assert.NotContains(t, d.turn(sibling, "hello").text("system"), "plums")

	// A write that waits for a lock makes another session's block late, and still lands.
	lock := flock.New(d.Path("dsh home/storages/task-memory/bound.json.lock"))
	for attempt := 1; ; attempt++ {
		require.NoError(t, lock.Lock())
		locked := time.Now()
		endOne = d.begin(one, "hello", memoryCall("memory_remember", args{"key": "slow", "content": "but sure"}))
		isLate := false
		for !isLate && time.Since(locked) < storage.LockWait {
			isLate = !strings.Contains(d.turn(two, "hello").text("system"), "Long-term memory")
		}
		require.NoError(t, lock.Unlock())
		// On a busy machine the lock may have been held for longer than a write waits.
		if held, steps := time.Since(locked), endOne(); held < storage.LockWait || attempt == 5 {
			assert.True(t, isLate)
			assert.Contains(t, steps[1].text("system"), "but sure")
			break
		}
	}

	d.signalServer(syscall.SIGKILL)
	last := d.turn(two, "hello", memoryCall("memory_remember", args{"key": "after", "content": "the kill"}))
	assert.Contains(t, last.text("system"), "the kill")

	d.stop()
	d.start()
	assert.Contains(t, d.turn(one, "hello").text("system"), "plums", "the binding survives a restart")

	d.signalServer(syscall.SIGSTOP)
	assert.NotContains(t, d.turn(one, "hello").text("system"), "Long-term memory",
		"a turn goes on while the server hangs")
	assert.Contains(t, d.log.String(), "timed out")

	d.stop()
	require.NoError(t, os.Rename(program, program+".away"))
	d.start()
	assert.NotContains(t, d.turn(one, "hello").text("system"), "Long-term memory", "and while it is missing")
	assert.Contains(t, d.log.String(), "ENOENT")
	require.NoError(t, os.Rename(program+".away", program))
	assert.Contains(t, d.turn(one, "hello").text("system"), "plums")

	d.stop()
	setup("--remove")
	assert.NotContains(t, d.Read("dsh home/profiles/web/package.json"), "mcp-memory")
}

// signalServer signals the server that this DSH has started.
func (d *dshHost) signalServer(signal syscall.Signal) {
	pid, err := strconv.Atoi(d.output(exec.Command("pgrep", "--parent", fmt.Sprint(d.cmd.Process.Pid), "mcp-memory")))
	require.NoError(d, err)
	require.NoError(d, syscall.Kill(pid, signal))
	d.Cleanup(func() { _ = syscall.Kill(pid, syscall.SIGCONT) })
}

func TestInDSHAFactReachesTheNextSessionAtEachMoment(t *testing.T) {
	t.Parallel()
	d := newDSH(t)
	d.Write("dsh home/mcp-memory.json", onlyTheNewest)
	for _, project := range words("shop", "blog") {
		d.Write(project+"/src/auth.go", strings.Repeat("// One of many lines, so that a summary is shorter.\n", 100))
		d.Write(project+"/build.sh", failingScript)
		d.in(project).git("init", "-q", "-b", "main")
	}
	var remembering []toolCall
	for _, fact := range momentFacts {
		remembering = append(remembering, memoryCall("memory_remember", fact))
	}
	d.run("setup", "dsh", "--profile", "web", "--allow")
	d.run("setup", "dsh", "--profile", "headless", "--allow")
	d.headless(remembering...)
	assert.Contains(t, d.run("doctor"), "its hook last ran")
	d.start()
	facts := func(r chatRequest) []string { return shown(fmt.Sprint(r.Messages)) }
	reading := toolCall{"read", args{"file_path": "src/auth.go"}}
	failing := toolCall{"bash", args{"command": "sh build.sh", "description": "build"}}

	session := d.newSession("shop")
	steps := d.begin(session, stagingQuestion, reading, failing,
		toolCall{"subagent", args{"description": "help", "prompt": subJob, "run_in_background": false}})()
	assert.Equal(t, words("BLOCK", "HANDOFF", "PROMPT"), facts(steps[0]))
	assert.Equal(t, words("BLOCK", "HANDOFF", "PROMPT", "FILE"), facts(steps[1]))
	assert.Equal(t, words("BLOCK", "HANDOFF", "PROMPT", "FILE", "ERROR"), facts(steps[2]), steps[2].text("tool"))
	assert.Equal(t, words("BLOCK"), facts(d.subagents(subJob)[0]))
	assert.Contains(t, steps[0].text("system"), "RULEFACT")
	assert.Contains(t, d.subagents(subJob)[0].text("system"), "RULEFACT")
	assert.Equal(t, facts(steps[2]), facts(d.turn(session, stagingQuestion)), "each is offered once")

	d.api("commands/execute", args{"args": args{"agentId": session, "line": "/compact", "images": []args{}}})
	assert.Equal(t, words("BLOCK", "HANDOFF", "PROMPT", "FILE"), facts(d.turn(session, stagingQuestion, reading)))

	assert.Empty(t, facts(d.turn(d.newSession("blog"), stagingQuestion, reading, failing)))

	minimal := d.create(args{"cwd": d.dir, "agentPreset": "minimal"})
	viewing := toolCall{"str_replace_editor", args{"command": "view", "path": d.Path("shop/src/auth.go")}}
	last := d.turn(minimal, "Are prices and money in cents?", viewing, toolCall{"bash", args{"command": "sh build.sh"}})
	assert.Equal(t, words("BLOCK", "FILE", "ERROR"), facts(last), "with no block, its entries are offered too")

	// The web page picks the preset after it has made the session.
	switched := d.newSession("shop")
	d.api("agentPreset.select", args{"sessionId": switched, "agentPreset": "minimal"})
	assert.Equal(t, words("BLOCK"), facts(d.turn(switched, "Are prices and money in cents?")))
}

// inAStandIn runs a script against the bundle, for the releases of DSH that cannot be installed. It has the bundle's
// listeners in on, and its route. This DSH has a login, which is the cookie "in".
func inAStandIn(m machine, script string) string {
	bundle, err := filepath.Abs("../../../dsh/index.js")
	require.NoError(m, err)
	const host = `
		const { apply } = await import(process.argv[1])
		const on = {}, ends = [], ignore = () => {}
		let route
		const ctx = {
			effect: (start) => ends.push(start()), on: (name, listener) => (on[name] = listener),
			inject: (_, add) => add(ctx), tools: { register: ignore }, commands: { register: ignore },
			systemPrompt: { variable: ignore, section: ignore },
			webServer: { register: (given) => ((route = given), ignore) },
			connection: { requestRejection: ({ headers }) => (headers.cookie === 'in' ? undefined : 401) },
		}
		await apply(ctx)
		%s
		for (const end of ends) await end()`
	return m.output(m.command("node", "--input-type=module", "--eval", fmt.Sprintf(host, script), bundle))
}

func TestTheBundleSuitsTheFormatOfASession(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.run("remember", "login", "src/auth.go must never log a session.")
	older := `{"kind":"plugin","plugin":"dsh-mcp-memory"}` + "\n"
	assert.Equal(t, older+older+`{"kind":"plugin:dsh-mcp-memory"}`, inAStandIn(m, `
		for (const version of [0, 3, 4]) {
			const agent = { session: { header: { id: 's' + version, version, cwd: process.cwd() } } }
			const exec = { agent, name: 'apply_patch', arguments: { input: '*** Update File: src/auth.go' } }
			const outcome = await on['tools/post-execute'](exec, { isError: false }, async () => ({}))
			console.log(JSON.stringify(outcome.additionalContexts[0].source))
		}`))
}

func TestAPresetIsNoticedWhereASessionHasNoListOfEvents(t *testing.T) {
	t.Parallel()
	assert.Equal(t, "true\nfalse\nfalse", inAStandIn(newMachine(t), `
		const picked = { type: 'agent-preset/selected', data: { agentPreset: 'minimal' } }
		const header = { id: 's', cwd: process.cwd() }, session = { header }
		async function showsBlock(session) {
			const { variables } = await on['system-prompt/assemble']({}, { agent: { session } }, async () => ({}))
			console.log(variables.mcp_memory !== '')
		}
		await showsBlock(session)
		on['session/event'](session, picked)
		await showsBlock(session)
		await showsBlock({ header, snapshotEvents: () => [picked] })`))
}

func TestTheRouteRefusesWhomDSHsLoginRefuses(t *testing.T) {
	t.Parallel()
	assert.Equal(t, "403\n200", inAStandIn(newMachine(t), `
		for (const cookie of ['out', 'in']) {
			const headers = { host: '127.0.0.1', cookie }, socket = { remoteAddress: '127.0.0.1' }
			const response = { writeHead: (status) => (console.log(status), { end: ignore }) }
			await route.handler({ url: '/mcp-memory/lines', headers, socket }, response)
		}`))
}
