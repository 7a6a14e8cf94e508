//go:build e2e

package e2e

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
)

// pair selects the finding about two keys.
func (p *page) pair(first, second string) string {
	p.Helper()
	name := first + "-" + second
	p.await(`$$('article').map((card) => card.dataset.pair =
		[...card.querySelectorAll('h2')].map((key) => key.innerText).join('-'))`, name)
	return "article[data-pair=" + name + "]"
}

func TestAButtonSettlesOnlyItsOwnFinding(t *testing.T) {
	t.Parallel()
	onEachStore(t, func(_ *testing.T, p *page) {
		p.agent.Remember("region", "We deploy the shop to Frankfurt.")
		p.agent.Remember("day", "We now deploy the shop on Tuesdays.")
		p.run("remember", "--task", "shop", "target", "We now deploy the shop to Dublin.", "--avoid", "run ship eu")
		p.open()
		p.visit("review")
		p.sees("#summary", "To decide: 3")
		p.press(control(p.pair("region", "day"), "confirm"))
		p.sees("#summary", "To decide: 2")
		p.pair("region", "target")
		p.visit("entries")
		p.sees(card("day"), `looks alike: target\.`)

		p.visit("review")
		p.press(control(p.pair("day", "target")+" .side:last-child", "replace"))
		p.sees("#summary", "To decide: 1")
		p.press(control("#status", "undo"))
		p.press(control(p.pair("day", "target")+" .side:first-child", "replace"))
		p.sees("#summary", "Nothing needs a decision")
		p.sees("#status", "patterns went with it.*run ship eu")
	})
}

func TestAnEntrysGoneAndExpiredAreSettledApart(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.Write("shop/src/auth.go", "")
	yearAgo := p.with(startVariable + "=" + time.Now().AddDate(-1, 0, 0).Format(time.RFC3339))
	yearAgo.run("remember", "login", "Do not touch src/auth.go this week.", "--expires", "7d")
	require.NoError(t, os.Remove(p.Path("shop/src/auth.go")))
	p.start()
	p.visit("review")
	p.lacks("#unchecked")
	p.press(control(card("gone: login"), "confirm"))
	p.lists("expired: login")
	p.press(control("#status", "undo"))
	p.lists("gone: login", "expired: login")
	p.press(control(card("expired: login"), "confirm"))
	p.lists("gone: login")
}

func TestWhatWasSkippedIsSaid(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.remember("a")
	p.Write(memtest.VaultFile("blog"), `{"entries": [`)
	p.open()
	p.enter("#search", "about")
	p.value("$('#all').click()")
	p.sees("#view", `Some projects were not searched.*blog\.json`)
	p.visit("review")
	p.sees("#unchecked", "Files and branches were not checked")
}

func TestTheBlockGivesTrueReasonsAndFollowsTheSettings(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.Write("shop/.git/HEAD", "ref: refs/heads/main\n")
	p.Write("shop/.mcp-memory/region.md", "We deploy to Frankfurt.\n")
	p.run("remember", "handoff/main", strings.Repeat("Then the next step. ", 100))
	p.run("remember", "tabs", "Indent with tabs.")
	p.start()
	p.visit("block")
	p.sees("#lack-handoff", "1,500 characters.*handoff/main")
	p.lacks("#lack-cut")
	p.sees("#view", "wait for mcp-memory trust: 1")
	p.run("trust")
	p.sees("#block", "Frankfurt")

	p.Write(".dsh/mcp-memory.json", `{"injectPrompt": false}`)
	p.sees("#lack-off", "tabs")
	p.Write(".dsh/mcp-memory.json", `{"injectLimit": "many"}`)
	p.sees("#trouble", "injectLimit")
	p.Write(".dsh/mcp-memory.json", `{}`)
	p.Write(memtest.UserFile, strings.Repeat("很长的笔记。", 20000))
	p.sees("#view", "too long for one message.*more characters")
	p.run("mode", "off")
	p.sees("#view", "^Memory is off here")
}

func TestTheOverviewShowsReadsModeActivityAndConflicts(t *testing.T) {
	t.Parallel()
	p, laptop := newPage(newMachine(t)), newMachine(t)
	p.agent.Remember("port", "The port is 5432.")
	laptop.run("remember", "--task", "shop", "port", "The port is 5544.")
	p.run("remember", "--task", "api", "errors", "Errors are JSON.")
	p.run("link", "--task", "shop", "--reads", "api")
	p.start("--task", "shop", "--mode", "read-only")
	p.visit("overview")
	p.sees("#reach", "read-only.*also reads:.*api")
	p.sees("#sync", "Sync is off")
	p.agent.Must("memory_recall", args{"key": "port"})
	p.sees(".counts .opened", "^1")
	p.await("$('#chart > :last-child .opened').style.height", "^100%$")
	p.await("$('#chart').ariaLabel", "1 entries opened")

	for _, m := range []machine{laptop, p.machine} {
		m.run("sync", "--to", laptop.Path("place"))
	}
	p.sees("#sync", "last sync was on.*Two machines changed one key")
	p.await("$$('.conflict mark').map((mark) => mark.innerText).sort()", "^5432,5544$")
	setAside := p.value("$('.conflict .side .text').innerText")
	p.press(control(".conflict .side:first-child", "replace"))
	p.lacks(".conflict")
	assert.Equal(t, map[string]string{"port": setAside}, p.stored("shop"))
	p.press(control("#status", "undo"))
	p.press(control(".conflict", "confirm"))
	p.lacks(".conflict")
	assert.Len(t, p.stored("shop"), 2)
}
