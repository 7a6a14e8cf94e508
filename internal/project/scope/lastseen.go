package scope

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"mcp-memory/internal/project"
	"mcp-memory/internal/storage"
)

// LastSeen is where a task's project is. It serves only hints.
type LastSeen struct {
	Folder string `json:"folder"`
	Remote string `json:"remote,omitempty"`
	// Machine tells apart those that share a database.
	Machine string `json:"machine"`
}

// placesFile is the document in which machines that share a database tell each other of their projects.
const placesFile = "places.json"

type places struct {
	Tasks map[string]LastSeen `json:"tasks"`
}

func (r *Resolver) places() storage.State[places] {
	return storage.State[places]{Store: r.Places, IfDamaged: &places{}}
}

// published returns what all machines have said. It is empty if that cannot be read.
func (r *Resolver) published(ctx context.Context) map[string]LastSeen {
	if r.Places == nil {
		return nil
	}
	all, _ := r.places().Get(ctx, placesFile)
	return all.Tasks
}

// Publish tells the other machines that share a database where a task has been written from. It never fails, since
// the write has been made.
func (r *Resolver) Publish(ctx context.Context, here Scope) {
	seen := seenIn(&here.Project.Project)
	if r.Places == nil || !here.InOwnProject() || r.published(ctx)[here.Task.ID] == seen {
		return
	}
	_ = r.places().Change(ctx, placesFile, func(all *places) error {
		if all.Tasks == nil {
			all.Tasks = map[string]LastSeen{}
		}
		all.Tasks[here.Task.ID] = seen
		return nil
	})
}

func machine() string {
	name, _ := os.Hostname() // Without a name, all machines are one.
	return name
}

func seenIn(p *project.Project) LastSeen { return LastSeen{p.Folder, p.Remote, machine()} }

// IsHere reports whether the folder is on this machine.
func (s LastSeen) IsHere() bool { return s.Folder != "" && s.Machine == machine() }

// Label is the folder as people write it, with "~" for their home.
func (s LastSeen) Label() string {
	home, _ := os.UserHomeDir() // Without one, nothing is shortened.
	if inHome, err := filepath.Rel(home, s.Folder); err == nil && s.IsHere() && filepath.IsLocal(inHome) {
		return filepath.Join("~", inHome)
	}
	return s.Folder
}

// LastSeen returns a function that says where a task's project is, as far as a scope can tell.
func (r *Resolver) LastSeen(ctx context.Context, here Scope) func(task string) LastSeen {
	published := r.published(ctx)
	return func(task string) LastSeen {
		if task == here.FolderTask && here.Checkout != nil {
			return seenIn(&here.Project.Project)
		}
		if home := here.Project.Records.Home(task); home != nil {
			return seenIn(home)
		}
		return published[task]
	}
}

// Formers returns the tasks that may have been a scope's own.
func (r *Resolver) Formers(ctx context.Context, here Scope) []project.Former {
	found, published := here.Project.Formers(), r.published(ctx)
	for _, task := range slices.Sorted(maps.Keys(published)) {
		if remote := published[task].Remote; remote != "" && remote == here.Project.Remote &&
			here.Project.Records.Home(task) == nil {
			found = append(found, project.Former{Task: task, From: project.AnotherClone})
		}
	}
	return found
}
