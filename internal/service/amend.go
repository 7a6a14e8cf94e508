package service

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"mcp-memory/internal/service/history"
	"mcp-memory/vault"
)

// Amend changes an entry that a person has seen, and keeps what others have done to it since.
func (s *Service) Amend(ctx context.Context, p Place, seen vault.Entry, a vault.Amendment) (
	amended vault.Entry, err error,
) {
	if a.Content != nil {
		a.Files, _ = p.noteFiles(ctx, seen, *a.Content)
	}
	amend := func(v *vault.Vault, now time.Time) (err error) {
		if a.Key != nil {
			err = p.refuseShared(*a.Key)
		}
		if err == nil {
			amended, err = v.Amend(seen, a, now)
		}
		return err
	}
	_, err = s.updateVault(ctx, p.Address, history.Record{Action: actionOf(a)}, amend)
	return amended, err
}

func actionOf(a vault.Amendment) string {
	switch {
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

// Restore gives one key the entry that it had before a change, and leaves the other keys as they are. It returns the
// keys that were evicted to make room.
func (s *Service) Restore(ctx context.Context, p Place, id, key string) (evicted []string, err error) {
	if err := cmp.Or(p.mayWrite(), p.refuseShared(key)); err != nil {
		return nil, err
	}
	list := p.history()
	// What a purge erases meanwhile must not return.
	err = s.history.Hold(ctx, list, func(ctx context.Context) error {
		records, err := s.history.Read(ctx, list)
		if err != nil {
			return err
		}
		old := entryBefore(records, id, key)
		if old == nil {
			return ErrNotOnRecord
		}
		restore := func(v *vault.Vault, now time.Time) error {
			stored, err := v.Restore(*old, now, s.limit())
			evicted = keysOf(stored.Evicted)
			return err
		}
		_, err = s.updateVault(ctx, p.Address, history.Record{Action: "restore"}, restore)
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
