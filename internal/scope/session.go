package scope

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"
	"sync"
	"time"

	"mcp-memory/internal/storage"
)

const (
	day = 24 * time.Hour
	// How long a session is kept after its last use.
	boundLife   = 365 * day
	unboundLife = 30 * day
)

// A Session identifies one conversation. The zero Session is none.
type Session struct {
	// ID is the host's name for it. Its state is stored, and survives a restart.
	ID     string
	Parent string
	// Owner keeps apart the sessions of different tokens.
	Owner string
	// Process, where there is no ID, makes this process the session.
	Process bool
}

// Exists reports whether there is a session to keep state for.
func (s Session) Exists() bool { return s.ID != "" || s.Process }

func (s Session) document() string {
	sum := sha256.Sum256([]byte(s.Owner + "\x00" + s.ID))
	return hex.EncodeToString(sum[:16]) + ".json"
}

// State is what is kept about a session.
type State struct {
	// Task is its binding.
	Task string `json:"task,omitempty"`
	// Binds counts the times that it has bound a task.
	Binds int `json:"binds,omitzero"`
	// InBlock and Recalled mark the entries that the model has been shown.
	InBlock  []string `json:"inBlock,omitempty"`
	Recalled []string `json:"recalled,omitempty"`
	// KeysLeftOut means that its block had no room for all keys.
	KeysLeftOut bool `json:"keysLeftOut,omitzero"`
	// Folder is the one that it started in, where the host does not say so each time.
	Folder string `json:"folder,omitempty"`
	// BlockOwed means that the host has dropped its block. BlockAt is the size of the host's
	// transcript when it last got one.
	BlockOwed bool  `json:"blockOwed,omitzero"`
	BlockAt   int64 `json:"blockAt,omitzero"`
	// Successor is the ID of the session that took this one's place.
	Successor string `json:"successor,omitempty"`
	// UsedAt is zero for a session that has no state. It lags by up to a day.
	UsedAt time.Time `json:"usedAt"`
}

// Sessions keeps the State of sessions. It is safe for concurrent use.
type Sessions struct {
	stored storage.State[State]
	now    func() time.Time

	mu      sync.Mutex
	process State
}

// NewSessions returns the sessions kept in a store.
func NewSessions(docs storage.Store, now func() time.Time) *Sessions {
	return &Sessions{stored: storage.State[State]{Store: docs}, now: now}
}

// Get returns a session's state.
func (s *Sessions) Get(ctx context.Context, session Session) (State, error) {
	switch {
	case session.ID != "":
		return s.stored.Get(ctx, session.document())
	case session.Process:
		s.mu.Lock()
		defer s.mu.Unlock()
		return s.process, nil
	}
	return State{}, nil
}

// Change lets fn edit a session's state. It does nothing where there is no session.
func (s *Sessions) Change(ctx context.Context, session Session, fn func(*State)) error {
	switch {
	case session.ID != "":
		return s.stored.Change(ctx, session.document(), func(state *State) error {
			fn(state)
			state.UsedAt = s.now().UTC()
			return nil
		})
	case session.Process:
		s.mu.Lock()
		defer s.mu.Unlock()
		s.process.Recalled = slices.Clone(s.process.Recalled)
		fn(&s.process)
	}
	return nil
}

// Arrive notes a request. At its first one, a child copies its parent's binding.
func (s *Sessions) Arrive(ctx context.Context, session Session) error {
	if session.ID == "" {
		return nil
	}
	state, err := s.Get(ctx, session)
	switch known := !state.UsedAt.IsZero(); {
	case err != nil:
		return err
	case known && s.now().Sub(state.UsedAt) > day:
		// On a disk that is full or read-only, reading memory must still work.
		_ = s.Change(ctx, session, func(*State) {})
		return nil
	case known || session.Parent == "":
		return nil
	}
	parent, err := s.Get(ctx, Session{ID: session.Parent, Owner: session.Owner})
	if err != nil {
		return err
	}
	return s.Change(ctx, session, func(state *State) {
		if state.UsedAt.IsZero() {
			state.Task = parent.Task
		}
	})
}

// End forgets a session.
func (s *Sessions) End(ctx context.Context, session Session) error {
	return s.stored.RemoveIf(ctx, session.document(), func(State) bool { return true })
}

// Prune forgets the sessions that have long been unused.
func (s *Sessions) Prune(ctx context.Context) error {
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
