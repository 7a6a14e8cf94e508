package web

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"mcp-memory/budget"
	"mcp-memory/internal/front/report"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/upkeep/review"
	"mcp-memory/vault"
)

// fact returns the entry that a person has seen, or none, with what they have changed in a form.
func (r request) fact(now time.Time) (f vault.Fact, err error) {
	f = r.Fact
	f.Key, f.Content = *cmp.Or(r.Key, &r.Seen.Key), *cmp.Or(r.Content, &r.Seen.Content)
	if f.ExpiresAt = r.Seen.ExpiresAt; r.Expires != nil {
		f.ExpiresAt, err = vault.ParseExpiry(*r.Expires, now)
	}
	return f, err
}

// remember only ever adds, or merges entries that are still as the person has seen them.
func (a api) remember(ctx context.Context, r request) (fields, error) {
	fact, err := r.fact(a.memory.Now())
	if err != nil {
		return nil, err
	}
	for _, seen := range r.Merged {
		if found, exists := r.here.Own.Get(seen.Key); exists && !found.Says(seen) {
			return nil, &vault.ConflictError{Key: seen.Key, Expected: &seen, Found: &found}
		} else if !exists {
			return nil, &vault.ConflictError{Key: seen.Key, Expected: &seen}
		}
		fact.Replaces = append(fact.Replaces, seen.Key)
	}
	fact.OnlyNew = !slices.Contains(fact.Replaces, strings.TrimSpace(fact.Key))
	said, entry, err := report.Remember(ctx, a.memory.Service, r.here, fact)
	reply := fields{"entry": entry, "evicted": said.Data["evictedKeys"], "notice": said.Data["notice"]}
	reply["similar"] = said.Data["similar"]
	return reply, err
}

func (a api) amend(ctx context.Context, r request) (fields, error) {
	fact, err := r.fact(a.memory.Now())
	if err != nil {
		return nil, err
	}
	said, entry, err := report.Amend(ctx, a.memory.Service, r.here, r.Seen, fact)
	return fields{"entry": entry, "notice": said.Data["notice"]}, withSuccessor(r.here, err)
}

// withSuccessor tells an entry that an agent has replaced from one that is just gone.
func withSuccessor(here scope.Scope, err error) error {
	if conflict, ok := errors.AsType[*vault.ConflictError](err); ok && conflict.Found == nil {
		if successor, replaced := here.Own.Successor(conflict.Key); replaced {
			return &replacedError{err, successor}
		}
	}
	return err
}

func (a api) forget(ctx context.Context, r request) (fields, error) {
	return nil, withSuccessor(r.here, a.memory.Discard(ctx, r.here, r.Seen))
}

func (a api) settle(ctx context.Context, r request) (fields, error) {
	return nil, withSuccessor(r.here, review.Settle(ctx, a.memory.Service, r.here, r.Kind, r.Seen, r.Other))
}

func (a api) replace(ctx context.Context, r request) (fields, error) {
	return nil, withSuccessor(r.here, a.memory.Supersede(ctx, r.here, r.Seen, r.Other))
}

func (a api) restore(ctx context.Context, r request) (fields, error) {
	evicted, err := a.memory.Restore(ctx, r.here, r.ID, given(r.Key))
	return fields{"evicted": evicted}, err
}

// create makes the task that the request names, unless it is there.
func (a api) create(ctx context.Context, r request) (_ fields, err error) {
	if !r.here.Own.Exists() {
		_, err = a.memory.Bind(ctx, r.here, r.Task)
	}
	return fields{"taskId": r.here.Task.ID}, err
}

func (a api) clear(ctx context.Context, r request) (fields, error) {
	cleared, err := a.memory.Clear(ctx, r.here, r.Delete)
	return fields{"count": cleared}, err
}

func (a api) note(ctx context.Context, r request) (fields, error) {
	op := budget.Op{Action: r.Action, Content: given(r.Content), OldText: r.OldText}
	noted, err := a.memory.EditSeenNote(ctx, r.caller, r.Target, op)
	return fields{"written": noted.Written}, err
}

func (a api) undo(ctx context.Context, r request) (fields, error) {
	undone, err := a.memory.Undo(ctx, r.caller, r.ID)
	return fields{"kept": undone.Kept, "excess": undone.Excess}, err
}
