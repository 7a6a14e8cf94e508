package web

import (
	"context"
	"fmt"
	"hash/fnv"
	"slices"

	"mcp-memory/budget"
	"mcp-memory/internal/history"
	"mcp-memory/prompts"
)

// maxListed bounds the differences of one change, and the keys that a block leaves out.
const maxListed = 100

// version changes whenever what the page shows does, through an outside edit too. The
// page asks for it all the time, and for the rest only then.
func (a api) version(ctx context.Context, r request) (any, error) {
	sum := fnv.New64a()
	tasks, err := a.memory.Tasks(ctx, r.caller)
	for _, t := range tasks {
		fmt.Fprintln(sum, t.ID, t.Title, t.Count, t.UpdatedAt, t.Err)
	}
	if v, err := a.memory.Vault(ctx, r.caller); err == nil {
		for e := range v.All() {
			fmt.Fprintln(sum, e.Key, e.Content, e.Tags, e.Pinned)
		}
	}
	for _, target := range budget.Targets() {
		notes, err := a.memory.Notes(ctx, r.caller, target)
		fmt.Fprintln(sum, notes.Text(), err)
	}
	return fmt.Sprint(sum.Sum64()), err
}

func (a api) tasks(ctx context.Context, r request) (any, error) {
	tasks, err := a.memory.Tasks(ctx, r.caller)
	here, _ := a.memory.Resolve(ctx, a.caller) // The page works without a task of its own.
	return fields{"tasks": tasks, "here": here.ID}, err
}

func (a api) entries(ctx context.Context, r request) (any, error) {
	found, err := a.memory.Search(ctx, r.caller, r.Query, r.Limit+1)
	if err != nil {
		return nil, err
	}
	entries := found.Views[:max(min(len(found.Views), r.Limit), 0)]
	return fields{
		"entries": entries, "more": len(found.Hits) > r.Limit, "total": found.Vault.Len(), "notice": found.Notice,
	}, nil
}

func (a api) notes(ctx context.Context, r request) (any, error) {
	var files []fields
	for _, target := range budget.Targets() {
		notes, err := a.memory.Notes(ctx, r.caller, target)
		file := fields{
			"target": target, "name": target.FileName(), "entries": notes.Entries, "used": notes.Used(),
			"limit": notes.Limit,
		}
		if err != nil {
			file["error"] = err.Error()
		}
		files = append(files, file)
	}
	return files, nil
}

func (a api) history(ctx context.Context, r request) (any, error) {
	records, err := a.memory.History(ctx, r.caller)
	var changes []fields
	for _, change := range history.Views(records[:max(min(len(records), r.Limit), 0)]) {
		omitted := max(len(change.Differences)-maxListed, 0)
		change.Differences = change.Differences[:len(change.Differences)-omitted]
		changes = append(changes, fields{"change": change, "omitted": omitted})
	}
	return fields{"changes": changes, "more": len(records) > r.Limit}, err
}

func (a api) block(ctx context.Context, r request) (any, error) {
	block, err := a.renderer.Block(ctx, r.caller, prompts.Options{})
	leftOut, count := []string{}, 0
	// The block says what is wrong with a vault that does not load.
	if v, err := a.memory.Vault(ctx, r.caller); err == nil {
		count = v.Len() - len(block.Keys)
		for _, e := range v.Top(len(block.Keys) + maxListed) {
			if !slices.Contains(block.Keys, e.Key) {
				leftOut = append(leftOut, e.Key)
			}
		}
	}
	return fields{"text": block.Text, "leftOut": leftOut, "leftOutCount": count}, err
}
