package main

import (
	"cmp"
	"context"
	_ "embed"
	"strings"

	"mcp-memory/internal/agent"
	"mcp-memory/internal/base/config"
)

// smallTalk has prompts that no entry should answer, one on each line. A model wrote them.
//
//go:embed smalltalk.txt
var smallTalk string

type recallCommand struct {
	Files []string `arg:"" type:"existingfile" help:"JSON Lines, in the format that docs/quality.md gives."`
}

func (c *recallCommand) Run(ctx context.Context, home scratch) error {
	memory, sets, err := loadSets(ctx, home, config.Settings{RecallOnPrompt: true}, c.Files)
	if err != nil {
		return err
	}
	defer memory.Close()
	// The callers have no session, so nothing counts as shown already.
	offered := func(v labelledVault, prompt string) []string {
		reply, failure := memory.Agent.Handle(ctx, agent.Event{Moment: agent.Prompt, Caller: v.caller, Prompt: prompt})
		err = cmp.Or(err, failure)
		return reply.Offered
	}
	printHeader("% of prompts", "Questions that get entries", "Questions that get a relevant one",
		"Padded, with a relevant one",
		"Other vaults' questions", "Other files' questions", "The padding alone", "Small talk")
	for _, set := range sets {
		var answered, right, padded, neighbours, strangers, noise, chat mean
		foreign := foreignQuestions(set, sets)
		for i, v := range set.vaults {
			for n, q := range v.Queries {
				padding := paddingOf(foreign, n)
				found, _ := q.grade(offered(v, q.Query+"\n"+padding))
				padded.addIf(found > 0)
				noise.addIf(offered(v, padding) != nil)
				keys := offered(v, q.Query)
				found, _ = q.grade(keys)
				answered.addIf(keys != nil)
				right.addIf(found > 0)
			}
			if next := (i + 1) % len(set.vaults); next != i {
				for _, q := range set.vaults[next].Queries {
					neighbours.addIf(offered(v, q.Query) != nil)
				}
			}
			for _, question := range foreign {
				strangers.addIf(offered(v, question) != nil)
			}
			for prompt := range strings.Lines(smallTalk) {
				chat.addIf(offered(v, prompt) != nil)
			}
		}
		printRow(set.name, answered.String(), right.String(), padded.String(), neighbours.String(), strangers.String(),
			noise.String(), chat.String())
	}
	return err
}

// foreignQuestions returns questions that have nothing to do with a set. Files of one
// family, such as locomo-facts and locomo-turns, share their subjects.
func foreignQuestions(set labelledSet, all []labelledSet) (questions []string) {
	for _, other := range all {
		if family, _, _ := strings.Cut(other.name, "-"); !strings.HasPrefix(set.name, family) {
			for _, q := range other.vaults[0].Queries {
				questions = append(questions, q.Query)
			}
		}
	}
	return questions
}

// paddingOf returns the nth three questions, which make a prompt long.
func paddingOf(questions []string, n int) (padding string) {
	for i := range min(3, len(questions)) {
		padding += questions[(3*n+i)%len(questions)] + "\n"
	}
	return padding
}
