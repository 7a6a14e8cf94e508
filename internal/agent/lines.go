package agent

import (
	"fmt"
	"strings"

	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
	"mcp-memory/vault"
)

// A Line tells the user of one thing that memory has done. A plugin may word its Kind and Values in another language.
type Line struct {
	Kind   string   `json:"kind"`
	Values []string `json:"values"`
	Text   string   `json:"text"`
}

// Lines are those of one reply.
type Lines []Line

// String starts each with our name, since a host may show them among other programs' lines.
func (lines Lines) String() string {
	return strings.Join(text.Each(lines, func(l Line) string { return "mcp-memory: " + l.Text }), "\n")
}

var wordings = map[string]string{
	"block":             "loaded %s and %s for %s",
	"offer":             "reminded the agent of %s",
	"hold":              "held this call once, to remind the agent of %s",
	"sentBack":          "sent the agent back once, for %s",
	"unread":            "%s have not been learned from. Tell your agent: run `mcp-memory learn` and do what it says",
	"newRule":           "new rule %s: %s",
	"changedRule":       "changed the rule %s: %s",
	"removedRule":       "removed the rule %s: %s",
	"ruleEverywhere":    "saved, for all projects, the rule %s: %s",
	"savedEverywhere":   "saved, for all projects, %s: %s",
	"removedEverywhere": "removed, for all projects, %s: %s",
	"more":              "%s more are in `mcp-memory history`",
	"deletion":          "%s",
}

// line takes strings, and amounts.
func line(kind string, values ...any) Lines {
	l := Line{Kind: kind, Text: quote.Terminal(fmt.Sprintf(wordings[kind], values...))}
	for _, value := range values {
		if a, ok := value.(amount); ok {
			value = a.n
		}
		l.Values = append(l.Values, quote.Terminal(fmt.Sprint(value)))
	}
	return Lines{l}
}

type amount struct {
	n     int
	thing string
}

func (a amount) String() string {
	if a.n == 1 {
		return "1 " + a.thing
	}
	return text.Number(a.n) + " " + a.thing + "s"
}

// ruleLines tell the user of each change to a rule, with its text: a rule is obeyed, so none may arrive unseen.
// In the task * that goes for every entry.
func ruleLines(edits []vault.Edit, everywhere bool) (lines Lines) {
	const length, most = 300, 5
	for _, edit := range edits[:min(len(edits), most)] {
		kind, e := "changedRule", edit.After
		switch {
		case everywhere && e == nil:
			kind, e = "removedEverywhere", edit.Before
		case everywhere && e.Rule:
			kind = "ruleEverywhere"
		case everywhere:
			kind = "savedEverywhere"
		case e == nil || !e.Rule:
			kind, e = "removedRule", edit.Before
		case edit.Before == nil || !edit.Before.Rule:
			kind = "newRule"
		}
		lines = append(lines, line(kind, quote.ListedKey(e.Key), quote.Inline(e.Content, length))...)
	}
	if len(edits) > most {
		lines = append(lines, line("more", text.Number(len(edits)-most))...)
	}
	return lines
}
