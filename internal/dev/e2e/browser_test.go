//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A page is the web page in Chromium, with an agent that works in the task "shop".
type page struct {
	machine
	agent  client
	ctx    context.Context
	server *exec.Cmd
}

// onEachStore runs a test of the page on files and on PostgreSQL.
func onEachStore(t *testing.T, test func(*testing.T, *page)) {
	t.Run("files", func(t *testing.T) { test(t, newPage(newMachine(t))) })
	t.Run("PostgreSQL", func(t *testing.T) { test(t, newPage(startDatabase(t).machine())) })
}

func startBrowser(m machine) context.Context {
	// The whole browser would also draw its own toolbars for each window, which doubles the work.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath("chromium-headless-shell"),
		chromedp.Env(m.env...), chromedp.WSURLReadTimeout(2*time.Minute))
	if os.Getuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stop := chromedp.NewExecAllocator(context.WithoutCancel(m.Context()), options...)
	ctx, _ = chromedp.NewContext(ctx)
	m.Cleanup(func() {
		_ = chromedp.Cancel(ctx)
		stop()
	})
	require.NoError(m, chromedp.Do(ctx))
	return ctx
}

// newPage opens a window in the Chromium that all tests share. It has its own storage, as a private window does.
func newPage(m machine) *page {
	ctx, cancel := context.WithTimeout(once(m.TB, "browser", startBrowser), 5*time.Minute)
	ctx, closeWindow := chromedp.NewContext(ctx, chromedp.WithNewBrowserContext())
	m.Cleanup(func() {
		closeWindow()
		cancel()
	})
	p := &page{machine: m, agent: m.serve("--task", "shop"), ctx: ctx}
	// The page keeps the keyboard's focus when another test opens a window.
	focused := emulation.SetFocusEmulationEnabledParams{Enabled: true}
	p.do(chromedp.EmulateViewport(1100, 720), devtools(emulation.SetFocusEmulationEnabled, focused))
	m.Cleanup(func() {
		if m.Failed() {
			m.Log("The page shows:\n", p.value("document.body.innerText"))
		}
	})
	return p
}

// start runs "mcp-memory ui", and goes to its entries.
func (p *page) start(flags ...string) {
	var url string
	url, p.server, _ = p.listen("mcp-memory", append(words("ui"), flags...)...)
	p.do(chromedp.Navigate(url + "#view=entries"))
	p.sees("#view", `\S`)
}

// open starts the page in "shop". From then on another agent writes elsewhere, so the page is always updating.
func (p *page) open(flags ...string) {
	other := p.serve("--task", "elsewhere")
	other.Remember("beat", "0")
	var writer sync.WaitGroup
	writer.Go(func() {
		for n := 1; p.Context().Err() == nil; n++ {
			_, _ = other.Call("memory_remember",
				args{"key": "beat", "content": fmt.Sprint(n)}) // The store may be away.
			time.Sleep(200 * time.Millisecond)
		}
	})
	p.Cleanup(writer.Wait)
	p.start(append(flags, "--task", "shop")...)
}

func (p *page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	require.NoError(p, chromedp.Do(p.ctx, steps...))
}

// devtools makes a step of a command that chromedp has no action for.
func devtools[P any](command cdp.Command[P, cdp.Empty], params P) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, t *chromedp.Target) error {
		_, err := cdp.Call(ctx, t, command, params)
		return err
	})
}

// value evaluates an expression in which $ finds an element, and $$ all.
func (p *page) value(expression string) string {
	script := fmt.Sprintf("(async ($, $$) => String(await (%s)))(%s, %s)", expression,
		"(s) => document.querySelector(s)", "(s) => [...document.querySelectorAll(s)]")
	s, _ := chromedp.Run(p.ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise)) // It may be loading.
	return s
}

// await waits until an expression matches a pattern.
func (p *page) await(expression, pattern string) {
	p.Helper()
	require.EventuallyWithT(p, func(t *assert.CollectT) {
		assert.Regexp(t, pattern, p.value(expression), expression)
	}, 20*time.Second, 20*time.Millisecond)
}

func (p *page) sees(selector, pattern string) {
	p.Helper()
	p.await(fmt.Sprintf("$(%q)?.innerText", selector), "(?s)"+pattern)
}

func (p *page) lacks(selector string) {
	p.Helper()
	p.await(fmt.Sprintf("$(%q)?.innerText", selector), "^undefined$")
}

// lists waits until the cards have these names, in this order.
func (p *page) lists(names ...string) {
	p.Helper()
	p.await("$$('article').map((card) => card.ariaLabel)", "^"+regexp.QuoteMeta(strings.Join(names, ","))+"$")
}

// card and control return selectors.
func card(name string) string { return fmt.Sprintf("article[aria-label=%q]", name) }

func control(within, name string) string { return fmt.Sprintf("%s button[name=%s]", within, name) }

func (p *page) focus(selector string) {
	p.Helper()
	p.value(fmt.Sprintf("$(%q).closest('details:not([open])')?.querySelector('summary').click()", selector))
	p.await(fmt.Sprintf("($(%q).focus(), $(%[1]q).select?.(), $(%[1]q) === document.activeElement)", selector), "true")
}

// press works a control with the keyboard, once the last action has ended.
func (p *page) press(selector string) {
	p.Helper()
	p.lacks("[aria-busy=true]")
	p.focus(selector)
	p.do(enterKey(false))
}

// enterKey is one event, as a keyboard sends it, so the page can keep it from having an effect.
func enterKey(repeats bool) chromedp.Action[chromedp.Void] {
	return devtools(input.DispatchKeyEvent, input.DispatchKeyEventParams{
		Type: "keyDown", Key: "Enter", Text: "\r", WindowsVirtualKeyCode: 13, AutoRepeat: &repeats,
	})
}

func (p *page) enter(selector, text string) {
	p.Helper()
	p.focus(selector)
	p.do(devtools(input.InsertText, input.InsertTextParams{Text: text}))
}

func (p *page) holds(selector, text string) {
	p.Helper()
	p.await(fmt.Sprintf("$(%q).value", selector), "^"+regexp.QuoteMeta(text)+"$")
}

func (p *page) save() {
	p.Helper()
	p.press("#confirm")
	p.lacks("dialog")
}

// point rests the pointer on a control, and returns where that is.
func (p *page) point(selector string) (x, y float64) {
	p.Helper()
	p.lacks("[aria-busy=true]")
	p.await(fmt.Sprintf("Boolean($(%q))", selector), "true")
	middle := p.value(fmt.Sprintf("((r) => `${r.x + r.width/2} ${r.y + r.height/2}`)($(%q).getBoundingClientRect())",
		selector))
	_, err := fmt.Sscan(middle, &x, &y)
	require.NoError(p, err)
	p.do(chromedp.MouseEvent("mouseMoved", x, y))
	return x, y
}

// shoot saves a screenshot.
func (p *page) shoot(path string) {
	image, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	require.NoError(p, err)
	require.NoError(p, os.WriteFile(path, image, 0o600))
}
