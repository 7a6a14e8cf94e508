package syncer

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"mcp-memory/internal/base/advice"
)

// Each of these files is locked by at most one process.
const (
	// runningLock is held while a process uses the state and the place.
	runningLock = "running.lock"
	// waitingLock is held by the one process in the background that will sync next.
	waitingLock = "waiting.lock"
	// urgentLock is held by a command that a person waits for. A sync that is running then gives way.
	urgentLock = "urgent.lock"
)

const (
	// lockWait is longer than any one sync should take.
	lockWait = 10 * time.Minute
	lockPoll = 10 * time.Millisecond
)

var errGaveWay = advice.New("another command has ended this sync", "run it again")

// lock waits for a lock for some time.
func (s *Syncer) lock(ctx context.Context, name string, wait time.Duration) (unlock func(), _ error) {
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	lock := flock.New(filepath.Join(s.dir, name))
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return nil, fmt.Errorf("cannot wait for another sync to end: %w", err)
	}
	return func() { lock.Close() }, nil
}

// isHeld looks with a shared lock, so that two who look do not take each other for the holder.
func (s *Syncer) isHeld(name string) bool {
	lock := flock.New(filepath.Join(s.dir, name))
	defer lock.Close()
	isFree, err := lock.TryRLock()
	return !isFree && err == nil
}

// alone runs fn while no other process syncs. The context that fn gets ends when an urgent command is waiting.
func (s *Syncer) alone(ctx context.Context, fn func(context.Context) error) error {
	unlock, err := s.lock(ctx, runningLock, lockWait)
	if err != nil {
		return err
	}
	defer unlock()

	ctx, cancel := context.WithCancelCause(ctx)
	var watching sync.WaitGroup
	defer watching.Wait()
	defer cancel(nil)
	watching.Go(func() {
		for !s.isHeld(urgentLock) {
			select {
			case <-ctx.Done():
				return
			case <-time.After(10 * lockPoll):
			}
		}
		cancel(errGaveWay)
	})
	if err = fn(ctx); err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// urgently runs fn while no other process syncs, and ends a sync that is running.
func (s *Syncer) urgently(ctx context.Context, fn func() error) error {
	unlockUrgent, err := s.lock(ctx, urgentLock, lockWait)
	if err != nil {
		return err
	}
	unlock, err := s.lock(ctx, runningLock, lockWait)
	if unlockUrgent(); err != nil {
		return err
	}
	defer unlock()
	return fn()
}
