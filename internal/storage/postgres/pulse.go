package postgres

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"golang.org/x/sync/singleflight"
)

const (
	// suspicion is how long a call may take before the database is checked for life.
	suspicion = 500 * time.Millisecond
	// mourning is how long calls then fail at once, so that a queue does not wait in turn.
	mourning = time.Second
)

var errSilent = errors.New("it does not answer")

// A pulse tells a database that is frozen or cut off from one that makes a call wait
// for a lock, which the call's own connection cannot. It tries a new connection.
type pulse struct {
	config *pgconn.Config
	checks singleflight.Group
	// silentAt is when a check last got no answer.
	silentAt atomic.Pointer[time.Time]
}

// watch returns a context that ends with errSilent once the database is found silent.
func (p *pulse) watch(ctx context.Context) (_ context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	if at := p.silentAt.Load(); at != nil && time.Since(*at) < mourning {
		cancel(errSilent)
	}
	timer := time.AfterFunc(suspicion, func() {
		for ctx.Err() == nil {
			if _, err, _ := p.checks.Do("", p.check); err != nil {
				cancel(err)
			}
			time.Sleep(suspicion)
		}
	})
	return ctx, func() {
		timer.Stop()
		cancel(nil)
	}
}

// check takes a refusal for a sign of life.
func (p *pulse) check() (any, error) {
	ctx, cancel := context.WithTimeout(context.Background(), max(p.config.ConnectTimeout, connectWait)-suspicion)
	defer cancel()
	conn, err := pgconn.ConnectConfig(ctx, p.config)
	switch {
	case err == nil:
		_ = conn.Close(ctx) // It has answered.
	case ctx.Err() != nil:
		p.silentAt.Store(new(time.Now()))
		return nil, errSilent
	}
	return nil, nil
}
