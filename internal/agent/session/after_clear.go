package session

import (
	"context"
	"fmt"
	"os"
	"time"
)

// Claude Code tells a server its session's ID once, at the start. After /clear only
// hooks learn the new one. So the hook leaves it under the ID of the host's process,
// which is the server's parent, and the two stay in the same session.

func ofProcess(pid int) Key {
	machine, _ := os.Hostname() // It keeps apart the machines that share a database.
	return Key{Owner: "process", ID: fmt.Sprint(machine, "/", pid)}
}

// SetSuccessor notes that a host's process has moved on to a session.
func (s *Store) SetSuccessor(ctx context.Context, pid int, id string) error {
	return s.Change(ctx, ofProcess(pid), func(state *State) { state.Successor = id })
}

// Successor returns the session that a host's process has moved on to since some time,
// or "". An older note is from another process that had the same ID.
func (s *Store) Successor(ctx context.Context, pid int, since time.Time) (string, error) {
	state, err := s.Get(ctx, ofProcess(pid))
	if !state.UsedAt.After(since) {
		return "", err
	}
	return state.Successor, err
}
