package service

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"mcp-memory/internal/history"
	"mcp-memory/vault"
)

// Amend changes an entry that a person has seen, and keeps what others have done to it since.
func (s *Service) Amend(ctx context.Context, p Place, seen vault.Entry, a vault.Amendment) error {
	if a.Content != nil {
		a.Files, _ = p.noteFiles(ctx, seen, *a.Content)
	}
	amend := func(v *vault.Vault, now time.Time) (err error) {
		if a.Key != nil {
			err = p.refuseShared(*a.Key)
		}
		if err == nil {
			_, err = v.Amend(seen, a, now)
		}
		return err
	}
	_, err := s.updateVault(ctx, p.Address, history.Record{Action: actionOf(seen, a)}, amend)
	return err
}

func actionOf(seen vault.Entry, a vault.Amendment) string {
	switch {
	case a.Content != nil && *a.Content == seen.Content:
		return "confirm"
	case a == vault.Amendment{Key: a.Key}:
		return "rename"
	case a != vault.Amendment{Pinned: a.Pinned}:
		return "edit"
	case *a.Pinned:
		return "pin"
	}
	return "unpin"
}

// Discard removes the very entry that a person has seen, unless its text has changed since.
func (s *Service) Discard(ctx context.Context, p Place, seen vault.Entry) error {
	_, err := s.updateVault(ctx, p.Address, history.Record{Action: "forget"},
		func(v *vault.Vault, now time.Time) error { return v.Discard(seen, now) })
	return err
}

// ErrNotOnRecord means that history no longer has a change, or a part of it.
var ErrNotOnRecord = errors.New("that is no longer on record")

// Restore gives one key the text that it had before a change, and leaves all else as it is.
func (s *Service) Restore(ctx context.Context, p Place, id, key string) error {
	if err := cmp.Or(p.mayWrite(), p.refuseShared(key)); err != nil {
		return err
	}
	list := p.history()
	// What a purge erases meanwhile must not return.
	return s.history.Hold(ctx, list, func(ctx context.Context) error {
		records, err := s.history.Read(ctx, list)
		if err != nil {
			return err
		}
		old := entryBefore(records, id, key)
		if old == nil {
			return ErrNotOnRecord
		}
		_, err = s.updateVault(ctx, p.Address, history.Record{Action: "restore"},
			func(v *vault.Vault, now time.Time) error { return s.restore(v, *old, now) })
		return err
	})
}

// restore follows an entry that has been renamed since.
func (s *Service) restore(v *vault.Vault, old vault.Entry, now time.Time) (err error) {
	present, exists := v.Get(old.Key)
	for e := range v.All() {
		if e.ID == old.ID && present.ID != old.ID {
			present, exists = e, true
		}
	}
	files := &vault.Noted{Files: old.Files, Branch: old.Branch, Folder: old.Folder}
	if exists {
		_, err = v.Amend(present, vault.Amendment{Content: &old.Content, Files: files}, now)
	} else {
		fact := vault.Fact{Key: old.Key, Content: old.Content, Tags: old.Tags, Pinned: &old.Pinned, Files: files}
		fact.Rule, fact.Summary, fact.Paths, fact.Avoid = &old.Rule, &old.Summary, old.Paths, old.Avoid
		if !old.Expired(now) {
			fact.ExpiresAt = old.ExpiresAt
		}
		_, err = v.Put(fact, now, s.limit())
	}
	return err
}

func entryBefore(records []history.Record, id, key string) *vault.Entry {
	if at := slices.IndexFunc(records, func(r history.Record) bool { return r.ID == id }); at >= 0 {
		for _, edit := range records[at].Vault.Edits {
			if edit.Before != nil && edit.Before.Key == key {
				return edit.Before
			}
		}
	}
	return nil
}
