// Package syncer keeps one person's memory the same on their machines. It reads the vaults and notes through the
// service, leaves every decision to package merge, and moves files with package exchange.
package syncer

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"mcp-memory/internal/advice"
	"mcp-memory/internal/exchange"
	"mcp-memory/internal/service"
	"mcp-memory/internal/storage"
)

// A Syncer works on one home folder. Any number of processes may have one.
type Syncer struct {
	memory *service.Service
	dir    string
}

// New returns the one for a service's memory.
func New(memory *service.Service) *Syncer { return &Syncer{memory, memory.Settings().StateDir("sync")} }

// The documents in the syncer's folder, beside one replica for each collection.
const (
	placeFile  = "place.json"
	stateFile  = "state.json"
	homeFile   = "at-home.json"
	markerFile = "machine"
)

// A chosenPlace exists while sync is on.
type chosenPlace struct {
	Address string `json:"address"`
	IsGit   bool   `json:"git"`
}

// state is what a machine keeps from one sync to the next.
type state struct {
	// Machine is this one's name. Marker tells whether the folder has been copied since it got that.
	Machine string `json:"machine"`
	Marker  string `json:"marker"`
	// Tasks leads from the name of a vault to its collection. That is "" for one which no longer travels.
	Tasks map[string]string `json:"tasks"`
	// Settled has, for each group of files, how they and their collection's store looked when the two last agreed.
	Settled map[string]string `json:"settled"`

	SyncedAt time.Time `json:"syncedAt,omitzero"`
	// Failure says why the last sync failed, and Problems what it had to leave out.
	Failure  string   `json:"failure,omitempty"`
	Problems []string `json:"problems,omitempty"`
}

// documents returns those of one kind in the syncer's folder.
func documents[T any](s *Syncer, ifDamaged *T) storage.State[T] {
	return storage.State[T]{Store: &storage.Files{Dir: s.dir, OneLock: true}, IfDamaged: ifDamaged}
}

func save[T any](ctx context.Context, s *Syncer, name string, value T) error {
	return documents(s, new(T)).Change(ctx, name, func(stored *T) error {
		*stored = value
		return nil
	})
}

// IsOn reports whether the user has chosen a place.
func (s *Syncer) IsOn() bool {
	_, err := os.Stat(filepath.Join(s.dir, placeFile))
	return err == nil && s.memory.Settings().Store == ""
}

var errOff = advice.New("sync is not set up", "run `mcp-memory sync --to PLACE`, with a git remote or a synced folder")

func (s *Syncer) chosen(ctx context.Context) (chosenPlace, error) {
	if s.memory.Settings().Store != "" {
		return chosenPlace{}, errors.New("sync is not for PostgreSQL: give each machine the same store instead")
	}
	chosen, err := documents[chosenPlace](s, nil).Get(ctx, placeFile)
	if err == nil && chosen.Address == "" {
		err = errOff
	}
	return chosen, err
}

func (s *Syncer) place(chosen chosenPlace) exchange.Place {
	if chosen.IsGit {
		return exchange.OnRemote(chosen.Address, s.workingCopy())
	}
	return exchange.InFolder(chosen.Address)
}

func (s *Syncer) workingCopy() string { return filepath.Join(s.dir, "git") }

// lockWait is longer than any one sync should take.
const lockWait = 10 * time.Minute

// alone runs fn while no other process syncs.
func (s *Syncer) alone(ctx context.Context, fn func() error) error {
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	lock := flock.New(filepath.Join(s.dir, "running.lock"))
	if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		return fmt.Errorf("cannot wait for another sync to end: %w", err)
	}
	defer lock.Close()
	return fn()
}

// Choose makes a place the one to sync with, if it can be reached. It reports whether that has other things too.
func (s *Syncer) Choose(ctx context.Context, typed string) (hasOthers bool, err error) {
	if _, err := s.chosen(ctx); s.memory.Settings().Store != "" {
		return false, err
	}
	address, err := exchange.Address(typed)
	if err != nil {
		return false, err
	}
	chosen := chosenPlace{address, exchange.IsGit(address)}
	err = s.alone(ctx, func() (err error) {
		if hasOthers, err = s.place(chosen).Check(ctx); err != nil {
			return err
		}
		return save(ctx, s, placeFile, chosen)
	})
	return hasOthers, err
}

// Remove ends sync on this machine. It keeps the replicas, so that a later start knows what has changed meanwhile.
func (s *Syncer) Remove(ctx context.Context) error {
	if !s.IsOn() {
		return errOff
	}
	return s.alone(ctx, func() error {
		return errors.Join(os.Remove(filepath.Join(s.dir, placeFile)), os.RemoveAll(s.workingCopy()))
	})
}

// loadState gives the machine a new name if it has none, or if its folder is a copy. Two machines that wrote under
// one name could take each other's writes for their own earlier ones.
func (s *Syncer) loadState(ctx context.Context) (state, error) {
	st, err := documents[state](s, nil).Get(ctx, stateFile)
	if err == nil && (st.Machine == "" || st.Marker != s.marker()) {
		err = s.rename(ctx, &st)
	}
	return st, err
}

// marker differs in any copy of the folder. On Windows a copied file keeps its stamp, so the host's name stands in.
func (s *Syncer) marker() string {
	marker := s.dir + " " + storage.StampOf(filepath.Join(s.dir, markerFile))
	if runtime.GOOS == "windows" {
		marker += hostName()
	}
	return marker
}

func hostName() string {
	name, _ := os.Hostname() // Without one, the random part still tells machines apart.
	name, _, _ = strings.Cut(name, ".")
	return exchange.Plain(name)
}

func (s *Syncer) rename(ctx context.Context, st *state) error {
	st.Machine = strings.TrimPrefix(hostName()+"-"+strings.ToLower(rand.Text()[:5]), "-")
	// A file that has just been written has no stamp yet.
	path, past := filepath.Join(s.dir, markerFile), time.Now().Add(-time.Hour)
	if err := errors.Join(storage.WriteFile(path, []byte(st.Machine+"\n")), os.Chtimes(path, past, past)); err != nil {
		return err
	}
	st.Marker, st.Settled = s.marker(), nil
	return save(ctx, s, stateFile, *st)
}
