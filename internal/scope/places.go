package scope

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"mcp-memory/internal/storage"
)

// PlacesFile is the name of the document that says where each task was last used.
const PlacesFile = "places.json"

// A Place is where a task's project is. It serves only hints.
type Place struct {
	Folder string `json:"folder"`
	Remote string `json:"remote,omitempty"`
	// Machine tells apart those that share a database.
	Machine string `json:"machine"`
}

// Places keeps the Place of each task. It is safe for concurrent use.
type Places struct {
	stored storage.State[places]
	// noted has the tasks and folders that this process has dealt with.
	noted sync.Map
}

type places struct {
	Tasks map[string]Place `json:"tasks"`
}

// NewPlaces returns the places that are kept in a store.
func NewPlaces(docs storage.Store) *Places {
	return &Places{stored: storage.State[places]{Store: docs}}
}

// machine keeps apart those that share a database.
func machine() string {
	name, _ := os.Hostname() // Without a name, all machines are one.
	return name
}

func (w Worktree) place() Place { return Place{w.Root, w.Remote(), machine()} }

// IsHere reports whether the place is on this machine.
func (p Place) IsHere() bool { return p.Folder != "" && p.Machine == machine() }

// Label is the folder as people write it, with "~" for their home.
func (p Place) Label() string {
	home, _ := os.UserHomeDir() // Without one, nothing is shortened.
	if inHome, err := filepath.Rel(home, p.Folder); err == nil && p.IsHere() && filepath.IsLocal(inHome) {
		return filepath.Join("~", inHome)
	}
	return p.Folder
}

// All is empty if the document cannot be read.
func (p *Places) All(ctx context.Context) map[string]Place {
	all, _ := p.stored.Get(ctx, PlacesFile)
	return all.Tasks
}

// Note records a task's place if the worktree belongs to it, and never fails. It looks once in
// each process.
func (r *Resolver) Note(ctx context.Context, w Worktree, task string) {
	p := r.Places
	if _, noted := p.noted.LoadOrStore([2]string{task, w.Root}, true); noted {
		return
	}
	if place := w.place(); p.All(ctx)[task] != place && r.Belongs(ctx, w, task) {
		_ = p.stored.Change(ctx, PlacesFile, func(all *places) error {
			if all.Tasks == nil {
				all.Tasks = map[string]Place{}
			}
			all.Tasks[task] = place
			return nil
		})
	}
}

// A Former is a task that may be a project's own, from another place.
type Former struct {
	Task string
	// Why completes "it was written from".
	Why string
}

// Formers returns the tasks of a worktree's remote, and of folders of its name that are gone.
func (p *Places) Formers(ctx context.Context, w Worktree) (found []Former) {
	all := p.All(ctx)
	here := w.place()
	for _, task := range slices.Sorted(maps.Keys(all)) {
		there := all[task]
		sameName := strings.EqualFold(filepath.Base(there.Folder), filepath.Base(here.Folder))
		switch {
		case there.Folder == here.Folder && there.Machine == here.Machine:
		case there.Remote != "" && there.Remote == here.Remote:
			found = append(found, Former{task, "another clone of this repository"})
		case there.Machine == here.Machine && sameName:
			if _, err := os.Stat(there.Folder); errors.Is(err, fs.ErrNotExist) {
				found = append(found, Former{task, "a folder of the same name that is gone"})
			}
		}
	}
	return found
}
