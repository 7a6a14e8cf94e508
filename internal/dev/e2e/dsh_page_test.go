//go:build e2e

package e2e

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const inTab = "$('#mcp-memory-page').contentDocument"

// show opens a session in DSH's page, past the notice that a new user gets.
func (d *dshHost) show(p *page, session, answer string) {
	p.Helper()
	p.do(chromedp.Navigate(d.url + "/favicon.svg"))
	p.await(fmt.Sprintf(`localStorage['dsh.sessions.current'] = '{"sessionId": %q}'`, session), session)
	p.do(chromedp.Navigate(d.url))
	p.await("($('[role=dialog] button')?.click(), !$('[role=dialog]') && document.body.innerText)", answer)
}

// slash runs a command as the user would type it.
func (d *dshHost) slash(session, line string) {
	d.api("commands/execute", args{"args": args{"agentId": session, "line": line, "images": []args{}}})
}

func (d *dshHost) prefer(setting, value string) {
	d.api("settings.update", args{"ns": setting, "patch": args{"preference": value}})
}

func dshWithAFollowUp(t *testing.T) *dshHost {
	d := newDSH(t)
	d.machine = d.in("shop")
	d.run("link", "shop")
	d.run("remember", "lint", "Lint your edits.", "--rule", "--avoid", "edit src/** without run make lint")
	d.run("setup", "dsh", "--profile", "web")
	return d
}

var writeCart = toolCall{"write", args{"file_path": "src/cart.ts", "content": "export const cart = []\n"}}

// With -update, it takes the manual's picture anew.
func TestDSHShowsALineACommandAndATabInBothLanguages(t *testing.T) {
	t.Parallel()
	d := dshWithAFollowUp(t)
	d.start()
	session, p := d.newSession("shop"), newPage(d.machine)
	d.turn(session, "From now on, use pnpm here.",
		memoryCall("memory_remember", args{"key": "pnpm", "content": "Use pnpm, never npm.", "rule": true}),
		says("Noted."))
	p.do(chromedp.EmulateViewport(1000, 940))
	d.show(p, session, "Noted")
	d.Write("shop/Makefile", "lint:\n")
	last := d.turn(session, "Add a cart.", writeCart, says("I have added the cart."),
		toolCall{"bash", args{"command": "make lint", "description": "make lint"}},
		says("I have added the cart, and lint passes."))
	assert.NotRegexp(t, "new rule|sent the agent", fmt.Sprint(last), "the model gets no line")

	for _, in := range []struct{ language, theme, tab, lines, status, add string }{
		{"en", "light", "Memory", "loaded 1 rule .* new rule pnpm: Use pnpm.*sent the agent back once, for lint",
			"Project shop. Rules: 2", "Add"},
		{"zh", "dark", "记忆", "已载入 shop 的 1 条规则.*新规则 pnpm：Use pnpm.*让智能体回去补做了一次：lint", "项目 shop。规则：3", "添加"},
	} {
		d.prefer("locale", in.language)
		d.prefer("ui-theme", in.theme)
		p.value("$('[role=tab]').click()")
		p.await("$$('.mcp-memory-line').map((line) => line.innerText)", in.lines)
		p.sees("body", "cart.ts") // DSH's own list of the turn's files stays.
		if *update && in.language == "en" {
			p.shoot("../../../docs/dsh.png")
		}
		d.slash(session, "/memory")
		p.sees("body", in.status)

		p.value(fmt.Sprintf("$$('[role=tab]').find((tab) => tab.innerText === %q).click()", in.tab))
		p.await(inTab+".querySelector('button[name=add]').innerText", in.add)
		p.await(inTab+".documentElement.dataset.theme", in.theme)
		p.value(inTab + ".querySelector('button[name=add]').click()")
		for _, field := range words("#key", "#content") {
			p.await(fmt.Sprintf("%s.querySelector(%q).value = 'in-%s'", inTab, field, in.language), "in-")
		}
		p.await(inTab+".body.ariaBusy", "null|false")
		p.value(inTab + ".querySelector('#confirm').click()")
		p.await(inTab+".querySelector('#view').innerText", "in-"+in.language)
		assert.Equal(t, "in-"+in.language, d.run("recall", "in-"+in.language))
	}

	for job, opening := range map[string]string{"learn": "What past sessions teach", "review": "task shop"} {
		d.slash(session, "/memory "+job)
		require.Eventually(t, func() bool { return d.wasLastTold(session, opening) }, time.Minute, 50*time.Millisecond)
	}
	assertOnlyDSHsOwnPageIsLetIn(t, d)

	// The page ends with DSH, however that ends.
	pid := d.output(exec.Command("pgrep", "--parent", fmt.Sprint(d.cmd.Process.Pid), "--full", "while-stdin"))
	require.NoError(t, d.cmd.Process.Kill())
	require.Eventually(t, func() bool {
		command, _ := os.ReadFile("/proc/" + pid + "/cmdline") // Nobody may have collected its exit code yet.
		return len(command) == 0
	}, time.Minute, 50*time.Millisecond)
	d.stop()

	d.start()
	d.show(p, session, "Add a cart")
	d.run("mode", "off")
	p.await("($$('[role=tab]').find((tab) => tab.innerText === '记忆')?.click(), $('#mcp-memory-none')?.innerText)",
		"已关闭")
	p.value("$('[role=tab]').click()")
	d.stop()
	d.run("setup", "dsh", "--profile", "web", "--remove")
	d.start()
	d.show(p, session, "Add a cart")
	d.turn(session, "hello")
}

// wasLastTold reports whether the newest message of a session's last request has a text.
func (d *dshHost) wasLastTold(session, text string) bool {
	d.model.mu.Lock()
	defer d.model.mu.Unlock()
	requests := d.model.requests[session]
	messages := requests[len(requests)-1].Messages
	return strings.Contains(fmt.Sprint(messages[len(messages)-1]), text)
}

func assertOnlyDSHsOwnPageIsLetIn(t *testing.T, d *dshHost) {
	get := func(path, header, value string) (status int, policy string) {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, d.url+"/mcp-memory/"+path, nil)
		require.NoError(t, err)
		if request.Header.Set(header, value); header == "Host" {
			request.Host = value
		}
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		defer response.Body.Close()
		return response.StatusCode, response.Header.Get("Content-Security-Policy")
	}
	status, policy := get("page/", "Sec-Fetch-Site", "same-origin")
	assert.Equal(t, http.StatusOK, status)
	assert.Contains(t, policy, "frame-ancestors 'self'")
	for _, path := range words("page/", "lines", "task") {
		for header, value := range map[string]string{
			"Origin": "http://localhost:1", "Host": "shop.example", "Sec-Fetch-Site": "same-site",
		} {
			status, _ := get(path, header, value)
			assert.Equal(t, http.StatusForbidden, status, "%s with that %s", path, header)
		}
	}
}

// Only one release of DSH can be run. An API is taken away by giving it another name in the installed bundle, one on
// each side for each start.
func TestDSHStartsAndChatsWithoutEachAPIThatWeUse(t *testing.T) {
	t.Parallel()
	d := dshWithAFollowUp(t)
	p := newPage(d.machine)
	const bundle = "dsh home/profiles/web/node_modules/dsh-mcp-memory/"
	for _, gone := range [][]string{
		{"interface.js ctx.inject", "client.js slots.inject"},
		{"interface.js 'commands", "client.js slots.register"},
		{"interface.js commands.register", "client.js require('react"},
		{"interface.js 'webServer", "client.js conversation.chat.turnTail"},
		{"interface.js webServer.register", "client.js conversation.view"},
		{"interface.js 'connection", "client.js conversation.chat.assistant-actions"},
		{"command.js agent.followup", "client.js react.useEffect"},
		{"index.js agent.steer", "session.js session.events", "client.js ctx.effect"},
	} {
		originals := map[string]string{}
		for _, use := range gone {
			file, api, _ := strings.Cut(use, " ")
			originals[file] = d.Read(bundle + file)
			require.Contains(t, originals[file], api)
			require.NoError(t, os.Remove(d.Path(bundle+file))) // It is a link into pnpm's store.
			d.Write(bundle+file, strings.ReplaceAll(originals[file], api, api+"Gone"))
		}
		d.start()
		session := d.newSession("shop")
		assert.Contains(t, d.turn(session, "Add a cart.", writeCart).text("system"), "Lint your edits.", gone)
		d.show(p, session, "Add a cart(?s:.*)done")
		d.slash(session, "/memory review")
		d.stop()
		for file, content := range originals {
			d.Write(bundle+file, content)
		}
	}
}
