package postgres

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"mcp-memory/internal/base/rescue"

	"github.com/jackc/pgx/v5/pgconn"
	"golang.org/x/sync/singleflight"
)

const (
	// checkAfter is how long a call may take before we check whether the database answers at all.
	checkAfter = 500 * time.Millisecond
	// failFast is how long calls fail at once after a check got no answer, as with a circuit breaker.
	// Without it, each call in a queue would wait for a check of its own.
	failFast = time.Second
)

var errSilent = errors.New("it does not answer")

// A pulse finds out why a call is slow: whether it waits for a lock, or the database is frozen or cut
// off. The call's own connection is silent in both cases, so a pulse tries a new one.
type pulse struct {
	config *pgconn.Config
	checks singleflight.Group
	// silentAt is when a check last got no answer.
	silentAt atomic.Pointer[time.Time]
}

// watch returns a context that ends with errSilent once the database is found silent.
func (p *pulse) watch(ctx context.Context) (_ context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	if at := p.silentAt.Load(); at != nil && time.Since(*at) < failFast {
		cancel(errSilent)
	}
	//nolint:unparam // A shared call must have a result.
	check := func() (any, error) { return struct{}{}, rescue.Run("checking the database", p.check) }
	timer := time.AfterFunc(checkAfter, func() {
		for ctx.Err() == nil {
			if _, err, _ := p.checks.Do("", check); err != nil {
				cancel(err)
			}
			time.Sleep(checkAfter)
		}
	})
	return ctx, func() {
		timer.Stop()
		cancel(nil)
	}
}

// check fails if the database does not answer. An error from the server counts as an answer, since it
// proves that the server is up.
func (p *pulse) check() error {
	ctx, cancel := context.WithTimeout(context.Background(), max(p.config.ConnectTimeout, connectWait)-checkAfter)
	defer cancel()
	conn, err := pgconn.ConnectConfig(ctx, p.config)
	switch {
	case err == nil:
		_ = conn.Close(ctx) // It has answered.
	case ctx.Err() != nil:
		p.silentAt.Store(new(time.Now()))
		return errSilent
	}
	return nil
}
