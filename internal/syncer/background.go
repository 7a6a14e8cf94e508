package syncer

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"mcp-memory/internal/detach"
	"mcp-memory/internal/service"
)

const (
	// startWait is the longest that a session's start waits for a sync.
	startWait = 2 * time.Second
	// pause gathers a burst of writes into one sync.
	pause = 500 * time.Millisecond
)

// Background returns the way in which a service starts a sync: as a process of its own, since a hook or a command
// ends before the sync does. That process is this program with some arguments, which lead to [Syncer.Run] or, with
// one more, to [Syncer.RunSoon].
func (s *Syncer) Background(arguments []string, soon string) service.Background {
	return service.Background{
		IsOn: s.IsOn,
		Soon: func() {
			// A process that is waiting has yet to look at the stores, and so will see this write too.
			if queue, isFirst := s.queueUp(); isFirst {
				queue.Close()
				start(append([]string{soon}, arguments...))
			}
		},
		Now: func(ctx context.Context) {
			select {
			case <-start(arguments):
			case <-time.After(startWait):
			case <-ctx.Done():
			}
		},
	}
}

// start returns a channel that is closed when the process has ended. A sync that cannot start shows in doctor as one
// that is overdue.
func start(flags []string) <-chan struct{} {
	ended := make(chan struct{})
	program, _ := os.Executable() // Without it, the start fails.
	cmd := exec.Command(program, append([]string{"sync"}, flags...)...)
	cmd.Dir = os.TempDir() // On Windows, a process keeps its folder from being deleted.
	detach.FromTerminal(cmd)
	_ = cmd.Start()
	go func() {
		_ = cmd.Wait()
		close(ended)
	}()
	return ended
}

func (s *Syncer) queueUp() (queue *flock.Flock, isFirst bool) {
	queue = flock.New(filepath.Join(s.dir, "waiting.lock"))
	isFirst, _ = queue.TryLock() // A folder that cannot be written could not keep a sync's state either.
	return queue, isFirst
}

// RunSoon syncs after a pause, unless another process is about to.
func (s *Syncer) RunSoon(ctx context.Context) error {
	queue, isFirst := s.queueUp()
	if !isFirst {
		// The lock may be that of a writer who is only looking. That one starts a process of its own.
		return nil
	}
	defer queue.Close()
	time.Sleep(pause)
	if !s.IsOn() {
		return nil
	}
	return s.alone(ctx, func() error {
		queue.Close()
		_, err := s.runAlone(ctx)
		return err
	})
}
