//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/sample"
)

func (p *page) remember(keys ...string) {
	for _, key := range keys {
		p.agent.Remember(key, "About "+key)
	}
}

func TestADoubleClickOrAHeldKeyChangesOneItem(t *testing.T) {
	t.Parallel()
	onEachStore(t, func(t *testing.T, p *page) {
		p.remember("a", "b", "c", "d", "e")
		p.open()
		// The second click comes after the list has changed under the pointer.
		doubleClick := func(selector, said string) {
			x, y := p.point(selector)
			p.do(chromedp.MouseClickXY(x, y))
			p.sees("#status", said)
			p.lacks("[aria-busy=true]")
			p.do(chromedp.MouseEvent("mouseMoved", x+1, y), chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
		}
		doubleClick(control(card("e"), "delete"), "Deleted “e”")
		doubleClick(control(card("c"), "pin"), "Pinned “c”")
		p.lists("c", "d", "b", "a")

		p.press(control(card("d"), "delete"))
		p.lists("c", "b", "a")
		p.do(enterKey(true))
		p.focus(control(card("b"), "delete"))
		p.do(enterKey(true))

		p.press("#tab-history")
		p.sees("article", "About d")
		doubleClick(control("article", "undo"), "Undone")
		p.press("#tab-entries")
		p.lists("c", "d", "b", "a")
		assert.Len(t, p.stored("shop"), 4)
	})
}

func TestAnAgentsWriteDoesNotChangeWhichItemIsDeleted(t *testing.T) {
	t.Parallel()
	onEachStore(t, func(t *testing.T, p *page) {
		p.remember("a", "b", "c")
		p.open()
		x, y := p.point(control(card("b"), "delete"))
		p.remember("d", "e")
		p.lists("e", "d", "c", "b", "a")
		p.do(chromedp.MouseClickXY(x, y))
		p.sees("#status", "Deleted “b”")
		p.press(control("#status", "undo"))
		p.lists("e", "d", "c", "b", "a")

		p.focus(control(card("c"), "delete"))
		p.remember("a")
		p.agent.Remember("f", "New.")
		p.sees("article", "New")
		p.do(enterKey(false))
		p.sees("#status", "Deleted “c”")

		// The item under the pointer goes, and another takes its place.
		p.do(chromedp.Reload())
		x, y = p.point(control(card("f"), "delete"))
		p.agent.Must("memory_forget", args{"key": "f"})
		p.lacks(card("f"))
		p.do(chromedp.MouseClickXY(x, y))
		p.sees("#status", "nothing was done")
		assert.Len(t, p.stored("shop"), 4)
	})
}

func TestAClickJustAfterTheListHasMovedDoesNothing(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.remember("a")
	p.open()
	p.value("performance.now = () => 0") // However slow the machine, no time passes.
	p.remember("b")
	p.lists("b", "a")
	p.do(chromedp.MouseClickXY(p.point(control(card("b"), "delete"))))
	p.sees("#status", "nothing was done")
	p.value("performance.now = () => 1000")
	p.do(chromedp.MouseClickXY(p.point(control(card("b"), "delete"))))
	p.lists("a")
}

func TestScrollingAimsARestingPointerAndARefusedClickKeepsUndo(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.remember(strings.Split("abcdefghijkl", "")...)
	p.open()
	p.press(control(card("l"), "delete"))
	p.sees("#status", "Deleted “l”")
	x, y := p.point(control(card("k"), "delete"))
	p.value("performance.now = () => 1e9") // The wait.
	p.value(fmt.Sprintf(`new Promise((done) => {
		addEventListener('scroll', done)
		scrollBy(0, $(%q).offsetTop - $(%q).offsetTop)
	})`, card("i"), card("k")))
	click := func() {
		p.do(chromedp.MouseEvent("mousePressed", x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
			chromedp.MouseEvent("mouseReleased", x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	}
	click()
	p.sees("#status", "Deleted “i”")
	p.lacks(card("i"))
	p.lacks("[aria-busy=true]")
	click()
	p.sees("#status", "Deleted “i”.*nothing was done.*Undo")
}

func TestScrollAndSelectionOutlastAnAgentsWrite(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.agent.Remember("long", strings.Repeat("A line to read.\n", 100))
	p.remember("a", "b", "c", "d", "e", "f")
	p.open()
	p.value(`(scrollTo(0, 400), $('.long').scrollTop = 300,
		getSelection().setBaseAndExtent($('.long').firstChild, 2, $('.long').firstChild, 6))`)
	const state = "[$('.long').scrollTop, getSelection(), Math.round($('.long').getBoundingClientRect().top)]"
	before := p.value(state)
	require.Regexp(t, "^300,line,", before)
	p.remember("g")
	p.sees("article", "About g")
	assert.Equal(t, before, p.value(state))
	p.agent.Must("memory_remember", args{"key": "long", "content": p.stored("shop")["long"], "pinned": true})
	p.sees("article", "^long")
	assert.Equal(t, before, p.value(state), "nor does the entry's own move")
}

func TestTheKeyboardAloneIsEnough(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.remember("a", "b", "c")
	for n := range 60 {
		p.WriteVault(fmt.Sprint("task-", n), sample.Facts(1))
	}
	p.open()
	p.do(chromedp.KeyEvent(strings.Repeat(kb.Tab, 11)))
	assert.Equal(t, "search", p.value("document.activeElement.id"))

	const focused = "document.activeElement.ariaLabel"
	p.press(control(card("a"), "pin"))
	p.lists("a", "c", "b")
	p.await(focused, "^Unpin: a$")
	p.press(control(card("c"), "delete"))
	p.await(focused, "^b$")
	p.press(control(card("b"), "edit"))
	p.enter("#content", "Changed.")
	p.save()
	p.await(focused, "^Edit: b$")
	p.press("#to-tasks")
	p.await("document.activeElement.id", "^filter$")
}

func TestAnInputMethodNeverSubmitsOrSearchesHalfAWord(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.agent.Remember("发布", "周二发布")
	p.open()
	compose := func(text string) {
		end := int64(len(text))
		p.do(devtools(input.ImeSetComposition,
			input.ImeSetCompositionParams{Text: text, SelectionStart: end, SelectionEnd: end}))
	}
	commit := func(text string) { p.do(devtools(input.InsertText, input.InsertTextParams{Text: text})) }

	p.focus("#search")
	compose("fabu")
	for _, key := range words("a", "b") { // Two updates outlast the pause after typing.
		p.remember(key)
		p.sees("article", "About "+key)
	}
	assert.NotContains(t, p.value("location.hash"), "query")
	commit("发布")
	p.lists("发布")
	p.holds("#search", "发布")

	p.press(control("#tools", "add"))
	p.enter("#content", "五五四四")
	p.focus("#key")
	compose("duankou")
	p.do(enterKey(false), chromedp.KeyEvent(kb.Escape))
	commit("端口")
	p.save()
	assert.Equal(t, "五五四四", p.stored("shop")["端口"])
	assert.Len(t, p.stored("shop"), 4)
}
