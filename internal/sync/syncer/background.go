package syncer

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"mcp-memory/internal/base/detach"
	"mcp-memory/internal/storage"
)

const (
	// startWait is the longest that a session's start waits for a sync.
	startWait = 2 * time.Second
	// pause gathers a burst of writes into one sync.
	pause = 500 * time.Millisecond
)

// Soon starts a sync, and returns at once.
func (s *Syncer) Soon() { s.request(pause) }

// Now starts a sync, and waits a moment for it to end.
func (s *Syncer) Now(ctx context.Context) { s.await(ctx, s.request(0)) }

// request starts a process that leads to [Syncer.RunAfter], since a hook or a command ends before the sync does. It
// passes on the settings that say where memory is, which a host's server may have as flags.
func (s *Syncer) request(pause time.Duration) (ended <-chan struct{}) {
	if !s.InBackground || !s.IsOn() {
		return nil
	}
	s.noteAgent()
	// A process that is waiting has yet to look at the stores, and so will do for this request too.
	if s.isHeld(waitingLock) {
		return nil
	}
	given := s.memory.Settings()
	return start([]string{
		"sync", "--after=" + pause.String(), "--home=" + given.Home, "--storage-root=" + given.StorageRoot,
		"--dir=" + given.Dir, fmt.Sprint("--max-entries=", given.MaxEntries),
	})
}

// await waits a moment for a process to end, if there is one, and then for any other sync.
func (s *Syncer) await(ctx context.Context, ended <-chan struct{}) {
	ctx, cancel := context.WithTimeout(ctx, startWait)
	defer cancel()
	for ctx.Err() == nil && (ended != nil || s.isHeld(waitingLock) || s.isHeld(runningLock)) {
		select {
		case <-ended:
			ended = nil
		case <-time.After(lockPoll):
		}
	}
}

const agentVariable = "SSH_AUTH_SOCK"

// noteAgent keeps the address of the user's SSH agent. Some hosts give that to our hook and not to our server, whose
// writes must be pushed all the same.
func (s *Syncer) noteAgent() {
	if socket := os.Getenv(agentVariable); socket != "" && !slices.Contains(s.agent(), agentVariable+"="+socket) {
		_ = storage.WriteFile(filepath.Join(s.dir, agentFile), []byte(socket)) // Sync then says why it fails.
	}
}

// agent returns the variable that leads to the SSH agent which was last noted, if any.
func (s *Syncer) agent() []string {
	socket, err := os.ReadFile(filepath.Join(s.dir, agentFile))
	if err != nil {
		return nil
	}
	return []string{agentVariable + "=" + string(socket)}
}

// start returns a channel that is closed when the process has ended. A sync that cannot start shows in doctor as one
// that is overdue.
func start(arguments []string) <-chan struct{} {
	ended := make(chan struct{})
	program, _ := os.Executable() // Without it, the start fails.
	cmd := exec.Command(program, arguments...)
	cmd.Dir = os.TempDir() // On Windows, a process keeps its folder from being deleted.
	detach.FromTerminal(cmd)
	_ = cmd.Start()
	go func() {
		_ = cmd.Wait()
		close(ended)
	}()
	return ended
}

// RunAfter syncs after a pause, unless another process is about to.
func (s *Syncer) RunAfter(ctx context.Context, pause time.Duration) error {
	unlock, err := s.lock(ctx, waitingLock, 5*lockPoll)
	if err != nil {
		return nil // The process that is waiting will do it.
	}
	defer unlock()
	if time.Sleep(pause); !s.IsOn() {
		return nil // The home may be gone, and must not be made again for a lock.
	}
	return s.alone(ctx, func(ctx context.Context) error {
		if unlock(); !s.IsOn() {
			return nil
		}
		_, err := s.runAlone(ctx, nil)
		return err
	})
}
