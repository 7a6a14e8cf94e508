package web

import (
	"context"
	"fmt"
	"hash/fnv"

	"github.com/go-json-experiment/json"

	"mcp-memory/budget"
)

// version changes whenever what the page shows does, through an outside edit too. The
// page asks for it all the time, and for the rest only then.
func (a api) version(ctx context.Context, r request) (fields, error) {
	sum := fnv.New64a()
	tasks, err := a.memory.Tasks(ctx, r.caller)
	if err != nil {
		return nil, err
	}
	for _, t := range tasks {
		fmt.Fprintln(sum, t.ID, t.Title, t.Count, t.UpdatedAt, t.Err)
	}
	here, err := a.memory.Locate(ctx, r.caller)
	if err == nil {
		uses := a.memory.Counts(ctx, here).Uses
		for e := range here.Visible.All() {
			fmt.Fprintln(sum, e.Key, e.Describe(), e.UpdatedAt, uses[e.ID].Count)
		}
		fmt.Fprintln(sum, here.Mode, unloadedAt(here))
	}
	for _, target := range budget.Targets() {
		notes, err := a.memory.Notes(ctx, r.caller, target)
		fmt.Fprintln(sum, notes.Text(), err)
	}
	// These two also depend on much else, and are cheap enough to be made each time.
	if view := map[string]call{"block": api.block, "overview": inTask(api.overview)}[r.View]; view != nil {
		shown, _ := view(a, ctx, r) // The view itself reports a failure.
		_ = json.MarshalWrite(sum, shown, json.Deterministic(true), lenient)
	}
	purges, _ := a.memory.Purges(ctx) // It serves only a warning.
	fmt.Fprintln(sum, a.memory.HistoryStamp(ctx, here), purges, a.memory.Settings().Origins())
	return fields{"version": fmt.Sprint(sum.Sum64()), "purges": purges}, nil
}
