package service

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"slices"
	"time"

	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service/history"
	"mcp-memory/vault"
)

// Amend changes the fields in which a fact differs from the entry that a person has seen. It keeps what others have
// done to the rest since.
func (s *Service) Amend(ctx context.Context, here scope.Scope, seen vault.Entry, f vault.Fact) (Remembered, error) {
	action, r := actionOf(seen, f), Remembered{Task: here.Task.ID, Stored: vault.Stored{Previous: &seen}}
	if f.Content != seen.Content {
		f.Files, r.Notices = here.NoteFiles(ctx, seen, f.Content)
	}
	amend := func(v *vault.Vault, now time.Time) (err error) {
		if f.Key != seen.Key {
			err = here.RefuseShared(f.Key)
		}
		if err == nil {
			r.Entry, err = v.Amend(seen, f, now)
		}
		return err
	}
	written, err := s.UpdateVault(ctx, here, history.Record{Action: action}, amend)
	if err != nil {
		return r, err
	}
	if r.Scope = here.With(written); action == "edit" {
		r.Notices = slices.Concat(s.notices(r.Stored), r.Notices, patternNotices(ctx, here, f, r.Stored))
	}
	if f.Key != seen.Key {
		r.Notices = append(r.Notices, hidingNotices(here, r.Entry.Key)...)
	}
	return r, nil
}

func actionOf(seen vault.Entry, f vault.Fact) string {
	renamed, pinned := seen.AsFact(), seen.AsFact()
	switch renamed.Key, pinned.Pinned = f.Key, f.Pinned; {
	case reflect.DeepEqual(f, renamed):
		return "rename"
	case !reflect.DeepEqual(f, pinned):
		return "edit"
	case *f.Pinned:
		return "pin"
	}
	return "unpin"
}

// Discard removes the very entry that a person has seen, unless its text has changed since.
func (s *Service) Discard(ctx context.Context, here scope.Scope, seen vault.Entry) error {
	_, err := s.UpdateVault(ctx, here, history.Record{Action: "forget"},
		func(v *vault.Vault, now time.Time) error { return v.Discard(seen, now) })
	return err
}

// ErrNotOnRecord means that history no longer has a change, or a part of it.
var ErrNotOnRecord = errors.New("that is no longer on record")

// Restore gives one key the entry that it had before a change, and leaves the other keys as they are. It returns the
// keys that were evicted to make room.
func (s *Service) Restore(ctx context.Context, here scope.Scope, id, key string) (evicted []string, err error) {
	if err := cmp.Or(here.MayWrite(), here.RefuseShared(key)); err != nil {
		return nil, err
	}
	// What a purge erases meanwhile must not return.
	err = s.withHistory(ctx, here.History(), func(ctx context.Context, records []history.Record) (err error) {
		old := entryBefore(records, id, key)
		if old == nil {
			return ErrNotOnRecord
		}
		restore := func(v *vault.Vault, now time.Time) error {
			stored, err := v.Restore(*old, now, s.Limit())
			evicted = vault.KeysOf(stored.Evicted)
			return err
		}
		_, err = s.UpdateVault(ctx, here, history.Record{Action: "restore"}, restore)
		return err
	})
	return evicted, err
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

// Supersede settles a finding about a pair by removing one of the two.
func (s *Service) Supersede(ctx context.Context, here scope.Scope, kept, other vault.Entry) error {
	_, err := s.UpdateVault(ctx, here, history.Record{Action: "replace"},
		func(v *vault.Vault, now time.Time) error { return v.Supersede(kept, other, now) })
	return err
}
