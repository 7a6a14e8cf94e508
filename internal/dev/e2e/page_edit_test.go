//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
)

func TestAnEditSavesOnlyWhatWasChanged(t *testing.T) {
	t.Parallel()
	onEachStore(t, func(t *testing.T, p *page) {
		p.agent.Remember("stack", "We use Go.")
		p.open()
		p.press(control(card("stack"), "edit"))
		p.enter("#content", "We use Rust.")
		p.agent.Must("memory_remember", args{"key": "stack", "content": "We use Go.", "tags": "lang", "pinned": true})
		p.save()
		p.sees(card("stack"), "pinned.*lang.*We use Rust")

		p.press(control(card("stack"), "edit"))
		p.enter("#content", "We use Zig.")
		p.agent.Remember("stack", "We use OCaml.")
		for range 2 {
			p.press("#confirm")
			p.await("$$('dialog mark').map((mark) => mark.innerText)", "^OCaml,Zig$")
		}
		p.lacks("[aria-busy=true]")
		assert.Equal(t, "We use OCaml.", p.stored("shop")["stack"])
		p.press(control("dialog", "overwrite"))
		p.sees(card("stack"), "pinned.*lang.*We use Zig")

		p.press(control(card("stack"), "edit"))
		p.enter("#key", "language")
		p.agent.Remember("stack", "We use C.")
		p.save()
		assert.Equal(t, map[string]string{"language": "We use C."}, p.stored("shop"))

		p.press(control(card("language"), "edit"))
		p.enter("#content", "We use D.")
		p.agent.Must("memory_forget", args{"key": "language"})
		p.press("#confirm")
		p.sees("dialog", "removed this in the meantime")
		p.press(control("dialog", "overwrite"))
		p.sees(card("language"), "We use D")
	})
}

func TestANoteThatAnAgentChangesMeanwhileCanBeSaved(t *testing.T) {
	t.Parallel()
	onEachStore(t, func(t *testing.T, p *page) {
		p.agent.Must("memory", args{"content": "Docker needs sudo."})
		p.agent.Must("memory", args{"content": "Node is at 22."})
		p.open()
		p.press("#tab-notes")
		p.press(control(card("Node is at 22."), "edit"))
		p.enter("#content", "Node is at 26.")
		p.agent.Must("memory", args{"old_text": "Node", "content": "Node is at 24."})
		p.press("#confirm")
		p.sees("dialog .sides", "Now stored.*at 24.*Yours.*at 26")
		p.press(control("dialog", "overwrite"))
		p.lists("Docker needs sudo.", "Node is at 26.")

		p.press(control(card("Node is at 26."), "edit"))
		p.enter("#content", "Node is gone.")
		p.agent.Must("memory", args{"action": "remove", "old_text": "Node"})
		p.press("#confirm")
		p.sees("dialog", "removed this in the meantime")
		assert.NotContains(t, p.value("$('dialog').innerText"), "Docker")
		p.press(control("dialog", "overwrite"))
		p.lists("Docker needs sudo.", "Node is gone.")
	})
}

func TestADraftIsKeptUntilItIsSavedOrDiscarded(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.agent.Must("memory", args{"content": "An old note of thirty letters."})
	p.open("--memory-char-limit", "40")
	p.press(control("#tools", "add"))
	p.enter("#content", "Half a thought")
	p.do(chromedp.KeyEvent(kb.Escape))
	p.lacks("dialog")
	p.do(chromedp.Reload())
	p.press(control("#tools", "add"))
	p.holds("#content", "Half a thought")
	p.press(control("dialog", "discard"))
	p.lacks(control("#drafts", "draft"))

	p.press("#tab-notes")
	p.press(control("#memory", "add"))
	p.enter("#content", "A new note that won't fit.")
	p.press("#confirm")
	p.sees("dialog", `pass their budget by \d+ characters`)
	p.press(control("dialog", "cancel"))
	p.press(control("article", "delete"))
	p.lists()
	p.press(control("#memory", "add"))
	p.save()
	p.lists("A new note that won't fit.")
}

func TestADraftStaysWithItsOwnEntry(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.remember("apple")
	p.open()
	p.press(control(card("apple"), "edit"))
	p.enter("#content", "Typed.")
	p.press(control("dialog", "cancel"))
	p.run("rename", "--task", "shop", "apple", "apricot")
	p.agent.Remember("apple", "Another.")
	p.lists("apple", "apricot")
	p.press(control(card("apple"), "edit"))
	p.holds("#content", "Another.")
	p.press(control("dialog", "cancel"))
	p.press(control("#drafts", "draft"))
	p.save()
	assert.Equal(t, map[string]string{"apple": "Another.", "apricot": "Typed."}, p.stored("shop"))
}

func TestFilesThatWereMadeByHandCanBeMended(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.Write(memtest.VaultFile("shop"), `{"entries": [{"key": "port", "content": "5432"},
		{"key": "port", "content": "5544"}, {"key": "bare", "content": "No times."}]}`)
	p.Write(memtest.UserFile, strings.Repeat("Too long. ", 200))
	p.open()
	p.sees(card("bare"), "no date")
	assert.NotContains(t, p.value("document.body.innerText"), "1970")
	p.press(control(card("bare"), "edit"))
	p.enter("#content", "Mended.")
	p.save()

	p.press("#tab-review")
	p.sees(card("key twice: port"), "5432.*5544")
	p.press(control(card("key twice: port"), "delete"))
	p.sees("#summary", "Nothing needs a decision")
	assert.Equal(t, map[string]string{"port": "5544", "bare": "Mended."}, p.stored("shop"))

	p.press("#tab-notes")
	p.press(control("#user", "delete"))
	p.sees("#user", "0 of 1,500")
	p.lists()
}

func TestAFailedWriteIsSaidPlainlyAndItsDraftIsKept(t *testing.T) {
	t.Parallel()
	db := startDatabase(t)
	p := newPage(db.machine())
	p.remember("a")
	p.open()
	p.press(control(card("a"), "edit"))
	p.enter("#content", "Typed with care.")
	db.crash()
	p.press("#confirm")
	p.sees("dialog .error", "That has failed. Nothing was changed.*PostgreSQL")
	p.sees("#trouble", "PostgreSQL")
	db.start()
	p.lacks("#trouble p")
	p.save()
	p.sees(card("a"), "Typed with care")

	p.press(control(card("a"), "edit"))
	p.enter("#content", "Typed again.")
	require.NoError(t, p.server.Process.Kill())
	p.sees("#trouble", "The server does not answer")
	p.press("#confirm")
	p.sees("dialog .error", "The server does not answer")
	p.holds("#content", "Typed again.")
	p.sees(card("a"), "Typed with care")
}

func TestStoredTextStaysTextInEveryView(t *testing.T) {
	t.Parallel()
	const markup = `<img src=x onerror="document.title='run'"><script>document.title='run'</script>`
	p := newPage(newMachine(t))
	p.agent.Must("memory_bind_task", args{"taskId": "shop", "title": markup})
	p.agent.Must("memory_remember", args{"key": "<b>k</b>", "content": markup, "tags": "<i>", "expires": "1d"})
	p.agent.Remember("constructor", markup)
	p.run("remember", "--task", "shop", markup[:10], "A rule.", "--rule", "--summary", markup,
		"--avoid", "run echo '<b>'")
	p.agent.Must("memory_recall", args{"key": markup[:10]})
	p.agent.Must("memory", args{"content": markup})
	p.open()
	for _, view := range views {
		p.visit(view)
		p.sees("#view", "<img src=x")
		assert.Equal(t, "mcp-memory,0", p.value("[document.title, $$('main :is(img, script, b, i), nav img').length]"))
	}
}
