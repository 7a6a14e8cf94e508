//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
)

func TestLanguageAndThemeOutlastTheServerAndChineseIsAllChinese(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.remember("a")
	p.open()
	p.press("#theme")
	p.press("#language")
	p.sees("#tab-entries", "条目")
	p.start("--task", "shop")
	p.sees("#tab-entries", "条目")
	p.await("getComputedStyle(document.documentElement).colorScheme", "^dark$")

	p.press(control(card("a"), "edit"))
	p.enter("#content", memtest.Token)
	p.press("#confirm")
	p.sees("dialog .error", "^[^a-z]*凭据[^a-z]*$")
	p.enter("#content", "好")
	p.save()
	p.visit("history")
	p.sees("article .row", "^编辑.*shop · 网页[^a-z]*$")
}

// furnish stores what a small team might have, with something for each view.
func (p *page) furnish() {
	p.Write("shop/src/cart.ts", "export function addItem() {}\n")
	p.in("blog").run("remember", "theme", "Posts are Markdown.")
	agent := p.serve()
	agent.Must("memory", args{"content": "This machine has Node 24 and pnpm. Docker needs sudo."})
	agent.Must("memory", args{"target": "user", "content": "喜欢简短的回答，代码注释用英文。"})
	for _, fact := range []args{
		{"key": "prices", "content": "src/cart.ts keeps prices in cents."},
		{"key": "refunds", "content": "Refunds go through the queue: the gateway times out.", "tags": "decision"},
		{"key": "db-port", "content": "The staging database listens on port 5432.", "tags": "db"},
		{"key": "发布流程", "content": "周二和周四发布；先合并到 release 分支，再由流水线审批。", "expires": "90d"},
		{"key": "staging-db", "content": "The staging database listens on port 5544, behind the VPN.", "tags": "db"},
		{"key": "test-command", "content": "pnpm test --filter api runs the fast suite.", "pinned": true},
		{
			"key": "no-force", "content": "Never force-push: it once wiped a colleague's commits.", "rule": true,
			"avoid": "run git push --force",
		},
		{
			"key": "lint", "content": "Run the linter before you call a change done.", "rule": true,
			"avoid": "edit src/** without run make lint",
		},
	} {
		agent.Must("memory_remember", fact)
	}
	agent.Must("memory_recall", args{"key": "refunds"})
	require.NoError(p, os.Remove(p.Path("shop/src/cart.ts")))
}

// A look is a theme, with a tab's name in its language.
type look struct{ theme, tab string }

// looks are in the order in which the page's switches reach them.
var looks = []look{{"dark", "条目"}, {"light", "Entries"}}

func (p *page) switchTo(l look) {
	p.press("#theme")
	p.press("#language")
	p.sees("#tab-entries", l.tab)
	p.await("getComputedStyle(document.documentElement).colorScheme", "^"+l.theme+"$")
}

// audit checks what is shown, on a phone and wide. SCREENSHOTS names a folder for pictures of it.
func (p *page) audit(name string) {
	if p.value("typeof axe") == "undefined" {
		axe, err := os.ReadFile("../../../node_modules/axe-core/axe.min.js")
		require.NoError(p, err)
		_, err = chromedp.Run(p.ctx, chromedp.Evaluate[string](string(axe)+";''"))
		require.NoError(p, err)
	}
	const serious = `axe.run().then(({violations}) => 'serious:' + violations
		.filter(({impact}) => ['serious', 'critical'].includes(impact))
		.map(({id, nodes}) => id + nodes.map(({html}) => html)))`
	for _, width := range []int64{375, 1100} {
		p.do(chromedp.EmulateViewport(width, 720))
		p.await("$$('html, dialog, .toast').every((box) => box.scrollWidth <= box.clientWidth)", "true")
		assert.Equal(p, "serious:", p.value(serious), "%s at %d", name, width)
		if dir := os.Getenv("SCREENSHOTS"); dir != "" {
			p.shoot(filepath.Join(dir, fmt.Sprintf("%d-%s.png", width, name)))
		}
	}
}

func TestTheStartViewIsAccessibleAndFitsAPhone(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t).in("."))
	p.start()
	for _, look := range looks {
		p.switchTo(look)
		p.sees("#view", "mcp-memory setup")
		p.audit(look.theme + "-start")
	}
}

// With -update, it saves the README's screenshot.
func TestEveryViewIsAccessibleAndFitsAPhone(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.furnish()
	p.start()
	p.visit("rules")
	if p.sees("#view", "make lint"); *update {
		p.shoot("../../../docs/page.png")
	}
	for _, look := range looks {
		p.visit("entries")
		p.switchTo(look)
		p.press(control(card("refunds"), "edit"))
		p.enter("#content", "Refunds go through the "+look.theme+" ledger.")
		p.run("remember", "refunds", "Refunds go through the queue.")
		p.press("#confirm")
		p.sees("dialog mark", "queue")
		p.audit(look.theme + "-conflict")
		p.press(control("dialog", "cancel"))
		p.sees("#drafts", "refunds")
		p.audit(look.theme + "-draft")
		p.press(control("#drafts", "draft"))
		p.press("#confirm")
		p.press(control("dialog", "overwrite"))
		p.sees("#status", "refunds")
		p.audit(look.theme + "-entries")
		for _, view := range views[1:] {
			p.visit(view)
			p.audit(look.theme + "-" + view)
		}
		p.press("#to-tasks")
		p.audit(look.theme + "-tasks")
	}
}
