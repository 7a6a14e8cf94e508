package web

import (
	"context"
	"errors"

	"mcp-memory/budget"
	"mcp-memory/internal/service"
	"mcp-memory/vault"
)

// remember only ever adds.
func (a api) remember(ctx context.Context, r request) (fields, error) {
	expiresAt, err := vault.ParseExpiry(given(r.Expires), a.memory.Now())
	if err != nil {
		return nil, err
	}
	fact := vault.Fact{
		Key: given(r.Key), Content: given(r.Content), Tags: given(r.Tags), Pinned: r.Pinned, ExpiresAt: expiresAt,
		Rule: r.Rule, Summary: r.Summary, Paths: given(r.Paths), Avoid: given(r.Avoid),
	}
	stored, err := a.memory.Remember(ctx, r.place, fact, func(v *vault.Vault) error {
		if holder, taken := v.Get(fact.Key); taken {
			return &vault.TakenError{Holder: holder}
		}
		return nil
	})
	return fields{"entry": stored.Entry, "evicted": stored.EvictedKeys()}, err
}

func (a api) amend(ctx context.Context, r request) (fields, error) {
	amendment := vault.Amendment{
		Key: r.Key, Content: r.Content, Tags: r.Tags, Pinned: r.Pinned,
		Rule: r.Rule, Summary: r.Summary, Paths: r.Paths, Avoid: r.Avoid,
	}
	expiresAt, err := vault.ParseExpiry(given(r.Expires), a.memory.Now())
	if err != nil {
		return nil, err
	}
	if r.Expires != nil {
		amendment.ExpiresAt = &expiresAt
	}
	amended, err := a.memory.Amend(ctx, r.place, r.Seen, amendment)
	return fields{"entry": amended}, withSuccessor(r.place, err)
}

// withSuccessor tells an entry that an agent has replaced from one that is just gone.
func withSuccessor(p service.Place, err error) error {
	if conflict, ok := errors.AsType[*vault.ConflictError](err); ok && conflict.Found == nil {
		if successor, replaced := p.Own.Successor(conflict.Key); replaced {
			return &replacedError{err, successor}
		}
	}
	return err
}

func (a api) forget(ctx context.Context, r request) (fields, error) {
	return nil, withSuccessor(r.place, a.memory.Discard(ctx, r.place, r.Seen))
}

func (a api) settle(ctx context.Context, r request) (fields, error) {
	return nil, withSuccessor(r.place, a.memory.Settle(ctx, r.place, r.Kind, r.Seen, r.Other))
}

func (a api) replace(ctx context.Context, r request) (fields, error) {
	return nil, withSuccessor(r.place, a.memory.Supersede(ctx, r.place, r.Seen, r.Other))
}

func (a api) restore(ctx context.Context, r request) (fields, error) {
	evicted, err := a.memory.Restore(ctx, r.place, r.ID, given(r.Key))
	return fields{"evicted": evicted}, err
}

// create makes the task that the request names, unless it is there.
func (a api) create(ctx context.Context, r request) (_ fields, err error) {
	if !r.place.Own.Exists() {
		_, err = a.memory.Bind(ctx, r.place, r.Task)
	}
	return fields{"taskId": r.place.Task.ID}, err
}

func (a api) clear(ctx context.Context, r request) (fields, error) {
	cleared, err := a.memory.Clear(ctx, r.place, r.Delete)
	return fields{"count": cleared.Count}, err
}

func (a api) note(ctx context.Context, r request) (fields, error) {
	op := budget.Op{Action: r.Action, Content: given(r.Content), OldText: r.OldText}
	_, err := a.memory.EditSeenNote(ctx, r.caller, r.Target, op)
	return nil, err
}

func (a api) undo(ctx context.Context, r request) (fields, error) {
	undone, err := a.memory.Undo(ctx, r.caller, r.ID)
	return fields{"kept": undone.Kept, "excess": undone.Excess}, err
}
