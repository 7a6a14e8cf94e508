package main

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/dev/sample"
	"mcp-memory/vault"
)

// A corpus is what the servers store, and what they are asked.
type corpus struct {
	name string
	fact func(n int) vault.Entry
	// ask returns a query, and the start of a text that answers it.
	ask func(n int) (query, answer string)
	// exact means that a search which misses the answer is wrong.
	exact bool
}

// words is our best case: a query is the one word that only its entry has.
var words = corpus{
	name: "One word", fact: sample.Fact, exact: true,
	ask: func(n int) (string, string) { return sample.OwnWord(n), sample.Fact(n).Content[:100] },
}

// sentences makes entries of two facts from the scenarios each, and asks their prompts.
func sentences() (corpus, error) {
	var facts []sample.ScenarioFact
	var questions [][2]string
	files, err := fs.Glob(sample.Scenarios, "scenarios/*.json")
	for _, file := range files {
		s, readErr := sample.ReadScenario(sample.Scenarios, file)
		facts, err = append(facts, s.Facts...), errors.Join(err, readErr)
		for _, p := range s.Prompts {
			helps := func(f sample.ScenarioFact) bool { return slices.Contains(p.Keys, f.Key) }
			if at := slices.IndexFunc(s.Facts, helps); at >= 0 {
				questions = append(questions, [2]string{p.Prompt, startOf(s.Facts[at].Content)})
			}
		}
	}
	return corpus{
		name: "Sentences",
		fact: func(n int) vault.Entry {
			e, first, second := sample.Fact(n), facts[n%len(facts)], facts[(n+1+n/len(facts))%len(facts)]
			e.Key, e.Content = fmt.Sprint(first.Key, "-", n), first.Content+" "+second.Content
			return e
		},
		ask: func(n int) (string, string) {
			q := questions[n%len(questions)]
			return q[0], q[1]
		},
	}, err
}

// startOf returns as much of a text as tells it in a reply, which may be JSON.
func startOf(content string) string {
	plain := strings.FieldsFunc(content, func(r rune) bool { return r == '"' || r == '\\' })
	return text.Head(plain[0], 20)
}

func (c corpus) facts(n int) []vault.Entry {
	facts := make([]vault.Entry, n)
	for i := range facts {
		facts[i] = c.fact(i)
	}
	return facts
}
