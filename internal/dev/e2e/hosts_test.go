//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Each of these facts is for one moment, and has a word that nothing else has.
var momentFacts = []args{
	{"key": "ask-first", "content": "Ask before you delete, says RULEFACT.", "rule": true},
	{"key": "staging", "content": "The staging database listens on port 5544, says PROMPTFACT."},
	{"key": "login", "content": "src/auth.go must never log a session, says FILEFACT."},
	{"key": "linker", "content": `On "heap limit reached during linking", run make 2>&1 again, says ERRORFACT.`},
	{"key": "handoff/main", "content": "Halfway through the refunds, says HANDOFFFACT."},
	{"key": "money", "content": "Prices are in cents, says BLOCKFACT."},
}

const failingScript = "echo 'Error: heap limit reached during linking' >&2\nexit 3\n"

// shown returns the words of the facts that a request has, each as often as it has them.
func shown(request string) (facts []string) {
	for _, word := range words("BLOCK", "HANDOFF", "PROMPT", "FILE", "ERROR") {
		facts = append(facts, slices.Repeat(words(word), strings.Count(request, word+"FACT"))...)
	}
	return facts
}

// onlyTheNewest are settings with which a block has the text of one fact, so that the others can be offered.
const onlyTheNewest = `{"injectLimit": 1, "injectKeyChars": 0}`

// setUp runs setup, and then does what is the user's own step in Codex.
func (a hosted) setUp(flags ...string) string {
	a.Write(".dsh/mcp-memory.json", onlyTheNewest)
	said := a.run(slices.Concat(words("setup", a.name), a.setupFlags, flags)...)
	if strings.Contains(said, "/hooks") && a.name == codex.name {
		require.Contains(a, a.run("doctor"), "until you trust them")
		a.trustHooks()
		require.NotContains(a, a.run("doctor"), "trust")
	}
	return said
}

func (a hosted) trustHooks() {
	cmd := a.machine.command("codex", "app-server")
	in, err := cmd.StdinPipe()
	require.NoError(a, err)
	out, err := cmd.StdoutPipe()
	require.NoError(a, err)
	require.NoError(a, cmd.Start())
	fmt.Fprintln(in, `{"id": 1, "method": "initialize", "params": {"clientInfo": {"name": "test", "version": "1"}}}`)
	fmt.Fprintln(in, `{"id": 2, "method": "hooks/list", "params": {}}`)
	var reply struct {
		ID     int
		Result struct {
			Data []struct {
				Hooks []struct{ Key, CurrentHash, TrustStatus string }
			}
		}
	}
	for replies := json.NewDecoder(out); reply.ID != 2; {
		require.NoError(a, replies.Decode(&reply))
	}
	in.Close()
	require.NoError(a, cmd.Wait())
	var config strings.Builder
	config.WriteString(a.Read(".codex/config.toml"))
	for _, hook := range reply.Result.Data[0].Hooks {
		if hook.TrustStatus != "trusted" {
			fmt.Fprintf(&config, "\n[hooks.state.%q]\ntrusted_hash = %q\n", hook.Key, hook.CurrentHash)
		}
	}
	a.Write(".codex/config.toml", config.String())
}

func (a hosted) storeFacts() {
	for _, fact := range momentFacts {
		a.run("remember", fact["key"].(string), fact["content"].(string))
	}
}

// fillingTheContext is a step after which the host compacts.
func fillingTheContext(s step) step {
	return func(request string) turn {
		answer := s(request)
		answer.tokens = 990_000
		return answer
	}
}

func eachAgent(t *testing.T, test func(*testing.T, hosted), hosts ...agentHost) {
	t.Parallel()
	for _, h := range hosts {
		t.Run(h.name+h.version, func(t *testing.T) {
			t.Parallel()
			test(t, newAgent(t, h))
		})
	}
}

func TestAFactFromOneSessionReachesTheNextAtEachMoment(t *testing.T) {
	eachAgent(t, func(t *testing.T, a hosted) {
		var remembering []step
		for _, fact := range momentFacts {
			remembering = append(remembering, a.memory("memory_remember", fact))
		}
		if said := a.setUp(); a.name != copilot.name { // No file can allow our tools there.
			assert.Contains(t, said, "--allow")
			a.setUp("--allow")
		}
		stored := a.session("hello", remembering...)
		require.Contains(t, a.run("list"), "staging")
		assert.NotContains(t, stored[len(stored)-1], `"_session"`)
		assert.Contains(t, a.run("doctor"), "its hook last ran")
		assert.FileExists(t, a.Path(".dsh/storages/mcp-memory/hooks/"+a.name+".server"), "it is known as a client")

		reading := a.read(a.Path("shop/src/auth.go"))
		a.Write("shop/build.sh", failingScript)
		steps := append([]step{reading, a.shell("sh build.sh")}, a.delegate(subJob)...)
		main, sub := a.talk(a.agentHost.command, stagingQuestion, steps, []step{reading})
		assert.Equal(t, words("BLOCK", "HANDOFF", "PROMPT"), shown(main[0]))
		assert.Equal(t, words("BLOCK", "HANDOFF", "PROMPT", "FILE"), shown(main[1]))
		assert.Equal(t, words("BLOCK", "HANDOFF", "PROMPT", "FILE", "ERROR"), shown(main[2]))
		assert.Regexp(t, `make 2>&1|(?s)make 2&gt;&1.*greater-than`, main[2])
		require.GreaterOrEqual(t, len(sub), 2)
		assert.Equal(t, words("BLOCK"), shown(sub[0]))
		assert.Contains(t, main[0], "RULEFACT")
		assert.Contains(t, sub[0], "RULEFACT")
		if a.name != gemini.name { // Its subagents share their parent's offers.
			assert.Equal(t, words("BLOCK", "FILE"), shown(sub[1]))
		}

		blog := a.at("blog")
		a.Write("blog/build.sh", failingScript)
		other := blog.session(stagingQuestion, a.read(a.Path("blog/src/auth.go")), a.shell("sh build.sh"),
			a.memory("memory_search", args{}))
		assert.Regexp(t, `No match|"hits": ?\[\]`, other[3])
		assert.NotContains(t, other[3], "FACT")
	}, claudeCode, codex, gemini, openCode, openCode2, copilot)
}

func TestAfterCompactionTheBlockAndTheOffersComeAgain(t *testing.T) {
	eachAgent(t, func(t *testing.T, a hosted) {
		a.setUp("--allow")
		a.storeFacts()
		a.Write("shop/src/cart.go", strings.Repeat("// One of many lines, so that a summary is shorter.\n", 400))
		reading := a.read(a.Path("shop/src/auth.go"))
		// Gemini CLI compacts only what came before the last prompt.
		a.session("hello", reading, a.read(a.Path("shop/src/cart.go")))
		steps := []step{reading, fillingTheContext(a.shell("true")), a.shell("pwd"), reading}
		main, _ := a.talk(a.resume, "hello", steps, nil)
		assert.Equal(t, 1, strings.Count(main[1], "FILEFACT"), "a resumed session has it still")
		require.Contains(t, main[2], "Go on with", "it has compacted")
		assert.NotContains(t, shown(main[2]), "FILE")
		assert.Subset(t, shown(main[3]), words("BLOCK", "HANDOFF"))
		assert.Contains(t, shown(main[4]), "FILE")
	}, claudeCode, codex, gemini, openCode, openCode2)
}

func TestABindingStaysInItsSession(t *testing.T) {
	eachAgent(t, func(t *testing.T, a hosted) {
		a.setUp("--allow")
		a.run("remember", "money", "says BLOCKFACT", "--task", "bound")
		steps := append([]step{a.memory("memory_bind_task", args{"taskId": "bound"})}, a.delegate(subJob)...)
		_, sub := a.talk(a.agentHost.command, "hello", steps, nil)
		assert.Equal(t, words("BLOCK"), shown(sub[0]))
		resumed, _ := a.talk(a.resume, "hello", []step{a.memory("memory_recall", args{"key": "money"})}, nil)
		assert.Greater(t, len(shown(resumed[1])), len(shown(resumed[0])))
		if a.name == claudeCode.name {
			forked, _ := a.talk(words("claude", "--continue", "--fork-session", "-p"), "hello", nil, nil)
			assert.Contains(t, forked[0], "This session is a fork")
		}
		assert.Empty(t, shown(a.session("hello", a.memory("memory_search", args{}))[1]))
	}, claudeCode, codex, openCode, openCode2)
}

func TestACommandInAnotherProjectGetsNoneOfItsFacts(t *testing.T) {
	eachAgent(t, func(t *testing.T, a hosted) {
		a.setUp("--allow")
		a.storeFacts()
		a.Write("shop/build.sh", failingScript)
		main := a.at("blog").session("hello",
			calling("exec_command", args{"cmd": "sh build.sh src/auth.go", "workdir": a.Path("shop")}))
		require.Contains(t, main[1], "heap limit")
		assert.Empty(t, shown(main[1]))
	}, codex)
}

func TestAReleasedSetUpKeepsWorkingAndIsUpgradedInPlace(t *testing.T) {
	t.Parallel()
	eachRelease(t, func(t *testing.T, r release) {
		eachAgent(t, func(t *testing.T, a hosted) {
			program := r.install(a.machine)
			run := func(arguments ...string) string { return a.output(a.machine.command(program, arguments...)) }
			run("setup", a.name)
			require.NoError(t, os.Rename(a.install(), program))
			if a.name == codex.name {
				a.trustHooks()
			}
			a.storeFacts()
			assert.Contains(t, shown(a.session("hello")[0]), "BLOCK")

			// A release may have set up all that today's program would. Then doctor must not ask for an upgrade.
			report, said := run("doctor"), run("setup", a.name)
			if r.isFirst() || !strings.Contains(said, "Nothing needs to change") {
				assert.Contains(t, report, "setup "+a.name+"` to upgrade")
			} else {
				assert.NotContains(t, report, "to upgrade")
			}
			assert.NotContains(t, said, "SessionStart", "a hook that is trusted stays so")
			assert.NotContains(t, run("doctor"), "to upgrade")
			run("setup", a.name, "--remove")
			for path, text := range a.Files() {
				if strings.HasSuffix(path, ".json") || strings.HasSuffix(path, ".bak") {
					assert.NotContains(t, text, " hook --host", path)
				}
			}
		}, claudeCode, codex)
	})
}
