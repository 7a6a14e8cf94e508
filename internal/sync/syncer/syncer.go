// Package syncer keeps one person's memory the same on their machines. It reads the vaults and notes through the
// service, leaves every decision to package merge, and moves files with package exchange.
package syncer

import (
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/service"
	"mcp-memory/internal/storage"
	"mcp-memory/internal/sync/exchange"
	"mcp-memory/internal/upkeep/purge"
)

// A Syncer works on one home folder. Any number of processes may have one.
type Syncer struct {
	memory *service.Service
	// stores are only read, but for the records of the projects.
	stores service.Stores
	purger purge.Purger
	dir    string
	// InBackground lets it start processes of this program. Without that, it syncs only when it is told to.
	InBackground bool
}

// New returns a Syncer for a service's memory.
func New(memory *service.Service, stores service.Stores, purger purge.Purger) *Syncer {
	return &Syncer{memory: memory, stores: stores, purger: purger, dir: memory.Settings().StateDir("sync")}
}

// The documents in the syncer's folder, beside one replica for each collection.
const (
	placeFile  = "place.json"
	stateFile  = "state.json"
	markerFile = "machine"
	agentFile  = "ssh-agent"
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
	// Vaults is by their names. Tasks is what the first format had in its place.
	Vaults map[string]*pairing `json:"vaults"`
	Tasks  map[string]string   `json:"tasks,omitzero"`
	// Rewrite means that a purge has yet to reach this machine's files in the place.
	Rewrite bool `json:"rewrite,omitzero"`

	SyncedAt time.Time `json:"syncedAt,omitzero"`
	// Failure says why the last sync failed, and Problems what it had to leave out.
	Failure  string   `json:"failure,omitempty"`
	Problems []string `json:"problems,omitempty"`
}

// stateVersion is the format of the state and the replicas. A release that knows only the first leaves them alone.
const stateVersion = 2

// files has all of them, and lists only the replicas.
func (s *Syncer) files() *storage.Files {
	return &storage.Files{Dir: s.dir, Owns: isReplica, OneLock: true}
}

func (s *Syncer) places() storage.State[chosenPlace] {
	return storage.State[chosenPlace]{Store: s.files()}
}

func (s *Syncer) states() storage.State[state] {
	return storage.State[state]{Store: s.files(), Version: stateVersion}
}

func (s *Syncer) replicas() storage.State[replicaFile] {
	return storage.State[replicaFile]{Store: s.files(), Version: stateVersion, IfDamaged: &replicaFile{}}
}

func isReplica(name string) bool {
	return strings.HasPrefix(name, "replica-") && strings.HasSuffix(name, ".json")
}

func (s *Syncer) readState(ctx context.Context) (state, error) {
	st, err := s.states().Get(ctx, stateFile)
	if st.Vaults == nil {
		st.Vaults = map[string]*pairing{}
	}
	maps.DeleteFunc(st.Vaults, func(_ string, p *pairing) bool { return p == nil })
	return st, err
}

// IsOn reports whether the user has chosen a place.
func (s *Syncer) IsOn() bool {
	return fspath.Exists(filepath.Join(s.dir, placeFile)) && s.memory.Settings().Store == ""
}

var errOff = advice.New("sync is not set up", "run `mcp-memory sync --to PLACE`, with a git remote or a synced folder")

func (s *Syncer) chosen(ctx context.Context) (chosenPlace, error) {
	if s.memory.Settings().Store != "" {
		return chosenPlace{}, errors.New("sync is not for PostgreSQL: give each machine the same store instead")
	}
	chosen, err := s.places().Get(ctx, placeFile)
	if err == nil && chosen.Address == "" {
		err = errOff
	}
	return chosen, err
}

func (s *Syncer) place(chosen chosenPlace) exchange.Place {
	if chosen.IsGit {
		return exchange.OnRemote(chosen.Address, s.gitCopy(), s.agent()...)
	}
	return exchange.InFolder(chosen.Address)
}

func (s *Syncer) gitCopy() string { return s.memory.Settings().CacheDir("sync.git") }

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
	// From now on, records that are missing have been lost.
	if _, err := s.stores.Projects.Survey(ctx); err != nil {
		return false, err
	}
	err = s.urgently(ctx, func() (err error) {
		if hasOthers, err = s.place(chosen).Check(ctx); err != nil {
			return err
		}
		return s.places().Set(ctx, placeFile, chosen)
	})
	return hasOthers, err
}

// Remove ends sync on this machine. It keeps the replicas, so that a later start knows what has changed meanwhile.
func (s *Syncer) Remove(ctx context.Context) error {
	if !s.IsOn() {
		return errOff
	}
	return s.urgently(ctx, func() error {
		return errors.Join(os.Remove(filepath.Join(s.dir, placeFile)), os.RemoveAll(s.gitCopy()))
	})
}

// loadState gives the machine a new name if it has none, or if its folder is a copy. Two machines that wrote under
// one name could take each other's writes for their own earlier ones.
func (s *Syncer) loadState(ctx context.Context) (state, error) {
	st, err := s.readState(ctx)
	if err == nil {
		err = s.upgrade(ctx, &st)
	}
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
	st.Marker = s.marker()
	return s.states().Set(ctx, stateFile, *st)
}
