package main

import (
	"cmp"
	"context"
	"strings"

	"mcp-memory/internal/agent"
	"mcp-memory/internal/base/config"
)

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
	printHeader("% of prompts", "Own questions: a relevant entry", "Other vaults': any", "Other files': any")
	for _, set := range sets {
		var right, neighbours, strangers mean
		for i, v := range set.vaults {
			for _, q := range v.Queries {
				found, _ := q.grade(offered(v, q.Query))
				right.addIf(found > 0)
			}
			if next := (i + 1) % len(set.vaults); next != i {
				for _, q := range set.vaults[next].Queries {
					neighbours.addIf(offered(v, q.Query) != nil)
				}
			}
			for _, question := range foreignQuestions(set, sets) {
				strangers.addIf(offered(v, question) != nil)
			}
		}
		printRow(set.name, right.String(), neighbours.String(), strangers.String())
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
