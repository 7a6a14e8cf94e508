//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/harness"
	"mcp-memory/internal/memtest"
)

type browser struct {
	t   testing.TB
	ctx context.Context
}

func (m machine) browse() browser {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath("chromium"), chromedp.Env(m.env...))
	if os.Getuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(m.Context()), 3*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, _ = chromedp.NewContext(ctx)
	m.Cleanup(func() {
		_ = chromedp.Cancel(ctx)
		stopBrowser()
		cancel()
	})
	url, _, _ := m.listen("mcp-memory", "ui", "--task", "shop")
	b := browser{m.TB, ctx}
	b.do(chromedp.EmulateViewport(1100, 640), chromedp.Navigate(url))
	return b
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	require.NoError(b.t, chromedp.Do(b.ctx, steps...))
}

func (b browser) value(expression string) string {
	s, _ := chromedp.Run(b.ctx,
		chromedp.Evaluate[string]("String("+expression+")")) // A page that is loading has none yet.
	return s
}

// await waits until an expression matches a pattern.
func (b browser) await(expression, pattern string) {
	b.t.Helper()
	require.EventuallyWithT(b.t, func(t *assert.CollectT) {
		assert.Regexp(t, pattern, b.value(expression))
	}, 20*time.Second, 20*time.Millisecond)
}

func (b browser) sees(selector, pattern string) {
	b.t.Helper()
	b.await(fmt.Sprintf("document.querySelector(%q)?.innerText", selector), "(?s)"+pattern)
}

// press works a control with the keyboard.
func (b browser) press(selector string) {
	b.t.Helper()
	b.await(fmt.Sprintf("(control => (control?.focus(), "+
		"control === document.activeElement))(document.querySelector(%q))", selector), "true")
	b.do(chromedp.KeyEvent(kb.Enter))
}

func (b browser) enter(selector, text string) {
	b.t.Helper()
	b.await(fmt.Sprintf("(field => (field?.focus(), field?.select(), "+
		"field === document.activeElement))(document.querySelector(%q))", selector), "true")
	b.do(chromedp.KeyEvent(text))
}

func (b browser) confirm() {
	b.t.Helper()
	b.press("#confirm")
	b.sees("dialog", "^undefined$")
}

func TestAPersonEditsMemoryInThePage(t *testing.T) {
	m := newMachine(t)
	const hostile = `<script>document.title = "run"</script><img src=x onerror="document.title = 'run'">`
	agent := m.serve("--task", "shop")
	agent.Remember("markup", hostile)
	agent.Remember("region", "We deploy to Frankfurt.")
	m.WriteVault("large", harness.Facts(5000))
	b := m.browse()

	b.sees("#view", `<script>document.title = "run"</script><img`)
	assert.Equal(t, "mcp-memory 0",
		b.value(`document.title + ' ' + document.querySelectorAll('#view script, #view img').length`))
	b.press("#add")
	b.enter("#key", "stack")
	b.enter("#content", "Go")
	b.enter("#tags", "a, b")
	b.confirm()
	b.press("#pin-region")
	b.sees("#view article", "region.*pinned")
	assert.Equal(t, "pin-region", b.value("document.activeElement.id"), "the focus stays")

	// An agent's write shows up, and an edit that began before it does not overwrite it.
	b.press("#edit-stack")
	b.enter("#content", "Rust")
	agent.Remember("stack", "Zig")
	b.sees("#view", "Zig")
	b.press("#confirm")
	b.sees("dialog", "It is now: Zig")
	assert.Equal(t, "Zig", m.stored("shop")["stack"])
	b.confirm()
	assert.Equal(t, "Rust", m.stored("shop")["stack"])

	b.enter("#search", "deploying")
	b.await("document.querySelectorAll('article').length", "^1$")
	b.press("#delete-region")
	b.sees("#view", "No entry matches")
	b.press("#tab-history")
	b.sees("#view del", "Frankfurt")
	b.press("#view button")
	b.sees("#view", "undone")
	assert.Contains(t, m.stored("shop"), "region")

	b.press("#tab-notes")
	b.press("#add-user")
	b.enter("#content", "Likes tea.")
	b.confirm()
	b.sees("#view", "10 of 1,500 characters.*Likes tea")
	b.press("#tab-block")
	b.sees("#block", "Likes tea")
	assert.Equal(t, m.run("context", "--task", "shop"), b.value("document.getElementById('block').textContent"))

	b.press("#task-large")
	b.sees("#view", "found by search: 4,992.*fact-4991")
	b.press("#tab-entries")
	b.enter("#search", harness.OwnWord(17))
	b.sees("#view article", "^fact-17")
	b.press("#delete-vault")
	b.confirm()
	assert.NoFileExists(t, m.Path(memtest.VaultFile("large")))
}

// With -update, it saves the README's screenshot. SCREENSHOTS names a folder for all of them.
func TestEveryViewFitsAPhoneInBothLanguagesAndThemes(t *testing.T) {
	m := newMachine(t)
	agent := m.serve()
	agent.Must("memory_remember", args{"taskId": "blog", "key": "theme", "content": "Posts are Markdown."})
	agent.Must("memory_bind_task", args{"taskId": "shop", "title": "Shop"})
	agent.Must("memory", args{"content": "This machine has Node 24 and pnpm. Docker needs sudo."})
	agent.Must("memory", args{"target": "user", "content": "喜欢简短的回答，代码注释用英文。"})
	agent.Remember("staging-db", "Port 5432")
	agent.Must("memory_remember", args{
		"key":     "refunds",
		"content": "Refunds go through the queue, never straight to the gateway: it times out under load.",
		"tags":    "decision",
	})
	agent.Must("memory_remember", args{"key": "发布流程", "content": "周二和周四发布；先合并到 release 分支，再由流水线审批。", "tags": "deploy"})
	agent.Must("memory_remember", args{
		"key": "staging-db", "content": "The staging database listens on port 5544, behind the VPN.", "tags": "db",
	})
	agent.Must("memory_remember", args{
		"key": "test-command", "content": "pnpm test --filter api runs the fast suite.", "pinned": true,
	})
	b := m.browse()
	save := func(path string) {
		image, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(path, image, 0o600))
	}
	if b.sees("#view", "refunds"); *update {
		save("../../docs/page.png")
	}

	for _, look := range []struct{ theme, language, tab string }{{"dark", "zh", "条目"}, {"light", "en", "Entries"}} {
		b.press("#theme")
		b.press("#language")
		b.sees("#tab-entries", look.tab)
		b.await("getComputedStyle(document.documentElement).colorScheme", "^"+look.theme+"$")
		for _, view := range []struct{ name, shows string }{
			{"notes", "USER.md"}, {"history", "5432"}, {"block", "Long-term"}, {"entries", "^[^#]*refunds"},
		} {
			b.press("#tab-" + view.name)
			b.sees("#view", view.shows)
			for _, width := range []int64{360, 1100} {
				b.do(chromedp.EmulateViewport(width, 640))
				b.await("document.documentElement.scrollWidth <= innerWidth", "true")
				if dir := os.Getenv("SCREENSHOTS"); dir != "" {
					save(filepath.Join(dir, strings.Join(words(fmt.Sprint(width), look.theme, view.name), "-")+".png"))
				}
			}
		}
	}
}
