package service

import (
	"context"
	"strings"
	"time"

	"mcp-memory/internal/guard"
	"mcp-memory/internal/history"
	"mcp-memory/internal/quote"
	"mcp-memory/internal/text"
	"mcp-memory/vault"
)

// Vault returns the caller's vault.
func (s *Service) Vault(ctx context.Context, c Caller) (*vault.Vault, error) {
	task, err := s.Resolve(ctx, c)
	if err != nil {
		return nil, err
	}
	return s.vaults.Load(ctx, task.ID)
}

// A Condition is checked under a write's lock, and stops the write if it fails.
type Condition func(*vault.Vault) error

// Unchanged holds while a key has the entry that was seen. Nil means no entry.
func Unchanged(key string, seen *vault.Entry) Condition {
	return func(v *vault.Vault) error {
		switch found, ok := v.Get(key); {
		case !ok && seen != nil:
			return &vault.ConflictError{Key: key, Expected: seen}
		case ok && (seen == nil || !found.Says(*seen)):
			return &vault.ConflictError{Key: key, Expected: seen, Found: &found}
		}
		return nil
	}
}

// Remembered is the outcome of [Service.Remember].
type Remembered struct {
	Task string
	vault.Stored
	// Notice is the [Service.NameHint], if there is one.
	Notice string
}

// EvictedKeys returns the keys of the entries that had to go. It is never nil.
func (r Remembered) EvictedKeys() []string {
	keys := make([]string, len(r.Evicted))
	for i, e := range r.Evicted {
		keys[i] = e.Key
	}
	return keys
}

// Remember stores a fact.
func (s *Service) Remember(
	ctx context.Context, c Caller, fact vault.Fact, conditions ...Condition,
) (r Remembered, err error) {
	existed := true
	put := func(v *vault.Vault, now time.Time) (err error) {
		existed = v.Exists()
		if err = check(v, conditions); err == nil {
			r.Stored, err = v.Put(fact, now, s.limit())
		}
		return err
	}
	r.Task, err = s.updateVault(ctx, c, history.Record{Action: "remember"}, put)
	if !existed {
		r.Notice = s.NameHint(ctx, c, r.Task)
	}
	return r, err
}

// A Lookup is the outcome of a call about one key.
type Lookup struct {
	Task  string
	Found bool
	Entry vault.Entry
	// Near has the keys that may have been meant, if this one was not found.
	Near []string
}

// Recall returns the entry with a key.
func (s *Service) Recall(ctx context.Context, c Caller, key string) (Lookup, error) {
	v, err := s.Vault(ctx, c)
	if err != nil {
		return Lookup{}, err
	}
	l := Lookup{Task: v.ID(), Near: []string{}}
	// A longer key is looked up first, since a file may hold one.
	l.Entry, l.Found = v.Get(key)
	if !l.Found {
		l.Entry, l.Found = shownAs(v, key)
	}
	if l.Found {
		return l, nil
	}
	if err := guard.Length("key", key, guard.MaxKey); err != nil {
		return Lookup{}, err
	}
	l.Near = text.Similar(key, func(yield func(string) bool) {
		for e := range v.All() {
			if !yield(e.Key) {
				return
			}
		}
	})
	return l, nil
}

// shownAs returns the one entry whose key is changed into this one on its way to a model.
func shownAs(v *vault.Vault, key string) (found vault.Entry, ok bool) {
	// Only these leave a trace, and other keys need not be looked at.
	if !strings.ContainsAny(key, " \\[\uFFFD"+text.Ellipsis) {
		return found, false
	}
	matches := 0
	for e := range v.All() {
		if quote.Key(e.Key) == key || guard.Redact(e.Key) == key {
			found, matches = e, matches+1
		}
	}
	if matches != 1 {
		return vault.Entry{}, false
	}
	return found, true
}

// Forget removes the entry with a key.
func (s *Service) Forget(ctx context.Context, c Caller, key string, conditions ...Condition) (Lookup, error) {
	return s.updateEntry(ctx, c, "forget", key, func(v *vault.Vault, l *Lookup, now time.Time) error {
		err := check(v, conditions)
		l.Found = err == nil && v.Forget(l.Entry.Key, now)
		return err
	})
}

// Pin sets whether the entry with a key is pinned.
func (s *Service) Pin(ctx context.Context, c Caller, key string, pinned bool) (Lookup, error) {
	action := "unpin"
	if pinned {
		action = "pin"
	}
	return s.updateEntry(ctx, c, action, key, func(v *vault.Vault, l *Lookup, now time.Time) error {
		l.Entry, l.Found = v.Pin(l.Entry.Key, pinned, now)
		return nil
	})
}

// updateEntry looks before it locks, so that a miss leaves no file behind.
func (s *Service) updateEntry(
	ctx context.Context, c Caller, action, key string, fn func(*vault.Vault, *Lookup, time.Time) error,
) (Lookup, error) {
	if err := c.mayWrite(); err != nil {
		return Lookup{}, err
	}
	l, err := s.Recall(ctx, c, key)
	if err == nil && l.Found {
		_, err = s.updateVault(ctx, c.In(l.Task), history.Record{Action: action},
			func(v *vault.Vault, now time.Time) error { return fn(v, &l, now) })
	}
	return l, err
}

// Cleared is the outcome of [Service.Clear].
type Cleared struct {
	Task    string
	Existed bool
	Count   int
}

// Clear removes all entries of a vault and, if asked, the vault itself.
func (s *Service) Clear(ctx context.Context, c Caller, deleteVault bool) (Cleared, error) {
	if err := c.mayWrite(); err != nil {
		return Cleared{}, err
	}
	v, err := s.Vault(ctx, c)
	if err != nil {
		return Cleared{}, err
	}
	cleared := Cleared{Task: v.ID(), Existed: v.Exists()}
	if cleared.Existed {
		empty := func(v *vault.Vault, now time.Time) error {
			cleared.Count = v.RemoveIf(func(vault.Entry) bool { return true }, now)
			if deleteVault {
				v.Delete()
			}
			return nil
		}
		_, err = s.updateVault(ctx, c.In(v.ID()), history.Record{Action: "clear"}, empty)
	}
	return cleared, err
}

func (s *Service) limit() vault.Limit {
	return vault.Limit{Max: s.settings.MaxEntries, Default: s.settings.IsDefault("max-entries")}
}

func check(v *vault.Vault, conditions []Condition) error {
	for _, holds := range conditions {
		if err := holds(v); err != nil {
			return err
		}
	}
	return nil
}
