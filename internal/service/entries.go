package service

import (
	"context"
	"slices"
	"strings"
	"time"

	"mcp-memory/internal/guard"
	"mcp-memory/internal/history"
	"mcp-memory/internal/quote"
	"mcp-memory/internal/text"
	"mcp-memory/internal/view"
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

// A Lookup is the outcome of a call about one key.
type Lookup struct {
	Task  string
	Found bool
	Entry view.Entry
	// ReplacedBy, unless nil, is the entry that took the place of one that was not found.
	ReplacedBy *view.Entry
	// Near has the keys that may have been meant, if this one was not found.
	Near []string
	// LostExpiry means that confirming the entry has removed an expiry that had passed.
	LostExpiry bool
}

// Recall opens the entry with a key, or the one that has replaced it.
func (s *Service) Recall(ctx context.Context, c Caller, key string) (Lookup, error) {
	lookups, err := s.RecallAll(ctx, c, key)
	if err != nil {
		return Lookup{}, err
	}
	return lookups[0], nil
}

// RecallAll is Recall for each of some keys.
func (s *Service) RecallAll(ctx context.Context, c Caller, keys ...string) ([]Lookup, error) {
	v, err := s.Visible(ctx, c)
	if err != nil {
		return nil, err
	}
	lookups := make([]Lookup, len(keys))
	var opened []*view.Entry
	var entries []vault.Entry
	for i, key := range keys {
		if lookups[i], err = lookUp(v, key); err != nil {
			return nil, err
		}
		if e := lookups[i].Opened(); e != nil {
			opened, entries = append(opened, e), append(entries, e.Entry)
		}
	}
	for i, e := range s.Views(ctx, c, v, entries...) {
		*opened[i] = e
		s.usage.Count(v.ID(), s.now(), e.ID)
	}
	return lookups, nil
}

// Opened returns the entry that was found, else the one that has replaced it, else nil.
func (l *Lookup) Opened() *view.Entry {
	if l.Found {
		return &l.Entry
	}
	return l.ReplacedBy
}

func lookUp(v *vault.Vault, key string) (Lookup, error) {
	l := Lookup{Task: v.ID(), Near: []string{}}
	// A longer key is looked up first, since a file may hold one.
	if l.Entry.Entry, l.Found = entryFor(v, key); l.Found {
		return l, nil
	}
	if err := guard.Length("key", key, guard.MaxKey); err != nil {
		return Lookup{}, err
	}
	if successor, ok := v.Successor(key); ok {
		l.ReplacedBy, l.Near = new(view.Of(successor)), []string{successor.Key}
		return l, nil
	}
	l.Near = text.Similar(key, slices.Values(keysOf(slices.Collect(v.All()))))
	return l, nil
}

func entryFor(v *vault.Vault, key string) (vault.Entry, bool) {
	if e, ok := v.Get(key); ok {
		return e, true
	}
	return shownAs(v, key)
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
		l.Entry.Entry, l.Found = v.Pin(l.Entry.Key, pinned, now)
		return nil
	})
}

// Rename changes the key of an entry, and nothing else.
func (s *Service) Rename(ctx context.Context, c Caller, key, to string) (Lookup, error) {
	return s.updateEntry(ctx, c, "rename", key, func(v *vault.Vault, l *Lookup, now time.Time) (err error) {
		if err := refuseShared(v.Join(s.Shared(ctx, c, v.ID()).Entries), to); err != nil {
			return err
		}
		l.Entry.Entry, l.Found, err = v.Rename(l.Entry.Key, to, now)
		return err
	})
}

// Confirm dates some entries today and notes their files afresh, as one change. It returns
// a lookup for each key. If one finds nothing, that comes last and nothing is changed.
func (s *Service) Confirm(ctx context.Context, c Caller, keys ...string) (lookups []Lookup, err error) {
	v, err := s.Visible(ctx, c)
	if err == nil {
		err = refuseShared(v, keys...)
	}
	if err != nil {
		return nil, err
	}
	var files []*vault.Noted
	for _, key := range keys {
		l, err := lookUp(v, key)
		lookups = append(lookups, l)
		if err != nil || !l.Found {
			return lookups, err
		}
		files = append(files, s.noteFiles(ctx, c, v.ID(), l.Entry.Content))
	}
	_, err = s.updateVault(ctx, c.In(v.ID()), history.Record{Action: "confirm"},
		func(v *vault.Vault, now time.Time) error {
			for i, l := range lookups {
				// Someone may have rewritten it, and only what was seen is confirmed.
				if found, _ := v.Get(l.Entry.Key); found.Content != l.Entry.Content || found.ID != l.Entry.ID {
					return &vault.ConflictError{Key: l.Entry.Key, Expected: &l.Entry.Entry, Found: &found}
				}
				lookups[i].LostExpiry = l.Entry.Expired(now)
				lookups[i].Entry.Entry, _ = v.Confirm(l.Entry.Key, files[i], now)
			}
			return nil
		})
	return lookups, err
}

// updateEntry looks before it locks, so that a miss leaves no file behind.
func (s *Service) updateEntry(
	ctx context.Context, c Caller, action, key string, fn func(*vault.Vault, *Lookup, time.Time) error,
) (Lookup, error) {
	if err := c.mayWrite(); err != nil {
		return Lookup{}, err
	}
	v, err := s.Vault(ctx, c)
	if err != nil {
		return Lookup{}, err
	}
	l, err := lookUp(v, key)
	// A person may mean the entry that a shared one hides.
	reachesHidden := l.Found && c.ByHand && (action == "forget" || action == "rename")
	if err == nil && !reachesHidden {
		err = refuseShared(v.Join(s.Shared(ctx, c, v.ID()).Entries), key)
	}
	if err != nil {
		return Lookup{}, err
	}
	if l.Found {
		_, err = s.updateVault(ctx, c.In(l.Task), history.Record{Action: action},
			func(v *vault.Vault, now time.Time) error { return fn(v, &l, now) })
	}
	return l, err
}
