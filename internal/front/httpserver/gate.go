package httpserver

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/felixge/httpsnoop"
	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"mcp-memory/internal/app"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/front/mcpserver"
	"mcp-memory/internal/service/token"
)

const (
	// patience is the longest that a request waits for the rate limit, or in the queue.
	patience = time.Second
	// atOnce is how many calls are in progress before others queue.
	atOnce = 16
	// largeBodies is how many bytes of bodies that are not small may be in memory at once.
	largeBodies = 8 * guard.MaxMessage
	smallBody   = 64 << 10
	storeIsDown = "The memory store cannot be reached. Nothing was changed. Try again shortly."
)

// A gate lets in the requests that may use memory, and tells the next handler who
// they are from.
type gate struct {
	memory *app.App
	opts   Options
	log    *slog.Logger
	next   http.Handler
	busy   chan struct{}
	bodies *semaphore.Weighted
	// limiters has a *rate.Limiter for each token's name.
	limiters sync.Map
}

func (g *gate) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var name string
	reply := httpsnoop.CaptureMetricsFn(w, func(w http.ResponseWriter) { name = g.serve(w, r) })
	g.log.Info("request", "status", reply.Code, "token", name, "from", r.RemoteAddr, "took",
		reply.Duration.Round(time.Microsecond))
}

// serve returns the name of the request's token.
func (g *gate) serve(w http.ResponseWriter, r *http.Request) (name string) {
	if ForeignOrigin(r) {
		http.Error(w, "Requests from another site's pages are refused.", http.StatusForbidden)
		return ""
	}
	grant, err := g.authenticate(r)
	switch {
	case errors.Is(err, token.ErrInvalid):
		w.Header().Set("WWW-Authenticate", `Bearer realm="mcp-memory"`)
		http.Error(w, "The token is missing, wrong or revoked. "+
			"Send one from `mcp-memory token add` as \"Authorization: Bearer …\".", http.StatusUnauthorized)
		return ""
	case err != nil:
		g.log.Error("cannot check a token", "error", err)
		http.Error(w, storeIsDown, http.StatusServiceUnavailable)
		return ""
	case grant != nil:
		name = grant.Name
	}
	if !g.withinRate(name) {
		w.Header().Set("Retry-After", "1")
		http.Error(w, "This token is over its rate limit. Nothing was changed. Try again in a second.",
			http.StatusTooManyRequests)
		return name
	}
	ctx, err := withCaller(r, grant, g.memory.Settings().SharedConnection)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return name
	}
	leave, err := g.admit(r)
	if err != nil {
		w.Header().Set("Retry-After", "1")
		http.Error(w, "Too many large requests are in progress. Nothing was changed. Try again shortly.",
			http.StatusServiceUnavailable)
		return name
	}
	defer leave()
	if err := checkBody(w, r); err != nil {
		http.Error(w, err.Error(), http.StatusRequestEntityTooLarge)
		return name
	}
	defer g.queue()()
	g.next.ServeHTTP(w, r.WithContext(ctx))
	return name
}

// admit waits until there is room in memory for a request's body, unless that is small.
func (g *gate) admit(r *http.Request) (leave func(), err error) {
	size := min(r.ContentLength, guard.MaxMessage)
	if size < 0 {
		size = guard.MaxMessage / 4 // It is not known, and seldom large.
	}
	if size <= smallBody {
		return func() {}, nil
	}
	waiting, cancel := context.WithTimeout(r.Context(), 10*patience)
	defer cancel()
	return func() { g.bodies.Release(size) }, g.bodies.Acquire(waiting, size)
}

// checkBody holds a message to the limits that stdio has.
func checkBody(w http.ResponseWriter, r *http.Request) error {
	// A body that breaks off goes on as it is, and fails as bad JSON.
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, guard.MaxMessage))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return mcpserver.ErrTooLong
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	return mcpserver.CheckValues(body)
}

// ForeignOrigin reports whether a request comes from a page of another site. Unlike
// http.CrossOriginProtection, it covers GET.
func ForeignOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	parsed, err := url.Parse(origin)
	return origin != "" && (err != nil || !strings.EqualFold(parsed.Host, r.Host))
}

// authenticate asks the store each time, so that a revoked token fails at once.
func (g *gate) authenticate(r *http.Request) (*token.Grant, error) {
	if g.opts.NoAuth {
		return nil, nil
	}
	scheme, secret, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return nil, token.ErrInvalid
	}
	return g.memory.Tokens.Check(r.Context(), strings.TrimSpace(secret))
}

func (g *gate) withinRate(name string) bool {
	limiter, _ := g.limiters.LoadOrStore(name, rate.NewLimiter(rate.Limit(g.opts.RateLimit), g.opts.RateLimit))
	turn := limiter.(*rate.Limiter).Reserve()
	if turn.Delay() > patience {
		turn.Cancel()
		return false
	}
	time.Sleep(turn.Delay())
	return true
}

// queue keeps the calls in progress few, so that a crowd neither starves those that hold
// a lock nor fills the memory with vaults. A call goes ahead anyway once it has waited:
// calls that are stuck on one vault must not stop the others.
func (g *gate) queue() (leave func()) {
	select {
	case g.busy <- struct{}{}:
		return func() { <-g.busy }
	case <-time.After(patience):
		return func() {}
	}
}
