//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"mcp-memory/internal/dev/memtest"
)

func TestRulesComeFirstAndSayWhatTheyDoAndHaveDone(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.Write("shop/.git/HEAD", "ref: refs/heads/main\n")
	p.run("remember", "no-force", "Never force-push.", "--rule", "--avoid", "run git push --force")
	p.run("remember", "gen", strings.Repeat("It is generated. ", 9), "--rule", "--avoid", "edit gen/**")
	p.run("remember", "old", "Gone by.", "--expires", "2001-01-01")
	p.Write(".claude/projects/any/s.jsonl", memtest.Encode(t, args{"type": "assistant", "cwd": p.dir, "message": args{
		"content": []args{{"id": "1", "name": "Bash", "input": args{"command": "git push -f"}}},
	}})+"\n"+`{"type": "user", "message": {"content": [{"tool_use_id": "1"}]}}`)
	p.start("--rule-char-limit", "150")
	p.value("location.hash = ''")
	p.sees("#tabs [aria-current]", "Rules")
	p.sees("#tab-review .tag", "1")
	p.sees(card("no-force"), "stopped once when it runs “git push --force”.*would have spoken once.*not spoken yet")
	p.await("$$('article:has(.in-short)').map((card) => card.ariaLabel)", "^gen$")

	p.enter("#try", `gen\api.go`)
	p.sees("#verdict", "“gen” would hold")
	p.enter("#try", "ls")
	p.sees("#verdict", "would run")
	p.enter("#try", "gen/my file.go")
	p.sees("#verdict", "“gen” would hold")
	p.run("mode", "off")
	p.sees("#verdict", "would run")
	p.run("mode", "on")

	p.press(control(card("no-force"), "merge"))
	p.press(control(card("gen"), "merge"))
	p.sees("dialog", "expires only if both do")
	p.run("remember", "gen", "--avoid", "edit gen/**", "--avoid", "edit dist/**")
	p.press("#confirm")
	p.press(control("dialog", "merge-again"))
	p.holds("#avoid", "run git push --force\nedit gen/**\nedit dist/**")
	p.save()
	p.lists("no-force")
	p.sees(card("no-force"), `force-push.*generated.*git push --force.*edit gen/\*\*.*replaces gen`)
	p.press(control("#status", "undo"))
	p.sees("#status", "Undone")
	p.await("$$('article').length", "2")
	assert.Equal(t, "false", p.value("document.activeElement === document.body"), "the keyboard keeps its place")
}

func TestWhatAProjectReadsCanBeFoundAndRestoredFromIt(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.Write("shop/.git/HEAD", "ref: refs/heads/main\n")
	p.Write("shop/.git/worktrees/far/commondir", "../..")
	p.Write("far/.git", "gitdir: "+p.Path("shop/.git/worktrees/far"))
	p.run("link", "shop")
	p.run("remember", "own", "Ours.")
	p.run("remember", "--task", "*", "shell", "The shell is zsh.")
	p.run("remember", "--task", "*", "shell", "The shell is fish.")
	p.start()
	p.enter("#search", "fish")
	p.sees(card("shell"), "All projects")
	p.visit("history")
	p.enter("#history-key", "shell")
	p.await("$$('article').length", "^2$")
	p.press(control("article", "restore"))
	p.sees("#status", "Restored")
	assert.Equal(t, "The shell is zsh.", p.run("recall", "shell"))

	p.enter("#filter", p.Path("far"))
	p.await("$$('#tasks a').map((link) => link.id)", "^task-shop$")
}

func TestBackReturnsToThePlaceInAListAndAnotherProjectStartsAtItsTop(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	var facts strings.Builder
	for i := range 70 {
		fmt.Fprintf(&facts, "# Fact %d\nNumber %[1]d.\n", i)
	}
	p.Write("shop/facts.md", facts.String())
	for _, task := range words("shop", "blog") {
		p.run("import", "facts.md", "--task", task)
	}
	p.start("--task", "shop")
	p.press(control("#view", "more"))
	p.await("$$('article').length", "70")
	p.press("article:nth-of-type(60) .particulars a")
	p.sees("#tabs [aria-current]", "History")
	p.value("history.back()")
	p.await("[$$('article').indexOf(document.activeElement), scrollY > 2000]", "59,true")

	// Back may also come before the other view is shown.
	p.value(`addEventListener('hashchange', () => history.back(), {once: true}), window.direct = fetch,
		window.fetch = (...all) => location.hash.includes('history')
			? new Promise((go) => addEventListener('hashchange', go, {once: true})).then(() => direct(...all))
			: direct(...all), 0`)
	p.press("article:nth-of-type(40) .particulars a")
	p.await("[$$('article').indexOf(document.activeElement), document.activeElement.tagName, scrollY > 2000]",
		"39,ARTICLE,true")
	p.value("$('#task-blog').click()")
	p.sees("#title", "blog")
	p.await("scrollY", "^0$")
}

func TestTheCurrentTabIsThatOfTheViewOnTheScreen(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.open()
	// The rules never come, and each count of the findings waits until the test lets it go.
	p.value(`window.direct = fetch, window.counts = [], window.fetch = (url, request) => ({
		'api/rules': () => new Promise(() => (window.asked = true)),
		'api/review': () => new Promise((go) => counts.push(go)).then(() => direct(url, request)),
	}[url]?.() ?? direct(url, request)), 0`)
	p.await("counts.length", "1")
	p.press("#tab-rules")
	p.await("window.asked && (counts[0](), counts.length)", "2")
	p.sees("#tabs [aria-current]", "Entries")
}

func TestANoteThatIsThereAlreadyOrThatAnEditorHasChangedIsSaidToBe(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.agent.Must("memory", args{"content": "This machine has Node 22 and pnpm."})
	p.open()
	p.visit("notes")
	p.press(control("#memory", "add"))
	p.enter("#content", "This machine has Node 22 and pnpm.")
	p.save()
	p.sees("#status", "already say this")
	p.press(control("article", "edit"))
	p.enter("#content", "This machine has bun.")
	p.Write(memtest.MemoryFile, "This machine has Node 24 and pnpm.")
	p.press("#confirm")
	p.sees("dialog", "has changed this text.*Node 24")
}

func TestAConflictInWhatAllProjectsShareShowsFromEach(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.remember("own")
	p.run("remember", "--task", "*", "shell", "The shell is zsh.")
	p.run("sync", "--to", p.Path("place"))
	other := newMachine(t)
	other.run("remember", "--task", "*", "shell", "The shell is fish.")
	other.run("sync", "--to", p.Path("place"))
	p.run("sync")
	p.open()
	p.visit("overview")
	p.sees("#view", "(?i)conflict.*shell|shell.*conflict")
}

func TestTheTryBoxKnowsTheRulesOfALinkedPackage(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.Write("shop/.git/HEAD", "ref: refs/heads/main\n")
	p.run("remember", "own", "Ours.", "--rule")
	api := p.in("shop/api")
	api.run("link", "api", "--subfolder")
	api.run("remember", "gen", "It is generated.", "--avoid", "edit api/gen/**")
	p.start()
	p.visit("rules")
	p.enter("#try", "api/gen/a.go")
	p.sees("#verdict", "“gen” would hold")
}
