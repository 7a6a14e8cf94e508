package mcpserver

import (
	"cmp"
	"context"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/mark3labs/mcp-go/server"

	"mcp-memory/internal/advice"
	"mcp-memory/internal/guard"
	"mcp-memory/internal/service"
	"mcp-memory/internal/text"
)

// A Connection returns what a transport knows about a request's caller. named tells
// it whether the request names its own session, which then replaces the connection's.
type Connection func(ctx context.Context, named bool) (service.Caller, error)

type connectionKey struct{}

// WithConnection returns the context for a request that came over a connection.
func WithConnection(ctx context.Context, c Connection) context.Context {
	return context.WithValue(ctx, connectionKey{}, c)
}

func identifier(memory *service.Service) service.Identify {
	return func(ctx context.Context, meta map[string]any) (service.Caller, error) {
		session, err := sessionIn(meta)
		if err != nil {
			return service.Caller{}, err
		}
		c, err := ctx.Value(connectionKey{}).(Connection)(ctx, session.id != "")
		if err != nil {
			return c, err
		}
		c.Session.ID, c.Session.Parent = cmp.Or(session.id, c.Session.ID), session.parent
		c.Folder = cmp.Or(session.cwd, c.Folder)
		if info := server.RequestProtocolInfoFromContext(ctx); info != nil && info.ClientInfo != nil {
			c.Client = info.ClientInfo.Name
		}
		c.Client = text.Cut(c.Client, guard.MaxKey)
		// The ID goes into history.
		if err := guard.Length("the session's ID", c.Session.ID, guard.MaxQuery); err != nil {
			return c, err
		}
		return c, memory.Sessions().Arrive(ctx, c.Session)
	}
}

type namedSession struct{ id, cwd, parent string }

// sessionIn reads our own field of _meta and, failing that, those of known hosts.
func sessionIn(meta map[string]any) (s namedSession, err error) {
	own, ok := meta[service.SessionMeta].(map[string]any)
	if !ok && meta[service.SessionMeta] != nil {
		return s, advice.Errorf("_meta[%q] must be an object", service.SessionMeta).
			Fix(`give it "id", "cwd" and "parent" as strings`)
	}
	s = namedSession{stringIn(own, "id"), stringIn(own, "cwd"), stringIn(own, "parent")}
	if s.id != "" {
		return s, nil
	}
	// Codex sends this as an object or as its JSON. A subagent has a thread of its own.
	codex, _ := meta["x-codex-turn-metadata"].(map[string]any)
	if encoded := stringIn(meta, "x-codex-turn-metadata"); encoded != "" {
		_ = json.Unmarshal([]byte(encoded), &codex) // What is not understood names no session.
	}
	root := stringIn(codex, "session_id")
	s.id = cmp.Or(stringIn(meta, "threadId"), root, stringIn(meta, "vscode.conversationId"), stringIn(meta, "sessionID"))
	if root != s.id {
		s.parent = cmp.Or(s.parent, stringIn(codex, "parent_thread_id"), root)
	}
	return s, nil
}

func stringIn(object map[string]any, name string) string {
	if number, ok := object[name].(float64); ok {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	s, _ := object[name].(string)
	return s
}
