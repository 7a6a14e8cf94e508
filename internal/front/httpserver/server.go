// Package httpserver serves MCP over Streamable HTTP, to callers with a token.
//
// Tokens and sessions are in the store, so any number of servers can stand behind one
// address. Its log holds no token and nothing that a caller sent.
package httpserver

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/mark3labs/mcp-go/server"
	"golang.org/x/sync/semaphore"

	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/app"
	"mcp-memory/internal/front/mcpserver"
)

const (
	// callWait outlasts a call's own waits, for a lock and for the database.
	callWait = time.Minute
	// idleSession is when the library drops its own record of a session. Ours stays.
	idleSession = 10 * time.Minute
)

// Options are the flags of the HTTP server.
type Options struct {
	HTTP        string `name:"http" placeholder:"ADDR" help:"Serve Streamable HTTP at /mcp on this address."`
	NoAuth      bool   `help:"Ask for no token. Only on loopback."`
	TLSCert     string `name:"tls-cert" and:"tls" type:"path" placeholder:"FILE" help:"The certificate chain, in PEM."`
	TLSKey      string `name:"tls-key" and:"tls" type:"path" placeholder:"FILE" help:"Its private key."`
	BehindProxy bool   `help:"A proxy in front provides TLS."`
	RateLimit   int    `default:"1000" help:"Requests per second for each token."`
}

// Validate refuses flags that would have no effect or would undo each other.
func (o Options) Validate() error {
	switch {
	case o.HTTP == "" && (o.NoAuth || o.BehindProxy || o.TLSCert != ""):
		return errors.New("--no-auth, --tls-cert and --behind-proxy need --http")
	case o.NoAuth && o.BehindProxy:
		return errors.New("--no-auth behind a proxy would let anyone in")
	case o.RateLimit < 1:
		return errors.New("--rate-limit must be at least 1")
	}
	return nil
}

// Serve answers requests until ctx ends, and then finishes those in progress.
func Serve(ctx context.Context, memory *app.App, version string, opts Options, log *slog.Logger) error {
	listener, scheme, err := listen(opts)
	if err != nil {
		return err
	}
	mcp := server.NewStreamableHTTPServer(mcpserver.New(memory, version),
		server.WithSessionIdManagerResolver(sessionResolver{memory.Sessions}),
		server.WithSessionIdleTTL(idleSession),
		// The server never speaks first.
		server.WithDisableStreaming(true),
		server.WithDisableLocalhostProtection(opts.BehindProxy),
		server.WithStreamableHTTPLogger(slog.New(slog.DiscardHandler)),
	)
	defer mcp.Shutdown(context.WithoutCancel(ctx)) //nolint:errcheck // It has no listener of its own to fail on.

	routes := http.NewServeMux()
	routes.Handle("/mcp", &gate{
		memory: memory, opts: opts, log: log, next: mcp,
		busy: make(chan struct{}, atOnce), bodies: semaphore.NewWeighted(largeBodies),
	})
	routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, r *http.Request) {
		if _, err := memory.Sessions.Get(r.Context(), session.Key{ID: "health"}); err != nil {
			http.Error(w, storeIsDown, http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	log.Info("listening", "url", scheme+"://"+listener.Addr().String()+"/mcp", "tokens", !opts.NoAuth)
	return Run(ctx, listener, routes, log)
}

// Run serves a listener with time-outs until ctx ends, and then finishes the requests
// in progress.
func Run(ctx context.Context, listener net.Listener, handler http.Handler, log *slog.Logger) error {
	srv := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      callWait,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- srv.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	finishing, cancel := context.WithTimeout(context.WithoutCancel(ctx), callWait)
	defer cancel()
	return srv.Shutdown(finishing)
}

func listen(opts Options) (_ net.Listener, scheme string, err error) {
	address, err := net.ResolveTCPAddr("tcp", opts.HTTP)
	switch {
	case err != nil:
		return nil, "", fmt.Errorf("--http must be an address such as 127.0.0.1:8750: %w", err)
	case address.IP.IsLoopback():
	case opts.NoAuth:
		return nil, "", errors.New(
			"--no-auth is accepted only on loopback; listen on 127.0.0.1, or make a token with `mcp-memory token add`")
	case opts.TLSCert == "" && !opts.BehindProxy:
		return nil, "", errors.New(
			"off loopback, tokens need TLS; pass --tls-cert and --tls-key, or --behind-proxy, or listen on 127.0.0.1")
	}
	if opts.TLSCert == "" {
		listener, err := net.Listen("tcp", address.String())
		return listener, "http", err
	}
	certificate, err := tls.LoadX509KeyPair(opts.TLSCert, opts.TLSKey)
	if err != nil {
		return nil, "", fmt.Errorf("cannot use --tls-cert and --tls-key: %w", err)
	}
	listener, err := tls.Listen("tcp", address.String(), &tls.Config{
		Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12,
	})
	return listener, "https", err
}
