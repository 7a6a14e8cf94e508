// Package session keeps what is known about each conversation with a model: the task that it has
// bound, and what it has been shown.
package session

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

func (k Key) document() string {
	sum := sha256.Sum256([]byte(k.Owner + "\x00" + k.ID))
	return hex.EncodeToString(sum[:16]) + ".json"
}

// State is what is kept about a session.
type State struct {
	// Task is its binding.
	Task string `json:"task,omitempty"`
	// Binds counts the times that it has bound a task.
	Binds int `json:"binds,omitzero"`
	// InBlock and Recalled have hashes of the entries that the model was shown, in its block and in offers.
	InBlock  []string `json:"inBlock,omitempty"`
	Recalled []string `json:"recalled,omitempty"`
	// Known has, for each entry that its block has named, a hash of the key and one of the text. Notes has a hash
	// of each notes file in it. A resumed session is then told only what has changed.
	Known []string `json:"known,omitempty"`
	Notes []string `json:"notes,omitempty"`
	// BlockTask is the task of its last block. It is "-" for one without a task, and empty before the first.
	BlockTask string `json:"blockTask,omitempty"`
	// Turn lasts until the next prompt or compaction.
	Turn Turn `json:"turn,omitzero"`
	// Ran names the patterns with "before" whose second command has run since the last edit.
	Ran []string `json:"ran,omitempty"`
	// Told has the IDs of the last changes to rules of which its user has been shown a line.
	Told []string `json:"told,omitempty"`
	// SyncedAt is when its model was last told of what other machines have sent, and HistoryStamp how history stood.
	SyncedAt     time.Time `json:"syncedAt,omitzero"`
	HistoryStamp uint32    `json:"historyStamp,omitzero"`
	// Nudges counts the times that its model was asked to save something.
	Nudges int `json:"nudges,omitzero"`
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
	// Lost means that its stored state was damaged and it has started afresh, which the model has yet
	// to be told.
	Lost bool `json:"lost,omitzero"`
	// UsedAt is zero for a session that has no state. It lags by up to a day.
	UsedAt time.Time `json:"usedAt"`
}

// A Turn is the holds since the user's last prompt. It has only IDs and hashes.
type Turn struct {
	// Asked has the patterns whose command the prompt has asked for.
	Asked []string `json:"asked,omitempty"`
	// Resting has the entries that have held a call in this turn, and so hold no other.
	Resting []string `json:"resting,omitempty"`
	// Unrepeated has the resting entries whose call the model has not made again.
	Unrepeated []string `json:"unrepeated,omitempty"`
	// Held has the calls that were held. HeldAt is when the last was, until one of them is repeated.
	Held   []string  `json:"held,omitempty"`
	HeldAt time.Time `json:"heldAt,omitzero"`
}

// IsZero reports whether nothing has happened in the turn.
func (t Turn) IsZero() bool { return len(t.Asked)+len(t.Held) == 0 }

// A Store keeps the State of sessions. It is safe for concurrent use.
type Store struct {
	stored storage.State[State]
	now    func() time.Time

	mu      sync.Mutex
	process State
}

// NewStore returns the sessions kept in a store.
func NewStore(docs storage.Store, now func() time.Time) *Store {
	return &Store{stored: storage.State[State]{Store: docs, IfDamaged: &State{Lost: true}}, now: now}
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
		s.process.Recalled = slices.Clone(s.process.Recalled)
		fn(&s.process)
	}
	return nil
}

// Arrive is called for each request, and keeps its session from expiring. At a child's first request,
// the child copies its parent's binding.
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
			state.Task, state.Lost = parent.Task, state.Lost || parent.Lost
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

// Damaged returns where the sessions are whose stored state cannot be read.
func (s *Store) Damaged(ctx context.Context) (locations []string, _ error) {
	infos, err := s.stored.List(ctx)
	for _, info := range infos {
		if state, err := s.stored.Get(ctx, info.Name); err == nil && state.Lost && state.UsedAt.IsZero() {
			locations = append(locations, s.stored.Locate(info.Name))
		}
	}
	return locations, err
}
