package hook

import (
	"context"
	"errors"
	"os"
	"time"

	"mcp-memory/internal/agent"
	"mcp-memory/internal/app"
	"mcp-memory/internal/storage"
)

const (
	// toolWait is the longest that a tool's hook waits for a database.
	toolWait = time.Second
	// rest is how long tools' hooks then leave it alone.
	rest = time.Minute
)

// unlessAway runs fn, unless the database has lately kept a tool's hook waiting. A hook runs
// around most tool calls, and each is a process of its own, so a file's time carries that.
func unlessAway(
	ctx context.Context, memory *app.App, fn func(context.Context) (agent.Reply, error),
) (agent.Reply, error) {
	settings := memory.Settings()
	if settings.Store == "" {
		return fn(ctx)
	}
	const marker = "database-away"
	cache := storage.NewScratch(settings.CacheDir())
	if info, err := os.Stat(cache.Locate(marker)); err == nil && memory.Now().Sub(info.ModTime()).Abs() < rest {
		return agent.Reply{}, nil
	}
	ctx, cancel := context.WithTimeout(ctx, toolWait)
	defer cancel()
	said, err := fn(ctx)
	if err != nil && ctx.Err() != nil {
		err = errors.Join(err, cache.Write(marker, nil))
	}
	return said, err
}
