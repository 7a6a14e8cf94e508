package service

import (
	"context"
	"time"

	"mcp-memory/budget"
	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/storage"
	"mcp-memory/vault"
)

// Stores are the places where things are kept.
type Stores struct {
	Vaults *vault.Store
	// Notes returns a user's notes, and Users lists those who have some. The owner is the user "".
	Notes func(user string) (*budget.Store, error)
	Users func(context.Context) ([]string, error)

	// Errors has, for each task, hashes of the errors that its sessions had.
	Sessions, Tokens, Errors storage.Store
	// Common has single documents, which all machines share that use these stores.
	Common         storage.Store
	History, Usage storage.Log

	// Litter lists the files in our folders, among them those that no store knows of.
	Litter func(context.Context) []Litter
	// LeftBehind, unless nil, is the stores that may have been in use before these.
	LeftBehind *Stores
	Close      func()
}

// Litter is something that only a look at a folder finds.
type Litter struct {
	Location string
	Kind     LitterKind
	Modified time.Time
	Read     func() ([]byte, error)
	Remove   func() error
}

// A LitterKind says whose a file is.
type LitterKind int

const (
	// Unknown may be anyone's.
	Unknown LitterKind = iota
	// Temporary is from a write that is in progress, or has crashed.
	Temporary
	// Derived holds no text, and is made again when needed.
	Derived
)

// ErrNoUser is the failure of [Stores.Notes] where the owner has no notes.
var ErrNoUser = advice.New("in a database the notes belong to a user", "set --user, or use a token that has one")
