package mcpserver

import (
	"cmp"
	"context"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/mark3labs/mcp-go/server"

	"mcp-memory/internal/app"
	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/hosts/host"
	"mcp-memory/internal/project/scope"
)

// A Connection returns what a transport knows about a request's caller. named tells
// it whether the request names its own session, which then replaces the connection's.
type Connection func(ctx context.Context, named bool) (scope.Caller, error)

type connectionKey struct{}

// WithConnection returns the context for a request that came over a connection.
func WithConnection(ctx context.Context, c Connection) context.Context {
	return context.WithValue(ctx, connectionKey{}, c)
}

func identifier(memory *app.App) scope.Identify {
	return func(ctx context.Context, meta map[string]any, argument string) (scope.Caller, error) {
		session, err := sessionOf(meta, argument)
		if err != nil {
			return scope.Caller{}, err
		}
		c, err := ctx.Value(connectionKey{}).(Connection)(ctx, session.id != "")
		if err != nil {
			return c, err
		}
		c.Session.ID, c.Session.Parent = cmp.Or(session.id, c.Session.ID), session.parent
		c.Folder = cmp.Or(session.cwd, c.Folder)
		if session.subagent {
			c.Agent = "subagent"
		}
		if info := server.RequestProtocolInfoFromContext(ctx); info != nil && info.ClientInfo != nil {
			c.Client = info.ClientInfo.Name
		}
		c.Client = text.Cut(c.Client, guard.MaxKey)
		// The ID goes into history.
		if err := guard.Length("the session's ID", c.Session.ID, guard.MaxQuery); err != nil {
			return c, err
		}
		return c, memory.Sessions.Arrive(ctx, c.Session)
	}
}

type namedSession struct {
	id, cwd, parent string
	subagent        bool
}

// sessionOf returns the session that a request names: in an argument, else in our own field
// of _meta, else in that of a known host.
func sessionOf(meta map[string]any, argument string) (s namedSession, err error) {
	own, ok := meta[scope.SessionMeta].(map[string]any)
	if !ok && meta[scope.SessionMeta] != nil && argument == "" {
		return s, advice.Errorf("_meta[%q] must be an object", scope.SessionMeta).
			Fix(`give it "id", "cwd" and "parent" as strings`)
	}
	s = namedSession{stringIn(own, "id"), stringIn(own, "cwd"), stringIn(own, "parent"), own["subagent"] == true}
	switch {
	case argument != "" && s.id != "" && s.id != argument:
		return namedSession{id: argument}, nil // What _meta says is about another one.
	case argument != "":
		s.id = argument
	case s.id == "":
		id, parent := hostsSession(meta)
		s.id, s.parent = id, cmp.Or(s.parent, parent)
	}
	return s, nil
}

func hostsSession(meta map[string]any) (id, parent string) {
	for _, h := range host.All {
		// A subagent has an ID of its own, and the turn has the whole conversation's.
		turn := objectIn(meta, h.Session.Turn)
		root := stringIn(turn, "session_id")
		for _, field := range h.Session.Meta {
			id = cmp.Or(id, stringIn(meta, field))
		}
		if id = cmp.Or(id, root); id == "" {
			continue
		}
		if id != root {
			parent = cmp.Or(stringIn(turn, "parent_thread_id"), root)
		}
		return id, parent
	}
	return "", ""
}

// objectIn takes an object, or its JSON in a string.
func objectIn(meta map[string]any, name string) map[string]any {
	object, _ := meta[name].(map[string]any)
	if encoded := stringIn(meta, name); encoded != "" {
		_ = json.Unmarshal([]byte(encoded), &object) // What is not understood names no session.
	}
	return object
}

func stringIn(object map[string]any, name string) string {
	if number, ok := object[name].(float64); ok {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	s, _ := object[name].(string)
	return s
}
