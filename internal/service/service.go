// Package service is the one way to memory, for the tools, the prompts, the command
// line and the web page alike. It decides which task a call is in and what its
// caller may do, and records each change so that it can be undone.
//
// A call that concerns a task starts with [Service.Locate], and passes the scope to every other method.
package service

import (
	"errors"
	"time"

	"mcp-memory/internal/base/config"
	"mcp-memory/internal/match/embeddings"
	"mcp-memory/internal/project"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/project/team"
	"mcp-memory/internal/service/history"
	"mcp-memory/internal/service/usage"
	"mcp-memory/internal/storage"
	"mcp-memory/vault"
)

// A Service is safe for concurrent use.
type Service struct {
	// Background must be set before the service is used, if at all.
	Background Background
	// Sections returns the texts that an import would make of a file. It must be set too.
	Sections func(path string) []string

	settings *config.Settings
	now      func() time.Time
	stores   Stores
	vaults   *vault.Store
	scope    *scope.Resolver
	history  *history.Book
	usage    *usage.Counter
	shared   team.Cache
	projects *project.Registry
	cache    *storage.Scratch
	// vectors is nil unless an embeddings endpoint is set.
	vectors *embeddings.Index
}

// ErrPartial marks a failure that came after a part of the work was done.
var ErrPartial = errors.New("only a part of the change was made")

// MayHaveChanged reports whether memory may have changed in spite of an error.
func MayHaveChanged(err error) bool {
	return errors.Is(err, storage.ErrUnconfirmed) || errors.Is(err, ErrPartial)
}

// New returns the service on some stores.
func New(settings *config.Settings, stores Stores, now func() time.Time) *Service {
	s := &Service{
		settings: settings, now: now, stores: stores, vaults: stores.Vaults, projects: stores.Projects,
		history: &history.Book{Log: stores.History, Now: now}, usage: usage.NewCounter(stores.Usage),
		shared: team.NewCache(), cache: storage.NewScratch(settings.CacheDir()),
	}
	s.scope = &scope.Resolver{
		Settings: settings, Vaults: stores.Vaults, Sessions: stores.Sessions, Projects: stores.Projects,
	}
	if settings.Store != "" {
		s.scope.Places = stores.Common
	}
	if settings.EmbeddingsURL != "" {
		s.vectors = embeddings.New(settings, now)
	}
	return s
}

// Close stops background work and releases connections.
func (s *Service) Close() {
	if s.vectors != nil {
		s.vectors.Close()
	}
	s.usage.Close()
	s.stores.Close()
}

// Settings returns the settings, which must not be changed.
func (s *Service) Settings() *config.Settings { return s.settings }

// Now returns the time by the service's clock.
func (s *Service) Now() time.Time { return s.now() }
