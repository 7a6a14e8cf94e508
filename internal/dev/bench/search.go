package main

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"mcp-memory/internal/base/config"
	"mcp-memory/vault"
)

const cutoff = 10

type searchCommand struct {
	Files []string `arg:"" type:"existingfile" help:"JSON Lines, in the format that docs/quality.md gives."`

	EmbeddingsURL   string `name:"embeddings-url" and:"model" help:"Add search by meaning."`
	EmbeddingsModel string `and:"model"`
}

func (c *searchCommand) Run(ctx context.Context, home scratch) error {
	settings := config.Settings{EmbeddingsURL: c.EmbeddingsURL, EmbeddingsModel: c.EmbeddingsModel}
	memory, sets, err := loadSets(ctx, home, settings, c.Files)
	if err != nil {
		return err
	}
	defer memory.Close()
	printHeader("%", "Recall@10", "MRR@10")
	for _, set := range sets {
		var recall, mrr mean
		for _, labelled := range set.vaults {
			here, err := memory.Locate(ctx, labelled.caller)
			if err == nil && c.EmbeddingsURL != "" {
				_, err = memory.Index(ctx, labelled.caller, func(int, int) {})
			}
			if err != nil {
				return err
			}
			for _, q := range labelled.Queries {
				found, err := memory.Search(ctx, here, q.Query, cutoff)
				if err != nil || found.Notice != "" {
					return cmp.Or(err, errors.New(found.Notice))
				}
				share, reciprocalRank := q.grade(vault.KeysOf(vault.EntriesOf(found.Hits)))
				recall.add(share)
				mrr.add(reciprocalRank)
			}
		}
		printRow(set.name, recall.String(), mrr.String())
	}
	return nil
}

// grade returns the share of the relevant keys that a ranking has, and one over the
// place of the first.
func (q labelledQuery) grade(ranking []string) (recall, reciprocalRank float64) {
	for place, key := range ranking {
		if slices.Contains(q.Relevant, key) {
			recall += 1 / float64(len(q.Relevant))
			reciprocalRank = max(reciprocalRank, 1/float64(place+1))
		}
	}
	return recall, reciprocalRank
}
