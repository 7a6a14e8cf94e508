package web

import (
	"context"
	"slices"

	"mcp-memory/internal/agent/block"
	"mcp-memory/internal/base/config"
	"mcp-memory/vault"
)

// reasons are why a block may lack an entry, in whole or in part. The page has a sentence for each.
var reasons = []string{"off", "size", "rule", "handoff", "cut", "expired", "listed", "unlisted"}

// block returns the block that a model gets, and sorts the entries that it lacks by why.
func (a api) block(ctx context.Context, r request) (fields, error) {
	here, unlocated := a.memory.Locate(ctx, r.caller)
	if here.Mode == config.Off {
		return fields{"isOff": true}, nil
	}
	block, err := a.memory.Agent.Block(ctx, r.caller)
	reply := fields{"text": block.Text, "isShrunk": block.Shrunk, "problems": problemsOf(block.Unreadable)}
	// The block says what is wrong with a vault that does not load.
	if unlocated != nil {
		return reply, err
	}
	keys := map[string][]string{}
	for _, e := range here.Visible.Top(here.Visible.Len()) {
		why := a.whyLacking(block, e)
		keys[why] = append(keys[why], e.Key)
	}
	var lacks []fields
	for _, why := range reasons {
		if n := len(keys[why]); n > 0 {
			lacks = append(lacks, fields{"why": why, "keys": first(keys[why], maxListed), "count": n})
		}
	}
	reply["lacks"], reply["unloaded"] = lacks, unloadedAt(here)
	return reply, err
}

// whyLacking returns one of the reasons, or "" for an entry that the block has whole.
func (a api) whyLacking(block block.Block, e vault.Entry) string {
	isShown, isCut := slices.Contains(block.Keys, e.Key), slices.Contains(block.Cut, e.Key)
	switch {
	case isShown && !isCut:
		return ""
	case !a.memory.Settings().InjectPrompt:
		return "off"
	case e.Expired(a.memory.Now()):
		return "expired"
	case block.Shrunk:
		return "size"
	case e.IsHandoff():
		return "handoff"
	case e.Rule:
		return "rule"
	case isCut:
		return "cut"
	case slices.Contains(block.Listed, e.Key):
		return "listed"
	}
	return "unlisted"
}
