package service

import (
	"context"

	"mcp-memory/budget"
	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/project"
	"mcp-memory/internal/service/token"
	"mcp-memory/internal/storage"
	"mcp-memory/vault"
)

// Stores are where things are kept.
type Stores struct {
	Vaults *vault.Store
	// Notes returns a user's notes, and Users lists those who have some. The owner is the user "".
	Notes func(user string) (*budget.Store, error)
	Users func(context.Context) ([]string, error)

	Projects *project.Registry
	Sessions *session.Store
	Tokens   token.Store
	// Common has single documents, which all machines share that use these stores.
	Common         storage.Store
	History, Usage storage.Log

	// Folders returns all that the stores keep on this machine's disk.
	Folders func(context.Context) []*storage.Files
	// LeftBehind, unless nil, is the stores that may have been in use before these.
	LeftBehind *Stores
	Close      func()
}

// ErrNoUser is the failure of [Stores.Notes] where the owner has no notes.
var ErrNoUser = advice.New("in a database the notes belong to a user", "set --user, or use a token that has one")

// PurgesFile is the name of the document in Common that has [Purges].
const PurgesFile = "purges.json"

// Purges counts them. Whoever keeps text in memory without checking it against the store must drop it at each.
type Purges struct {
	Count int `json:"count"`
}

// Purges returns where that count is kept.
func (s Stores) Purges() storage.State[Purges] {
	return storage.State[Purges]{Store: s.Common, IfDamaged: &Purges{Count: -1}}
}

// Purges returns a number that changes with each purge, in any process.
func (s *Service) Purges(ctx context.Context) (int, error) {
	p, err := s.stores.Purges().Get(ctx, PurgesFile)
	return p.Count, err
}
