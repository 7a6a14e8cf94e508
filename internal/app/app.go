// Package app puts the parts together: it chooses where memory is kept, in files or in PostgreSQL, and opens the
// service, the agent's side and sync on that.
package app

import (
	"context"
	"time"

	"mcp-memory/budget"
	"mcp-memory/internal/agent"
	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/service"
	"mcp-memory/internal/service/token"
	"mcp-memory/internal/storage"
	"mcp-memory/internal/storage/postgres"
	"mcp-memory/internal/sync/syncer"
	"mcp-memory/internal/upkeep/purge"
	"mcp-memory/internal/upkeep/transfer"
	"mcp-memory/vault"
)

// An App is what the fronts work with. It is safe for concurrent use.
type App struct {
	*service.Service
	Agent  *agent.Agent
	Sync   *syncer.Syncer
	Purger purge.Purger
	// Sessions and Tokens are for a front to tell who calls.
	Sessions *session.Store
	Tokens   token.Store

	stores service.Stores
}

// Open returns the app for some settings. It creates nothing and connects to nothing until a call needs it.
func Open(settings *config.Settings, now func() time.Time) (*App, error) {
	stores := inFolders(settings, now)
	if settings.Store != "" {
		db, err := postgres.Open(settings.Store)
		if err != nil {
			return nil, err
		}
		stores = inDatabase(db, limits(settings), stores, now)
	}
	a := &App{Sessions: stores.Sessions, Tokens: stores.Tokens, stores: stores}
	a.Service = service.New(settings, stores, now)
	a.Agent = agent.New(a.Service, stores.Sessions)
	a.Purger = purge.Purger{Settings: settings, Stores: stores, Now: now}
	a.Sync = syncer.New(a.Service, stores, a.Purger)
	a.Background, a.Sections = a.Sync, transfer.Sections
	return a, nil
}

// ExportAll returns every task and everyone's notes.
func (a *App) ExportAll(ctx context.Context) (transfer.Export, error) {
	return transfer.ExportAll(ctx, a.stores)
}

func limits(settings *config.Settings) budget.Limits {
	return budget.Limits{Memory: settings.MemoryCharLimit, User: settings.UserCharLimit}
}

func inDatabase(db *postgres.DB, limits budget.Limits, files service.Stores, now func() time.Time) service.Stores {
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
		Projects:   files.Projects,
		Sessions:   session.NewStore(db.Collection("sessions"), now),
		Tokens:     token.NewStore(db.Collection("tokens")),
		Common:     db.Collection("places"),
		History:    db.Log(),
		Usage:      db.NamedLog("usage"),
		Folders:    func(context.Context) []*storage.Files { return nil },
		LeftBehind: &files,
		Close:      db.Close,
	}
}
