//go:build e2e

package e2e

import (
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/gofrs/flock"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/internal/dev/memtest"
)

func (p *page) toggle(selector string) {
	p.Helper()
	p.focus(selector)
	p.do(chromedp.KeyEvent(" "))
}

func TestEachNewFieldIsSetChangedAndUndoneByKeyboardInBothLanguages(t *testing.T) {
	t.Parallel()
	onEachStore(t, func(t *testing.T, p *page) {
		p.open()
		for _, in := range []struct{ key, rule, held, runs string }{
			{"no-force", "rule", "would hold this", "would run"}, {"不强推", "规则", "拦截一次", "直接运行"},
		} {
			stored := func() string { return p.run("recall", "--task", "shop", "--json", in.key) }
			fill := func(summary, path, pattern string) {
				p.enter("#summary-text", summary)
				p.enter("#paths", path)
				p.enter("#avoid", pattern)
			}
			p.visit("rules")
			p.sees("#rules", in.rule+"|Rules")
			p.press(control("#tools", "add"))
			p.enter("#key", in.key)
			p.enter("#content", "Never force-push, says "+in.key)
			fill("No force", "deploy/**\nci/*.{yml,yaml}", "git push")
			p.press("#confirm")
			p.sees("dialog .error", "run git push --force")
			p.enter("#avoid", "run git push --force")
			p.save()
			p.sees("#rules "+card(in.key), in.rule+`.*No force.*deploy/\*\*.*\{yml,yaml\}.*run git push --force`)
			p.await("$('meter').value > 0", "true")
			first := stored()

			p.enter("#try", "cd api && git push origin main --force")
			p.sees("#verdict", in.key+".*"+in.held)
			p.enter("#try", "echo git push --force")
			p.sees("#verdict", in.runs)

			p.press(control(card(in.key), "edit"))
			fill("Ask first", "infra/**", "edit infra/prod.tf")
			p.toggle("#rule")
			p.save()
			p.sees("#patterns "+card(in.key), `Ask first.*infra/\*\*.*edit infra/prod.tf`)
			assert.NotContains(t, stored(), `"rule"`)
			p.press(control("#status", "undo"))
			p.lacks("#patterns")
			assert.Equal(t, first, stored())

			p.press(control(card(in.key), "delete"))
			p.lacks(card(in.key))
			p.visit("entries")
			p.press("#language")
			p.sees("#language", map[string]string{"rule": "English", "规则": "中文"}[in.rule])
		}
	})
}

func TestAnEntrySaysWhereItCameFrom(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.Write("shop/.git/HEAD", "ref: refs/heads/feat/backoff\n")
	p.Write("shop/AGENTS.md", "# Tests\n\nRun them with pnpm.\n")
	p.run("import", "AGENTS.md")
	p.in("shop/api").run("remember", "retries", "Five retries.")
	p.run("remember", "--task", "*", "zsh", "Quote globs.", "--rule")
	p.start()
	p.sees("#view", `written on feat/backoff · in api.*imported from \S*AGENTS.md`)
	p.visit("rules")
	p.sees(card("zsh"), `^All projects`)
}

func TestANewTextKeepsTheExpiryAndDropsTheSummary(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	yearAgo := p.with(startVariable + "=" + time.Now().AddDate(-1, 0, 0).Format(time.RFC3339))
	yearAgo.run("remember", "--task", "shop", "freeze", "No relaeses.", "--expires", "7d", "--summary", "A freeze")
	p.open()
	p.press(control(card("freeze"), "edit"))
	p.enter("#content", "No releases.")
	p.save()
	p.sees(card("freeze"), "expired on.*No releases")
	p.sees("#status", "summary was of the old text.*has expired already")
	assert.NotContains(t, p.run("recall", "--task", "shop", "--json", "freeze"), "A freeze")
}

func TestWhatAnAgentAddsWhileAFormIsOpenIsMergedOrShown(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.agent.Remember("care", "Take care.")
	p.open()
	p.press(control(card("care"), "edit"))
	p.enter("#avoid", "run rm -rf")
	p.enter("#paths", "api/**")
	p.enter("#summary-text", "Mine")
	p.run("remember", "--task", "shop", "care", "--avoid", "run git push -f", "--paths", "web/**",
		"--summary", "Theirs")
	p.press("#confirm")
	p.sees("dialog", "Now stored.*Theirs.*Yours.*Mine")
	p.press(control("dialog", "overwrite"))
	p.sees(card("care"), `Mine.*api/\*\*.*web/\*\*.*run rm -rf.*run git push -f`)
}

func TestTheDraftOfARuleIsARuleAndABadPatternIsNamedAtItsField(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.open()
	p.press("#language")
	p.sees("#tab-rules", "规则")
	p.visit("rules")
	p.press(control("#tools", "add"))
	p.await("$('dialog details').open", "false")
	p.enter("#key", "lint")
	p.enter("#content", "Lint.")
	p.enter("#avoid", "run npm\nedit src/** without lint")
	p.press(control("dialog", "cancel"))
	p.press(control("#drafts", "draft"))
	p.press("#confirm")
	p.sees("label:has(#avoid[aria-invalid]) + [role=alert]", "edit src/.* without lint.*必须接 run 或 edit")
	p.enter("#avoid", "edit src/** without run make lint")
	p.save()
	p.sees("#rules "+card("lint"), "编辑“src/.*提醒运行“make lint”")
}

func TestAllThatWasTypedCarriesOverToTheEntryThatHasTheKey(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.agent.Must("memory_remember", args{"key": "stack", "content": "Go", "tags": "lang"})
	p.open()
	p.press(control("#tools", "add"))
	p.enter("#key", "stack")
	p.enter("#content", "Rust")
	p.enter("#tags", "new")
	p.value("$('#expires').value = '2099-01-31'")
	p.toggle("#pinned")
	for range 2 {
		p.press("#confirm")
		p.sees("dialog", "There is an entry “stack” already.*Now stored.*Go.*Yours.*Rust")
	}
	p.press(control("dialog", "edit-existing"))
	p.sees("#stored", "Go")
	p.save()
	p.sees(card("stack"), "pinned.*until Jan 31, 2099.*lang.*new.*Rust")
}

func TestWhatIsTypedWhileASaveWaitsIsKept(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.remember("a")
	p.open()
	p.press(control(card("a"), "edit"))
	p.enter("#content", "First words.")
	lock := flock.New(p.Path(memtest.VaultFile("shop") + ".lock"))
	require.NoError(t, lock.Lock())
	p.press("#confirm")
	p.await("document.body.ariaBusy", "true")
	p.enter("#content", "First words, and more.")
	require.NoError(t, lock.Unlock())
	p.sees(card("a"), `First words\.`)
	p.press(control("#drafts", "draft"))
	p.holds("#content", "First words, and more.")
	p.save()
	p.sees(card("a"), "and more")
	p.lacks(control("#drafts", "draft"))
}

func TestAnEntryThatIsReplacedDuringAnEditNamesItsSuccessor(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.agent.Remember("region", "Frankfurt")
	p.open()
	p.press(control(card("region"), "edit"))
	p.enter("#content", "Paris")
	p.agent.Must("memory_remember", args{"key": "target", "content": "Dublin", "replaces": "region"})
	p.press("#confirm")
	p.sees("dialog", "“target” has replaced this entry.*Dublin.*Paris")
	p.press(control("dialog", "edit-existing"))
	p.holds("#key", "target")
	p.save()
	assert.Equal(t, map[string]string{"target": "Paris"}, p.stored("shop"))
}

func TestAnotherTimeZoneAndATagWithACommaChangeNothing(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.do(devtools(emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "Asia/Shanghai"}))
	p.agent.Must("memory_remember", args{"key": "a", "content": "x", "tags": words("1,000"), "expires": "2099-01-31"})
	p.open()
	p.sees(card("a"), "until Jan 31, 2099")
	p.press(control(card("a"), "edit"))
	p.holds("#expires", "2099-01-31")
	p.enter("#tags", p.value("$('#tags').value")+"，more")
	p.enter("#content", "y")
	p.agent.Must("memory_forget", args{"key": "a"})
	p.press("#confirm")
	p.press(control("dialog", "overwrite"))
	p.await("$$('article .tag').map((tag) => tag.innerText).join('|')", `^until Jan 31, 2099\|1,000\|more$`)
}

func TestADraftFromBeforeAPurgeIsPointedOut(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.agent.Remember("door", "It opens to rhubarb.")
	p.open()
	p.press(control(card("door"), "edit"))
	p.enter("#tags", "secret")
	p.press(control("dialog", "cancel"))
	p.sees("#drafts", "^Unsaved draft: door$")
	p.run("purge", "rhubarb", "--yes")
	p.sees("#drafts", "has been purged since")
	p.press(control("#drafts", "draft"))
	p.press(control("dialog", "discard"))
	p.sees("#drafts", "^$")
	assert.Equal(t, "0", p.value("sessionStorage.length"))
}
