//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
)

func TestLearnFindsACorrectionAndAFailureInTheHostsOwnFiles(t *testing.T) {
	eachAgent(t, func(t *testing.T, a hosted) {
		const correction = "No, I told you: 以后都用 pnpm for installs."
		a.setUp()
		a.storeFacts()
		a.run("forget", "linker")
		a.Write("shop/build.sh", `[ "$1" = small ] && exit`+"\n"+failingScript)
		failing := a.shell("sh build.sh src/auth.go")
		a.session(stagingQuestion, failing, a.shell("sh build.sh small"))
		require.Contains(t, a.session(correction, failing)[0], "means this to last", "it is nudged")

		var digest struct {
			Sessions map[string]int
			Failures []args
			Said     []args
		}
		learned := a.run("learn", "--json")
		memtest.Decode(t, learned, &digest)
		assert.Equal(t, map[string]int{a.name: 2}, digest.Sessions)
		require.Len(t, digest.Failures, 1, learned)
		assert.Subset(t, digest.Failures[0], args{
			"error": "Error: heap limit reached during linking", "sessions": 2.0,
			"command": "sh build.sh src/auth.go", "then": "sh build.sh small",
		})
		require.Len(t, digest.Said, 1, learned)
		assert.Subset(t, digest.Said[0], args{"text": correction + " " + mainJob, "host": a.name})
		assert.Contains(t, learned, `"unread": []`)

		assert.Contains(t, a.run("search", "--sessions", "pnpm"), correction)
		assert.Contains(t, a.run("search", "--sessions", "PROMPTFACT BLOCKFACT memory_remember"), ": 0.")
		assert.Contains(t, a.in("blog").run("learn"), "No past session")
		for path, content := range a.Files() {
			if strings.HasPrefix(path, ".dsh/storages/mcp-memory") && !strings.Contains(path, "history") {
				assert.NotRegexp(t, "pnpm|build.sh|heap limit", content, path)
			}
		}
	}, allHosts...)
}

func TestAReplayAgreesWithWhatTheHookDidAndAPlainSetUpGrantsNothing(t *testing.T) {
	eachAgent(t, func(t *testing.T, a hosted) {
		a.setUp()
		a.run("remember", "stamp", "Stamp each edit.", "--avoid", "edit src/** without run touch stamp")
		a.run("remember", "gen", "It is generated.", "--avoid", "edit gen/**")
		write := func(name string) step { return a.write(a.Path("shop/" + name)) }
		commit := a.shell("git commit -m x")
		requests := a.session("hello", write("src/a.go"), commit, commit, write("gen/a.go"), write("gen/a.go"),
			a.memory("memory_remember", args{"key": "ungranted", "content": "x"}),
			write("src/b.go"), a.shell("touch stamp"), commit, write("src/c.go"))
		// DSH asks for no grant, and the test's Copilot CLI has one for all tools.
		if a.name != headlessDSH.name && a.name != copilot.name {
			assert.NotContains(t, a.run("list"), "ungranted")
		}
		objections, told := 0, 0
		for _, request := range requests {
			// A host may pass one on twice.
			if now := strings.Count(request, beforeCommit) + strings.Count(request, atTheEnd); now > told {
				objections, told = objections+1, now
			}
		}

		var replay struct{ Patterns []struct{ Times int } }
		memtest.Decode(t, a.run("rules", "replay", "--json"), &replay)
		require.Len(t, replay.Patterns, 2)
		gen, stamp := replay.Patterns[0].Times, replay.Patterns[1].Times
		assert.Equal(t, []int{1, 2}, []int{gen, stamp})
		if a.name+a.version == openCode.name {
			stamp-- // It cannot send a turn back.
		}
		assert.Equal(t, gen+stamp, objections)
	}, allHosts...)
}
