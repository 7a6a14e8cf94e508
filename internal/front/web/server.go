// Package web serves the page on which a person browses and edits memory.
//
// It listens on loopback only, and every path starts with a secret, so neither another
// user of the machine nor another site's page can reach it.
package web

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"fmt"
	"io/fs"
	"log/slog"
	"mime"
	"net"
	"net/http"
	"strings"

	"mcp-memory/internal/app"
	"mcp-memory/internal/front/httpserver"
	"mcp-memory/internal/project/scope"
)

//go:embed static
var static embed.FS

const policy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// Serve tells ready the page's address, and serves it until ctx ends. Port 0 is a free one. If the settings
// change, it goes on with what open gives.
func Serve(
	ctx context.Context, memory *app.App, open Opener, c scope.Caller, port uint16, ready func(url string) error,
) error {
	c.Client, c.ByHand = scope.WebPage, true
	current := &currentAPI{open: open, api: newAPI(memory, c), settingsFile: readSettings(memory)}
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return err
	}
	defer listener.Close()
	files, _ := fs.Sub(static, "static") // It fails only for a malformed path.
	// Windows takes types from its registry, where other programs leave wrong ones.
	_ = mime.AddExtensionType(".js", "text/javascript")
	_ = mime.AddExtensionType(".css", "text/css")

	routes := current.routes()
	routes.Handle("GET /", http.FileServerFS(files))
	secret := rand.Text()
	if err := ready(fmt.Sprintf("http://%s/%s/", listener.Addr(), secret)); err != nil {
		return err
	}
	return httpserver.Run(ctx, listener, guarded(secret, routes), slog.Default())
}

func guarded(secret string, next http.Handler) http.Handler {
	next = http.StripPrefix("/"+secret, next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("Referrer-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")
		given, _, inside := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		switch host, _, _ := strings.Cut(r.Host, ":"); {
		case host != "127.0.0.1" && host != "localhost", httpserver.ForeignOrigin(r):
			http.Error(w, "Requests from another site are refused.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(given), []byte(secret)) != 1:
			http.Error(w, "Open the whole address that `mcp-memory ui` printed.", http.StatusForbidden)
		case !inside:
			http.Redirect(w, r, "/"+secret+"/", http.StatusFound)
		default:
			next.ServeHTTP(w, r)
		}
	})
}
