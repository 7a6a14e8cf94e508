package agent

import (
	"context"
	"slices"
	"time"

	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service"
	"mcp-memory/internal/service/history"
	"mcp-memory/vault"
)

// arrivals are what has come from other machines since a model was last told.
type arrivals struct {
	changed, removed []string
	notes            bool
}

// arrivals returns those that are due with a prompt, and how history stands then.
func (x *exchange) arrivals(ctx context.Context, prompt string) (news arrivals, stamp uint32) {
	if prompt == "" || x.own.SyncedAt.IsZero() || !x.memory.Background.IsOn() {
		return news, x.own.HistoryStamp
	}
	if stamp = x.memory.HistoryStamp(ctx, x.here); stamp != x.own.HistoryStamp {
		news = arrivalsIn(x.memory.SeenHistory(ctx, x.here), x.own.SyncedAt)
	}
	return news, stamp
}

func arrivalsIn(newestFirst []history.Record, since time.Time) (news arrivals) {
	named := map[string]bool{}
	for _, r := range newestFirst {
		if r.Action != service.SyncAction || r.Undone || r.Time.Before(since) {
			continue
		}
		news.notes = news.notes || len(r.Notes) > 0
		for _, edit := range slices.Backward(r.Vault.Edits) {
			e, list := edit.After, &news.changed
			if e == nil {
				e, list = edit.Before, &news.removed
			}
			if !named[e.Key] {
				*list, named[e.Key] = append(*list, e.Key), true
			}
		}
	}
	return news
}

// ruleChanges returns the user's lines on what models have done in the last minute to the task's rules, or to anything
// in the task *. Each change is told once, in whichever session's hook comes first.
func (x *exchange) ruleChanges(ctx context.Context) (Lines, error) {
	const mostKept = 100
	task, records := x.here.Task.ID, x.memory.SeenHistory(ctx, x.here)
	key := session.Key{Owner: "task", ID: x.here.Name()}
	state, err := x.sessions.Get(ctx, key)
	if err != nil {
		return nil, err
	}
	var edits []vault.Edit
	err = x.sessions.Update(ctx, key, state, func(state *session.State) {
		edits = nil
		for _, r := range records {
			// A person has seen the result of their own change.
			isSeen := r.Client == scope.CommandLine || r.Client == scope.WebPage || slices.Contains(state.Told, r.ID)
			if found := ruleEdits(r); r.Task == task && x.now.Sub(r.Time) <= time.Minute && !isSeen && found != nil {
				edits, state.Told = append(edits, found...), append(state.Told, r.ID)
			}
		}
		state.Told = state.Told[max(len(state.Told)-mostKept, 0):]
	})
	return ruleLines(edits, task == vault.Everywhere), err
}

func ruleEdits(r history.Record) (edits []vault.Edit) {
	for _, edit := range r.Vault.Edits {
		before, after := edit.Before, edit.After
		isSame := before != nil && after != nil && before.Says(*after)
		if (r.Task == vault.Everywhere || before != nil && before.Rule || after != nil && after.Rule) && !isSame {
			edits = append(edits, edit)
		}
	}
	return edits
}
