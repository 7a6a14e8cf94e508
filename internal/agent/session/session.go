// Package session keeps what is known about each conversation with a model: the task that it has
// bound, and what it has been shown.
package session

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/storage"
)

const (
	day = 24 * time.Hour
	// How long a session is kept after its last use.
	boundLife   = 365 * day
	unboundLife = 30 * day
)

// A Key identifies one session. The zero Key is none.
type Key struct {
	// ID is the host's name for it. Its state is stored, and survives a restart.
	ID     string
	Parent string
	// Owner keeps apart the sessions of different tokens.
	Owner string
	// Process, where there is no ID, makes this process the session.
	Process bool
}

// Exists reports whether there is a session to keep state for.
func (k Key) Exists() bool { return k.ID != "" || k.Process }

func (k Key) document() string { return text.Digest(k.Owner+"\x00"+k.ID, 16) + ".json" }

// A Store keeps the State of sessions. It is safe for concurrent use.
type Store struct {
	stored storage.State[State]
	now    func() time.Time

	mu      sync.Mutex
	process State
}

// NewStore returns the sessions kept in a store.
func NewStore(docs storage.Store, now func() time.Time) *Store {
	// Without the rest, a model is at worst told something twice. Without a binding, it would write to another task.
	mayBeLost := func(state State) bool { return state.Binds == 0 && state.Task == "" }
	stored := storage.State[State]{Store: docs, IfDamaged: &State{Lost: true}, MayBeLost: mayBeLost}
	return &Store{stored: stored, now: now}
}

// Get returns a session's state.
func (s *Store) Get(ctx context.Context, key Key) (State, error) {
	switch {
	case key.ID != "":
		return s.stored.Get(ctx, key.document())
	case key.Process:
		s.mu.Lock()
		defer s.mu.Unlock()
		return s.process, nil
	}
	return State{}, nil
}

// Change lets fn edit a session's state. It does nothing where there is no session.
func (s *Store) Change(ctx context.Context, key Key, fn func(*State)) error {
	switch {
	case key.ID != "":
		return s.stored.Change(ctx, key.document(), func(state *State) error {
			fn(state)
			state.UsedAt = s.now().UTC()
			return nil
		})
	case key.Process:
		s.mu.Lock()
		defer s.mu.Unlock()
		s.process = s.process.clone() // Readers may still have the last one.
		fn(&s.process)
	}
	return nil
}

// Update runs fn on a copy of a state that the caller has read. Only if that changes anything does it take the lock,
// and run fn again on the state as it is then. So fn must set all its results afresh each time.
func (s *Store) Update(ctx context.Context, key Key, read State, fn func(*State)) error {
	next := read.clone()
	if fn(&next); bytes.Equal(next.encoded(), read.encoded()) {
		return nil
	}
	return s.Change(ctx, key, fn)
}

// Arrive is called for each request, and keeps its session from expiring. At a child's first request,
// the child copies its parent's binding and folder.
func (s *Store) Arrive(ctx context.Context, key Key) error {
	if key.ID == "" {
		return nil
	}
	state, err := s.Get(ctx, key)
	switch known := !state.UsedAt.IsZero(); {
	case err != nil:
		return err
	case known && s.now().Sub(state.UsedAt) > day:
		// On a disk that is full or read-only, reading memory must still work.
		_ = s.Change(ctx, key, func(*State) {})
		return nil
	case known || key.Parent == "":
		return nil
	}
	parent, err := s.Get(ctx, Key{ID: key.Parent, Owner: key.Owner})
	if err != nil {
		return err
	}
	return s.Change(ctx, key, func(state *State) {
		if state.UsedAt.IsZero() {
			state.Task, state.Folder, state.Lost = parent.Task, parent.Folder, state.Lost || parent.Lost
		}
	})
}

// End forgets a session.
func (s *Store) End(ctx context.Context, key Key) error {
	return s.stored.RemoveIf(ctx, key.document(), func(State) bool { return true })
}

// Prune forgets the sessions that have long been unused.
func (s *Store) Prune(ctx context.Context) error {
	expired := func(state State) bool {
		idle := s.now().Sub(state.UsedAt)
		return idle > boundLife || idle > unboundLife && state.Task == ""
	}
	infos, err := s.stored.List(ctx)
	for _, info := range infos {
		if s.now().Sub(info.Modified) <= unboundLife {
			continue
		}
		if state, _ := s.stored.Get(ctx, info.Name); expired(state) {
			err = errors.Join(err, s.stored.RemoveIf(ctx, info.Name, expired))
		}
	}
	return err
}

// Naming returns, by their locations, the sessions that have a path which passes a test. Each comes with a function
// that takes those paths out.
func (s *Store) Naming(ctx context.Context, matches func(path string) bool) (map[string]func() error, error) {
	drop := func(state *State) (dropped bool) {
		for _, r := range state.FollowUps.Records {
			dropped = dropped || slices.ContainsFunc(r.Files, matches)
			r.Files = slices.DeleteFunc(r.Files, matches)
		}
		return dropped
	}
	found := map[string]func() error{}
	infos, err := s.stored.List(ctx)
	for _, info := range infos {
		if state, _ := s.stored.Get(ctx, info.Name); drop(new(state.clone())) {
			found[s.stored.Locate(info.Name)] = func() error {
				return s.stored.Change(ctx, info.Name, func(state *State) error {
					drop(state)
					return nil
				})
			}
		}
	}
	return found, err
}
