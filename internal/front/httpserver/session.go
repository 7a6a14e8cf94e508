package httpserver

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"net/url"

	"github.com/mark3labs/mcp-go/server"

	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/front/mcpserver"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service/token"
)

type ownerKey struct{}

// withCaller returns a request's context, with all that its headers say about its caller.
func withCaller(r *http.Request, grant *token.Grant, sharedConnection bool) (context.Context, error) {
	base := scope.Caller{Grant: grant, Client: r.UserAgent()}
	base.Remote = true
	if grant != nil {
		base.Session.Owner = grant.Owner()
	}
	for header, field := range map[string]*string{
		"Mcp-Memory-Task": &base.ConnectionTask, "Mcp-Memory-Session": &base.Session.ID, "Mcp-Memory-Cwd": &base.Folder,
	} {
		var err error
		if *field, err = url.PathUnescape(r.Header.Get(header)); err != nil {
			return nil, fmt.Errorf("the header %s is malformed; percent-encode it", header)
		}
	}
	ctx := context.WithValue(r.Context(), ownerKey{}, base.Session.Owner)
	return mcpserver.WithConnection(ctx, func(ctx context.Context, _ bool) (scope.Caller, error) {
		c := base
		if client, ok := server.ClientSessionFromContext(ctx).(server.SessionWithClientInfo); ok {
			c.Client = cmp.Or(client.GetClientInfo().Name, c.Client)
			if !sharedConnection {
				c.Session.ID = cmp.Or(c.Session.ID, client.SessionID())
			}
		}
		return c, nil
	}), nil
}

// A sessionResolver keeps the sessions of the older protocol in the store, each under
// its token. They survive a restart, and any server knows them.
type sessionResolver struct{ sessions *session.Store }

//nolint:revive // The library names it.
func (s sessionResolver) ResolveSessionIdManager(r *http.Request) server.SessionIdManager {
	if r == nil { // The library is dropping an idle session's record.
		return &server.StatelessSessionIdManager{}
	}
	owner, _ := r.Context().Value(ownerKey{}).(string)
	return ownedSessions{r.Context(), s.sessions, owner}
}

// ownedSessions are those of one request's token.
type ownedSessions struct {
	ctx      context.Context
	sessions *session.Store
	owner    string
}

// Generate gives no ID if it cannot store one, and the client then goes without.
func (o ownedSessions) Generate() string {
	id := rand.Text()
	if o.sessions.Change(o.ctx, session.Key{ID: id, Owner: o.owner}, func(*session.State) {}) != nil {
		return ""
	}
	return id
}

// Validate passes a session that it cannot check, since the call itself then says why.
func (o ownedSessions) Validate(id string) (ended bool, _ error) {
	state, err := o.sessions.Get(o.ctx, session.Key{ID: id, Owner: o.owner})
	return id != "" && err == nil && state.UsedAt.IsZero(), nil
}

func (o ownedSessions) Terminate(id string) (refused bool, err error) {
	return false, o.sessions.End(o.ctx, session.Key{ID: id, Owner: o.owner})
}
