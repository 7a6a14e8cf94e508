package storage

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

const lockSuffix = ".lock"

// Turns queues the goroutines that want the same name, first come first served.
// The zero value is ready to use.
type Turns struct {
	mu     sync.Mutex
	queues map[string]*queue
}

type queue struct {
	held    chan struct{}
	members int
}

// Take waits for name until ctx ends. The caller must call done.
func (t *Turns) Take(ctx context.Context, name string) (done func(), err error) {
	t.mu.Lock()
	if t.queues == nil {
		t.queues = map[string]*queue{}
	}
	q := t.queues[name]
	if q == nil {
		q = &queue{held: make(chan struct{}, 1)}
		t.queues[name] = q
	}
	q.members++
	t.mu.Unlock()

	leave := func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		q.members--
		if q.members == 0 {
			delete(t.queues, name)
		}
	}
	select {
	case q.held <- struct{}{}:
		return func() { <-q.held; leave() }, nil
	case <-ctx.Done():
		leave()
		return nil, ErrBusy
	}
}

// lock excludes other writers of a document, and returns its path. The system
// frees the lock of a process that dies.
func (f *Files) lock(ctx context.Context, name string) (path string, unlock func(), err error) {
	if path, err = f.path(name); err != nil {
		return "", nil, err
	}
	// Two links to one file must lead to one lock.
	target, err := followLinks(path)
	if err != nil {
		return "", nil, fmt.Errorf("cannot lock %s: %w", path, err)
	}
	lockPath := target + lockSuffix
	if f.OneLock {
		lockPath = filepath.Join(f.Dir, lockSuffix)
	}
	ctx, cancel := context.WithTimeout(ctx, LockWait)
	defer cancel()

	// Goroutines queue here, so that only one of them polls the file lock.
	done, err := f.turns.Take(ctx, lockPath)
	if err != nil {
		return "", nil, fmt.Errorf("cannot lock %s: %w", path, err)
	}
	lock := flock.New(lockPath, flock.SetPermissions(fileMode))
	if err = makeDir(filepath.Dir(lockPath)); err == nil {
		precreate(lockPath)
		_, err = lock.TryLockContext(ctx, time.Millisecond)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = ErrBusy
	}
	if err != nil {
		done()
		return "", nil, fmt.Errorf("cannot lock %s: %w", path, err)
	}
	return path, func() { _ = lock.Unlock(); done() }, nil
}
