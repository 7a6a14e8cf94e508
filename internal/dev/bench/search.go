package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"mcp-memory/internal/app"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/match/embeddings"
	"mcp-memory/internal/project/scope"
	"mcp-memory/vault"
)

const cutoff = 10

type searchCommand struct {
	Files []string `arg:"" type:"existingfile" help:"JSON Lines, in the format that docs/quality.md gives."`

	EmbeddingsURL   string `name:"embeddings-url" and:"model" help:"Also measure vectors, and the blend."`
	EmbeddingsModel string `and:"model"`
}

// A ranker returns the keys of the best entries for a query.
type ranker func(here scope.Scope, query string) ([]string, error)

func (c *searchCommand) Run(ctx context.Context, home scratch) error {
	settings := config.Settings{EmbeddingsURL: c.EmbeddingsURL, EmbeddingsModel: c.EmbeddingsModel}
	memory, sets, err := loadSets(ctx, home, settings, c.Files)
	if err != nil {
		return err
	}
	defer memory.Close()
	header := []string{"Recall@10 / MRR@10"}
	for _, set := range sets {
		header = append(header, set.name)
	}
	printHeader(append(header, "mean")...)

	search := func(here scope.Scope, query string) ([]string, error) {
		found, err := memory.Search(ctx, here, query, cutoff)
		if found.Notice != "" {
			err = errors.New(found.Notice)
		}
		return keysOf(found.Hits), err
	}
	if c.EmbeddingsURL == "" {
		return measure(ctx, memory, sets, "Keywords", search)
	}
	for _, set := range sets {
		for _, v := range set.vaults {
			if _, err := memory.Index(ctx, v.caller, func(int, int) {}); err != nil {
				return err
			}
		}
	}
	keywords := func(here scope.Scope, query string) ([]string, error) {
		return keysOf(here.Own.Search(vault.Query{Text: query, Limit: cutoff})), nil
	}
	vectors := embeddings.New(memory.Settings(), time.Now)
	defer vectors.Close()
	return errors.Join(
		measure(ctx, memory, sets, "Keywords", keywords),
		measure(ctx, memory, sets, "Vectors", closest(ctx, vectors)),
		measure(ctx, memory, sets, "Blend", search))
}

// closest ranks by vectors alone, which the product never does.
func closest(ctx context.Context, vectors *embeddings.Index) ranker {
	return func(here scope.Scope, query string) ([]string, error) {
		rates, _, err := vectors.Closeness(ctx, here.Own, query)
		if err != nil {
			return nil, err
		}
		var hits []vault.Hit
		for e := range here.Own.All() {
			hits = append(hits, vault.Hit{Entry: e, Score: rates[len(hits)]})
		}
		slices.SortFunc(hits, func(a, b vault.Hit) int { return cmp.Compare(b.Score, a.Score) })
		return keysOf(hits[:min(len(hits), cutoff)]), nil
	}
}

func measure(ctx context.Context, memory *app.App, sets []labelledSet, name string, rank ranker) error {
	row := []string{name}
	var allRecall, allMRR mean
	for _, set := range sets {
		var recall, mrr mean
		for _, labelled := range set.vaults {
			here, err := memory.Locate(ctx, labelled.caller)
			if err != nil {
				return err
			}
			for _, q := range labelled.Queries {
				keys, err := rank(here, q.Query)
				if err != nil {
					return err
				}
				found, reciprocalRank := q.grade(keys)
				recall.add(found)
				mrr.add(reciprocalRank)
			}
		}
		allRecall.add(recall.value())
		allMRR.add(mrr.value())
		row = append(row, fmt.Sprint(recall, " / ", mrr))
	}
	printRow(append(row, fmt.Sprint(allRecall, " / ", allMRR))...)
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
