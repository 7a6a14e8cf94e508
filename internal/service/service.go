// Package service is the one way to memory, for the tools, the prompts, the command
// line and the web page alike. It decides which task a call is in and what its
// caller may do, and records each change so that it can be undone.
//
// A call that concerns a task starts with [Service.Locate], and passes the [Place] to every other method.
package service

import (
	"context"
	"errors"
	"time"

	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/match/embeddings"
	"mcp-memory/internal/project"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/project/team"
	"mcp-memory/internal/service/history"
	"mcp-memory/internal/service/token"
	"mcp-memory/internal/service/usage"
	"mcp-memory/internal/storage"
	"mcp-memory/vault"
)

// A Service is safe for concurrent use.
type Service struct {
	settings   *config.Settings
	now        func() time.Time
	stores     Stores
	vaults     *vault.Store
	scope      *scope.Resolver
	history    *history.Book
	usage      *usage.Counter
	shared     team.Cache
	projects   *project.Registry
	cache      *storage.Scratch
	background Background
	// vectors is nil unless an embeddings endpoint is set.
	vectors *embeddings.Index
}

// A Caller is who makes a call, and from where.
type Caller struct {
	scope.Request
	// Agent names a subagent, which is in its session's task but has a context of its own.
	Agent string
	// Client names the program that calls.
	Client string
	// ByHand means that a person calls, who can tell a shared entry from the private one that it hides.
	ByHand bool
	// Grant is nil for the owner, who may do everything.
	Grant *token.Grant
	// Warn, unless nil, is told what went wrong beside a call that succeeds.
	Warn func(sentence string)
	// Notify, unless nil, is told what a write does beyond this machine.
	Notify func(Reach)
	// Recorded, unless nil, is told the ID by which a change can be undone.
	Recorded func(id string)
}

// The clients through which a person calls.
const (
	CommandLine = "command line"
	WebPage     = "web page"
)

// A Request is what an MCP request says about its caller.
type Request struct {
	Meta map[string]any
	// Session is the argument that names one, if it has any.
	Session string
}

// SessionMeta is the field of _meta in which a client names its session.
const SessionMeta = "mcp-memory/session"

// Identify finds the caller of an MCP request.
type Identify func(context.Context, Request) (Caller, error)

// In returns the caller naming a task, unless task is empty.
func (c Caller) In(task string) Caller {
	if task != "" {
		c.Task = task
	}
	return c
}

var (
	// errPartial marks a failure that came after a part of the work was done.
	errPartial = errors.New("only a part of the change was made")

	errReadOnly = advice.New("this token is read-only", "ask for one that may write")
)

// MayHaveChanged reports whether memory may have changed in spite of an error.
func MayHaveChanged(err error) bool {
	return errors.Is(err, storage.ErrUnconfirmed) || errors.Is(err, errPartial)
}

// New returns the service on some stores.
func New(settings *config.Settings, stores Stores, now func() time.Time) *Service {
	s := &Service{settings: settings, now: now, stores: stores, vaults: stores.Vaults}
	s.usage, s.shared = usage.NewCounter(stores.Usage), team.NewCache()
	s.projects, s.cache = project.Open(settings, now), storage.NewScratch(settings.CacheDir())
	s.history = &history.Book{Log: stores.History, Now: now}
	s.scope = &scope.Resolver{
		Settings: settings, Vaults: s.vaults, Sessions: session.NewStore(stores.Sessions, now), Projects: s.projects,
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

// Sessions returns the state of sessions.
func (s *Service) Sessions() *session.Store { return s.scope.Sessions }

func (c Caller) mustOwn() error {
	if c.Grant != nil {
		return advice.New("only the owner may do this", "run the command on the server's machine")
	}
	return nil
}

func (c Caller) mayWrite() error {
	if c.Grant != nil && c.Grant.ReadOnly {
		return errReadOnly
	}
	return nil
}
