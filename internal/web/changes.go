package web

import (
	"context"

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
	}
	stored, err := a.memory.Remember(ctx, r.place, fact, func(v *vault.Vault) error {
		if holder, taken := v.Get(fact.Key); taken {
			return &vault.TakenError{Holder: holder}
		}
		return nil
	})
	return fields{"evicted": stored.EvictedKeys()}, err
}

// amend takes a new text for an entry that has expired to mean that it holds again.
func (a api) amend(ctx context.Context, r request) (fields, error) {
	amendment := vault.Amendment{Key: r.Key, Content: r.Content, Tags: r.Tags, Pinned: r.Pinned}
	expiresAt, err := vault.ParseExpiry(given(r.Expires), a.memory.Now())
	if err != nil {
		return nil, err
	}
	if r.Expires != nil || r.Content != nil && r.Seen.Expired(a.memory.Now()) {
		amendment.ExpiresAt = &expiresAt
	}
	return nil, a.memory.Amend(ctx, r.place, r.Seen, amendment)
}

func (a api) forget(ctx context.Context, r request) (fields, error) {
	return nil, a.memory.Discard(ctx, r.place, r.Seen)
}

func (a api) replace(ctx context.Context, r request) (fields, error) {
	fact := vault.Fact{
		Key: r.Seen.Key, Content: r.Seen.Content, ExpiresAt: r.Seen.ExpiresAt, Replaces: []string{r.Other.Key},
	}
	_, err := a.memory.Remember(ctx, r.place, fact,
		service.Unchanged(r.Seen.Key, &r.Seen), service.Unchanged(r.Other.Key, &r.Other))
	return nil, err
}

func (a api) restore(ctx context.Context, r request) (fields, error) {
	return nil, a.memory.Restore(ctx, r.place, r.ID, given(r.Key))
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
	return fields{"kept": undone.Kept}, err
}
