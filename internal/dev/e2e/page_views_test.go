//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
	"mcp-memory/internal/dev/sample"
)

var views = words("entries", "rules", "review", "notes", "history", "block", "overview")

func (p *page) visit(view string) {
	p.Helper()
	p.press("#tab-" + view)
	p.await(fmt.Sprintf("$('#tab-%s').ariaCurrent", view), "page")
}

func TestADeletedTaskIsListedUntilItIsRestored(t *testing.T) {
	t.Parallel()
	onEachStore(t, func(t *testing.T, p *page) {
		p.remember("a", "b")
		p.open()
		p.lacks(control("#tools", "clear"))
		p.press(control("#view", "clear"))
		p.sees("dialog", "2 entries will go")
		p.save()
		p.lists()
		p.press(control("#status", "undo"))
		p.lists("b", "a")

		p.press("#task-elsewhere")
		p.lists("beat")
		p.run("remember", "--task", "blog", "theme", "Posts are Markdown.")
		p.press("#task-blog")
		p.lists("theme")
		p.press(control("#view", "delete-vault"))
		p.save()
		p.press("#task-shop")
		p.do(chromedp.Reload())
		p.lacks("#task-blog")
		p.press(control("#deleted-blog", "undo"))
		p.sees("#task-blog", "blog.*1")
		p.lacks("#deleted-blog")
		assert.Contains(t, p.stored("blog"), "theme")
	})
}

func TestWhatIsPurgedLeavesTheScreen(t *testing.T) {
	t.Parallel()
	onEachStore(t, func(t *testing.T, p *page) {
		p.agent.Remember("door", "The door opens to rhubarb.")
		p.start("--task", "shop") // With no other writer, only the purge can be what updates the page.
		p.press(control(card("door"), "delete"))
		p.visit("history")
		p.sees("article", "forget.*rhubarb")
		p.run("purge", "rhubarb", "--yes")
		p.sees("article", "erased here for good")
		assert.NotContains(t, p.value("document.body.textContent"), "rhubarb")
		p.lacks(control("article", "undo"))

		p.agent.Must("memory", args{"content": "The safe opens to parsnip."})
		p.visit("notes")
		p.press(control("article", "delete"))
		p.sees("#status", "parsnip")
		p.run("purge", "parsnip", "--yes")
		p.sees("#status", "^$")
	})
}

func TestTheBlockSaysWhatItLacksAndWhy(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.remember("a")
	p.agent.Remember("long", strings.Repeat("Words go on. ", 100))
	p.open("--inject-limit", "1")
	p.visit("block")
	p.sees("#lack-cut", "injectMaxEntryChars.*long")
	p.sees("#lack-listed", "Named only by key.*a$")
	assert.Equal(t, p.run("context", "--task", "shop", "--inject-limit", "1"), p.value("$('#block').textContent"))
	p.Write(memtest.VaultFile("shop"), `{"entries": [`)
	p.sees("#view .error", `cannot be read.*shop\.json`)
	p.sees("#task-shop", "damaged")
	assert.NotContains(t, p.value("$('#view').innerText"), "Every entry is there")
}

func TestWithNoTaskThePageSaysHowToStartAndMakesOne(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t).in("."))
	p.start()
	p.sees("#view", "To start.*mcp-memory setup")
	p.press(control("#view", "start"))
	p.enter("#name", "garden")
	p.save()
	p.sees("#title", "garden")
	p.run("remember", "--task", "garden", "soil", "Clay.")
	p.lists("soil")
}

func TestSearchCountsItsHitsAndBackReturnsToIt(t *testing.T) {
	t.Parallel()
	onEachStore(t, func(t *testing.T, p *page) {
		p.remember("a", "b")
		p.agent.Remember("region", "We deploy to Frankfurt.")
		p.run("remember", "--task", "blog", "host", "Deployed by hand.")
		p.open()
		p.enter("#search", "deploying")
		p.sees("#summary", "^1 hit among 3 entries")
		p.visit("notes")
		p.value("history.back()")
		p.holds("#search", "deploying")
		p.lists("region")

		p.focus("#all")
		p.do(chromedp.KeyEvent(" "))
		p.sees("#summary", "^2 hits")
		p.sees(card("host"), "^blog")
		p.press(control(card("host"), "delete"))
		p.lists("region")
		assert.Empty(t, p.stored("blog"))
	})
}

func TestOneTaskOfAThousandAndOneEntryOfFiveThousandAreFound(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.WriteVault("shop", sample.Facts(5000))
	for n := range 1000 {
		p.WriteVault(fmt.Sprint("task-", n), sample.Facts(1))
	}
	p.in("clients/苹果").run("remember", "k", "x")
	p.open()
	p.sees("#summary", "5,000 entries")
	p.await("$$('*').length < 1500", "true")
	p.press(control("#view", "more"))
	p.await("$$('article').length", "^250$")
	p.enter("#search", sample.OwnWord(17))
	p.lists("fact-17")
	p.enter("#filter", "CLIENTS")
	p.await("$$('#tasks a').map((link) => link.innerText)", `^[^,]*~.clients.苹果\s+1$`)
}

func TestAnEntryShowsAllThatItHasAndTheListSorts(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.Write("shop/src/auth.go", "func checkToken() {}\n")
	own := p.serve()
	own.Remember("login", "src/auth.go guards every route.")
	own.Must("memory_remember", args{"key": "freeze", "content": "No releases.", "expires": "2099-01-31"})
	own.Remember("region", "We deploy to Frankfurt.")
	p.run("share", "region")
	p.start()
	require.NoError(t, os.Remove(p.Path("shop/src/auth.go")))
	p.use(own, "login")

	p.sees(card("login"), `No longer in the project: src/auth\.go.*20\d\d.*used 1×`)
	p.sees(card("freeze"), "until Jan 31, 2099.*not used yet")
	p.sees(card("region"), `shared.*\.mcp-memory.region\.md`)
	p.lacks(control(card("region"), "delete"))
	for order, first := range map[string]string{"oldest": "login", "most-used": "login", "newest": "(freeze|region)"} {
		p.value(fmt.Sprintf("($('#order').value = %q, $('#order').dispatchEvent(new Event('change')))", order))
		p.sees("article", "^"+first)
		p.await("location.hash", "order="+order)
	}
}

func TestEachFindingHasARemedyThatCanBeUndone(t *testing.T) {
	t.Parallel()
	onEachStore(t, func(t *testing.T, p *page) {
		yearAgo := p.with(startVariable + "=" + time.Now().AddDate(-1, 0, 0).Format(time.RFC3339))
		yearAgo.run("remember", "--task", "shop", "freeze", "No releases this week.", "--expires", "7d")
		p.agent.Remember("db-port", "The staging database listens on port 5432.")
		p.agent.Remember("staging-db-port", "The staging database now listens on port 5544.")
		p.open()
		p.sees(card("db-port"), "A later entry looks alike: staging-db-port")
		p.visit("review")
		pair := card("look-alikes: db-port")
		p.await("$$('.similar mark').map((mark) => mark.innerText)", "^5432,now ?,5544$")
		assert.Equal(t, "1", p.value("new Set($$('.similar .side').map((side) => side.offsetTop)).size"))

		for _, remedy := range []struct{ finding, button, says string }{
			{pair, control(pair+" .side:last-child", "replace"), "“staging-db-port” has replaced “db-port”"},
			{pair, control(pair, "confirm"), "Kept both “db-port”"},
			{card("expired: freeze"), control(card("expired: freeze"), "confirm"), "Confirmed “freeze”"},
			{card("expired: freeze"), control(card("expired: freeze"), "delete"), "Deleted “freeze”"},
		} {
			p.press(remedy.button)
			p.sees("#status", remedy.says)
			p.lacks(remedy.finding)
			p.lacks(card("look-alikes: staging-db-port"))
			p.press(control("#status", "undo"))
			p.sees(remedy.finding, "Keep both|It still holds")
		}
		assert.Len(t, p.stored("shop"), 3)
	})
}

func TestHistorySaysWhoAndRestoresOneOldText(t *testing.T) {
	t.Parallel()
	onEachStore(t, func(t *testing.T, p *page) {
		agent := p.agent.Session(args{"id": "chat-7"})
		for _, write := range [][2]string{
			{"port", "5432"}, {"region", "Dublin"}, {"port", "5544"}, {"region", "Paris"},
		} {
			agent.Remember(write[0], write[1])
		}
		p.run("rename", "--task", "shop", "port", "db-port")
		p.open()
		p.press(card("db-port") + " .particulars a")
		p.holds("#history-key", "db-port")
		p.await("$$('article').length", "^3$")
		p.sees("article:nth-child(2)", `shop · \S+ · session \S*chat-7.*5432.*5544`)
		p.press(control("article:nth-child(2)", "restore"))
		p.sees("article", "restore.*web page")
		assert.Equal(t, map[string]string{"db-port": "5432", "region": "Paris"}, p.stored("shop"))
	})
}
