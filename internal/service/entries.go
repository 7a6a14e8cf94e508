package service

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service/history"
	"mcp-memory/internal/service/usage"
	"mcp-memory/internal/service/view"
	"mcp-memory/vault"
)

// A Lookup is the outcome of a call about one key.
type Lookup struct {
	Task  string
	Found bool
	Entry view.Entry
	// ReplacedBy, unless nil, is the entry that took the place of one that was not found.
	ReplacedBy *view.Entry
	// Near has the keys that may have been meant, if this one was not found.
	Near []string
	// Notices are sentences on what the caller may not expect, such as where a missing entry has gone.
	Notices []string
}

// Recall opens the entry with a key, or the one that has replaced it.
func (s *Service) Recall(ctx context.Context, here scope.Scope, key string) (Lookup, error) {
	lookups, err := s.RecallAll(ctx, here, key)
	if err != nil {
		return Lookup{}, err
	}
	return lookups[0], nil
}

// RecallAll is Recall for each of some keys.
func (s *Service) RecallAll(ctx context.Context, here scope.Scope, keys ...string) (lookups []Lookup, err error) {
	lookups = make([]Lookup, len(keys))
	var opened []*view.Entry
	var entries []vault.Entry
	for i, key := range keys {
		if lookups[i], err = lookUp(here.Visible, key); err != nil {
			return nil, err
		}
		// Imported files link to an entry by its other names.
		if l := &lookups[i]; l.Opened() == nil {
			l.Entry.Entry, l.Found = here.Visible.Named(key)
		}
		if e := lookups[i].Opened(); e != nil {
			opened, entries = append(opened, e), append(entries, e.Entry)
		} else if where := s.whereShared(ctx, here, key); where != "" {
			lookups[i].Notices = []string{where}
		}
	}
	for i, e := range s.Views(ctx, here, entries...) {
		*opened[i] = e
		s.Count(here.Task.ID, usage.Opened, e)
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
	if l.Entry.Entry, l.Found = v.Shown(key); l.Found {
		return l, nil
	}
	if err := guard.Length("key", key, guard.MaxKey); err != nil {
		return Lookup{}, err
	}
	if successor, ok := v.Successor(key); ok {
		l.ReplacedBy, l.Near = new(view.Of(successor)), []string{successor.Key}
		return l, nil
	}
	l.Near = text.Similar(key, slices.Values(vault.KeysOf(slices.Collect(v.All()))))
	return l, nil
}

// Forget removes the entry with a key.
func (s *Service) Forget(ctx context.Context, here scope.Scope, key string) (Lookup, error) {
	l, err := toChange(here, key, here.Caller.ByHand)
	if l.Found {
		_, err = s.UpdateVault(ctx, here, history.Record{Action: "forget"}, func(v *vault.Vault, now time.Time) error {
			l.Found = v.Forget(l.Entry.Key, now)
			return nil
		})
	}
	return l, err
}

// Pin sets whether the entry with a key is pinned.
func (s *Service) Pin(ctx context.Context, here scope.Scope, key string, pinned bool) (Lookup, error) {
	return s.amendKey(ctx, here, key, false, func(f *vault.Fact) { f.Pinned = &pinned })
}

// Rename changes the key of an entry, and nothing else.
func (s *Service) Rename(ctx context.Context, here scope.Scope, key, to string) (Lookup, error) {
	return s.amendKey(ctx, here, key, here.Caller.ByHand, func(f *vault.Fact) { f.Key = to })
}

func (s *Service) amendKey(
	ctx context.Context, here scope.Scope, key string, evenHidden bool, edit func(*vault.Fact),
) (Lookup, error) {
	l, err := toChange(here, key, evenHidden)
	if !l.Found {
		return l, err
	}
	fact := l.Entry.AsFact()
	edit(&fact)
	amended, err := s.Amend(ctx, here, l.Entry.Entry, fact)
	l.Entry.Entry = amended.Entry
	return l, err
}

// Confirm dates some entries today and notes their files afresh, as one change. It returns
// a lookup for each key. If one finds nothing, that comes last and nothing is changed.
func (s *Service) Confirm(ctx context.Context, here scope.Scope, keys ...string) (lookups []Lookup, err error) {
	if err := here.RefuseShared(keys...); err != nil {
		return nil, err
	}
	files := make([]*vault.Noted, len(keys))
	for i, key := range keys {
		l, err := lookUp(here.Visible, key)
		if notice := here.ForeignNotice(key); notice != "" {
			l.Found, l.Notices = false, []string{notice}
		}
		if err != nil || !l.Found {
			return append(lookups, l), err
		}
		files[i], l.Notices = here.NoteFiles(ctx, l.Entry.Entry, l.Entry.Content)
		if l.Entry.Expired(s.now()) {
			l.Notices = append(l.Notices, fmt.Sprintf("%q had expired, and no longer expires.", l.Entry.Key))
		}
		lookups = append(lookups, l)
	}
	confirm := func(v *vault.Vault, now time.Time) error {
		for i, l := range lookups {
			// Someone may have rewritten it, and only what was seen is confirmed.
			if found, _ := v.Get(l.Entry.Key); found.Content != l.Entry.Content || found.ID != l.Entry.ID {
				return &vault.ConflictError{Key: l.Entry.Key, Expected: &l.Entry.Entry, Found: &found}
			}
			lookups[i].Entry.Entry, _ = v.Confirm(l.Entry.Key, files[i], now)
		}
		return nil
	}
	_, err = s.UpdateVault(ctx, here, history.Record{Action: "confirm"}, confirm)
	return lookups, err
}

// toChange looks up an entry before any lock is taken, so that a miss leaves no lock file behind. EvenHidden is for a
// person who may mean the private entry that a shared one hides.
func toChange(here scope.Scope, key string, evenHidden bool) (Lookup, error) {
	l, err := lookUp(here.Own, key)
	if err == nil && (!l.Found || !evenHidden) {
		err = here.RefuseShared(key)
	}
	if err := cmp.Or(here.MayWrite(), err); err != nil {
		return Lookup{}, err
	}
	if notice := here.ForeignNotice(key); !l.Found && notice != "" {
		l.Notices = []string{notice}
	}
	return l, nil
}
