//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"mcp-memory/internal/dev/memtest"
)

func TestRestoreBringsOnlyTheOldTextOrAWholeEntryAndNamesWhatItEvicts(t *testing.T) {
	t.Parallel()
	onEachStore(t, func(_ *testing.T, p *page) {
		p.run("remember", "--task", "shop", "port", "5432", "--tags", "db", "--summary", "The port")
		p.agent.Must("memory_remember", args{"key": "port", "content": "5544", "tags": "temp", "expires": "7d"})
		p.remember("old", "gone")
		p.agent.Must("memory_forget", args{"key": "gone"})
		p.open("--max-entries", "2")
		p.visit("history")
		p.enter("#history-key", "por")
		p.await("$$('article').length", "^2$")
		p.press(control("article", "restore"))
		p.sees("#status", "Restored “port”")
		p.enter("#history-key", "gone")
		p.sees("article", "^forget")
		p.press(control("article", "restore"))
		p.sees("#status", "had to go: old")
		p.visit("entries")
		p.sees(card("port"), "until.*temp.*5432.*The port")
		p.visit("history")
		p.await("$$('article').slice(0, 2).map((card) => card.querySelectorAll('.edit').length)", "^2,1$")
	})
}

func TestTheHistoryOfAKeyHasThePurgeThatTookItsLatestText(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.agent.Remember("door", "It opens to a knock.")
	p.agent.Remember("door", "It opens to rhubarb.")
	p.run("purge", "rhubarb", "--yes")
	p.open()
	p.visit("history")
	p.enter("#history-key", "door")
	p.await("location.hash", "key=door")
	p.sees("#view", "^purge.*erased here for good.*a knock")
}

func TestHistoryNamesTheTokensThatHaveWritten(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	ana, bo, url := p.token("ana"), p.token("bo"), p.serveHTTP()
	fact := func(key string) args { return args{"taskId": "shop", "key": key, "content": "About " + key} }
	memtest.ToolAnswer(t, memtest.Remote(url, ana), "memory_remember", fact("a"))
	memtest.ToolAnswer(t, memtest.Remote(url, bo), "memory_remember", fact("b"))
	p.open()
	p.visit("history")
	p.sees("#view", "token bo.*token ana")
}

func TestATaskThatWasEmptiedAndDeletedOffersItsEntriesToo(t *testing.T) {
	t.Parallel()
	onEachStore(t, func(_ *testing.T, p *page) {
		p.remember("a", "b")
		p.open()
		for _, removal := range words("clear", "delete-vault") {
			p.press(control("#view", removal))
			p.save()
		}
		p.press(control("#deleted-shop", "undo"))
		p.sees("#cleared", "2 entries went")
		p.press(control("#cleared", "undo"))
		p.lists("b", "a")
		p.lacks("#cleared")
	})
}

func TestAnUndoSaysThatTheNotesAreOverBudget(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t))
	p.agent.Must("memory", args{"content": strings.Repeat("a", 30)})
	p.open("--memory-char-limit", "40")
	p.visit("notes")
	p.press(control("article", "delete"))
	p.lists()
	p.agent.Must("memory", args{"content": strings.Repeat("b", 30)})
	p.press(control("#status", "undo"))
	p.sees("#status", `now \d+ characters over their budget`)
}

func TestANewTaskGivesTheCommandThatLinksItAndAPathFindsItsTask(t *testing.T) {
	t.Parallel()
	p := newPage(newMachine(t).in("."))
	p.in("clients/苹果").run("remember", "k", "x")
	p.start()
	p.press(control("#tasks", "new-task"))
	p.enter("#name", "shop")
	p.save()
	p.sees("#link-hint", "No folder.*mcp-memory link shop")
	for _, pasted := range []string{p.Path("clients/苹果"), `"` + p.Path("clients/苹果/src") + `/"`} {
		p.enter("#filter", "nowhere")
		p.sees("#tasks", "No project matches")
		p.enter("#filter", pasted)
		p.await("$$('#tasks a').map((link) => link.id)", `^task-苹果[^,]*$`)
	}
}
