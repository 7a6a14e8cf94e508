package agent

import (
	"fmt"
	"strings"

	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/service/view"
	"mcp-memory/vault"
)

// line starts with our name, since a host may show it among other programs' lines.
func line(format string, args ...any) string {
	return quote.Terminal("mcp-memory: " + fmt.Sprintf(format, args...))
}

func keysOf(entries []view.Entry) (keys []string) {
	for _, e := range entries {
		keys = append(keys, e.Key)
	}
	return keys
}

func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return text.Number(n) + " " + thing + "s"
}

// ruleLines tell the user of each change to a rule, with its text: a rule is obeyed, so none may arrive unseen.
// In the task * that goes for every entry.
func ruleLines(edits []vault.Edit, everywhere bool) string {
	const length, most = 300, 5
	var lines []string
	for _, edit := range edits[:min(len(edits), most)] {
		verb, e := "changed the rule", edit.After
		switch {
		case everywhere && e == nil:
			verb, e = "removed, for all projects,", edit.Before
		case everywhere && e.Rule:
			verb = "saved, for all projects, the rule"
		case everywhere:
			verb = "saved, for all projects,"
		case e == nil || !e.Rule:
			verb, e = "removed the rule", edit.Before
		case edit.Before == nil || !edit.Before.Rule:
			verb = "new rule"
		}
		lines = append(lines, line("%s %s: %s", verb, quote.ListedKey(e.Key), quote.Inline(e.Content, length)))
	}
	if len(edits) > most {
		lines = append(lines, line("%s more are in `mcp-memory history`", text.Number(len(edits)-most)))
	}
	return strings.Join(lines, "\n")
}

// lines returns one for each of some sentences.
func lines(sentences []string) string {
	for i, sentence := range sentences {
		sentences[i] = line("%s", sentence)
	}
	return strings.Join(sentences, "\n")
}
