package cli

import (
	"context"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"runtime/debug"
	"sync"
	"syscall"
	"time"

	"mcp-memory/internal/app"
	"mcp-memory/internal/base/rescue"
	"mcp-memory/internal/front/httpserver"
	"mcp-memory/internal/front/mcpserver"
	"mcp-memory/internal/front/web"
	"mcp-memory/internal/hosts/host"
)

type serveCommand struct {
	httpserver.Options
	YieldTo string `placeholder:"HOST" help:"Offer nothing where setup has given this host the same server."`
}

func (serveCommand) Help() string {
	return examples("mcp-memory serve", "mcp-memory serve --http 127.0.0.1:8750",
		"mcp-memory serve --http :8750 --tls-cert cert.pem --tls-key key.pem")
}

func (c *serveCommand) Run(e *env) error {
	// A client that stops reading must not end the calls that it has sent.
	signal.Ignore(syscall.SIGPIPE)
	ctx, stop := untilStopped(e.ctx)
	var tidying sync.WaitGroup
	defer tidying.Wait()
	defer stop()
	if host.ListsOurServer(c.YieldTo) {
		return mcpserver.ServeNothing(ctx, version, os.Stdin, os.Stdout)
	}
	tidying.Go(func() { tidyDaily(ctx, e) })

	// A host without hooks shows the start of a session only so.
	e.memory.Sync.Soon()
	if c.HTTP == "" {
		// Hosts run a server for each session, so once it has started, its size matters more
		// than its rare collections.
		time.AfterFunc(100*time.Millisecond, func() { debug.SetGCPercent(20) })
		return mcpserver.ServeStdio(ctx, e.memory, version, os.Stdin, os.Stdout)
	}
	return httpserver.Serve(ctx, e.memory, version, c.Options, slog.New(slog.NewTextHandler(os.Stderr, nil)))
}

// tidyDaily runs beside the server, whose start must not depend on the number of vaults.
func tidyDaily(ctx context.Context, e *env) {
	for {
		err := rescue.Run("tidying up", func() error { return e.memory.Purger.Tidy(ctx) })
		if err != nil && ctx.Err() == nil {
			slog.Warn("cannot tidy up", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(24 * time.Hour):
		}
	}
}

// untilStopped ends at the first signal to stop. A second one ends the process.
func untilStopped(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

type uiCommand struct {
	Port uint16 `placeholder:"N" help:"The port on 127.0.0.1. Default: a free one."`
	// A host's plugin gives this, so that the page ends with the host, however that ends.
	WhileStdin bool `hidden:""`
}

func (c *uiCommand) Run(e *env) error {
	ctx, stop := untilStopped(e.ctx)
	defer stop()
	if c.WhileStdin {
		go func() {
			_, _ = io.Copy(io.Discard, os.Stdin)
			stop()
		}()
	}
	reopen := func() (*app.App, error) {
		fresh := *e
		err := fresh.open()
		if err == nil {
			e.close()
			e.memory = fresh.memory
		}
		return fresh.memory, err
	}
	return web.Serve(ctx, e.memory, reopen, e.caller, c.Port, func(url string) error {
		return say("Open this address, and keep it to yourself. Ctrl+C stops the page.", url)
	})
}
