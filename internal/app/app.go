// Package app chooses where memory is kept, in files or in PostgreSQL, and opens the
// service on that.
package app

import (
	"context"
	"time"

	"mcp-memory/budget"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/service"
	"mcp-memory/internal/storage/postgres"
	"mcp-memory/vault"
)

// Open returns the service for some settings. It creates nothing and connects to
// nothing until a call needs it.
func Open(settings *config.Settings, now func() time.Time) (*service.Service, error) {
	stores := newFolders(settings).stores()
	if settings.Store != "" {
		db, err := postgres.Open(settings.Store)
		if err != nil {
			return nil, err
		}
		stores = inDatabase(db, limits(settings), stores)
	}
	return service.New(settings, stores, now), nil
}

func limits(settings *config.Settings) budget.Limits {
	return budget.Limits{Memory: settings.MemoryCharLimit, User: settings.UserCharLimit}
}

func inDatabase(db *postgres.DB, limits budget.Limits, files service.Stores) service.Stores {
	const notesPrefix = "notes/"
	return service.Stores{
		Vaults: vault.NewStore(db.Collection("vaults")),
		Notes: func(user string) (*budget.Store, error) {
			if user == "" {
				return nil, service.ErrNoUser
			}
			return budget.NewStore(db.Collection(notesPrefix+user), limits), nil
		},
		Users:      func(ctx context.Context) ([]string, error) { return db.Collections(ctx, notesPrefix) },
		Sessions:   db.Collection("sessions"),
		Tokens:     db.Collection("tokens"),
		Errors:     db.Collection("errors"),
		Common:     db.Collection("places"),
		History:    db.Log(),
		Usage:      db.NamedLog("usage"),
		Litter:     func(context.Context) []service.Litter { return nil },
		LeftBehind: &files,
		Close:      db.Close,
	}
}
