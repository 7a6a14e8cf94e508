package scope

import (
	"context"
	"fmt"
	"path/filepath"

	"mcp-memory/internal/advice"
	"mcp-memory/internal/config"
	"mcp-memory/internal/git"
	"mcp-memory/internal/storage"
	"mcp-memory/vault"
)

// LinksFile is the name of the document that holds the links.
const LinksFile = "links.json"

// links has what is known about this machine's projects. A folder in a linked worktree is listed as its
// counterpart in the main one.
type links struct {
	// Tasks leads from folders to tasks.
	Tasks map[string]string `json:"links"`
	// Reads leads from a task to those that it reads.
	Reads map[string][]string `json:"reads,omitempty"`
	// Modes has those that the user has set, by a project's root. TaskModes has them by its task, for the callers
	// that name the task from elsewhere.
	Modes     map[string]config.Mode `json:"modes,omitempty"`
	TaskModes map[string]config.Mode `json:"taskModes,omitempty"`
	// Arrived has the tasks of the repositories whose entries came from another machine first. A clone of one has it.
	Arrived []string `json:"arrived,omitempty"`
	// Branches has, for a project's root, the branches on which this machine has written an entry.
	Branches map[string][]string `json:"branches,omitempty"`
}

func (r *Resolver) links() storage.State[links] { return storage.State[links]{Store: r.Local} }

// A span is a folder together with the top of its project, as the links name the two.
type span struct{ folder, root string }

// spansOf returns the names that a worktree's folder may have in the links. The first is the one that is
// written now, and earlier releases may have written the others. The former worktree may be zero.
func spansOf(w, former git.Worktree) []span {
	return []span{{w.InRoot, w.Root}, {w.Folder, w.Top}, {former.InRoot, former.Root}}
}

// nearest returns the innermost linked folder of a span, or "".
func (l links) nearest(s span) string {
	for folder := s.folder; ; folder = filepath.Dir(folder) {
		if l.Tasks[folder] != "" {
			return folder
		}
		if len(folder) <= len(s.root) {
			return ""
		}
	}
}

// linked returns the task that a worktree's folder is linked to, if any.
func (l links) linked(w, former git.Worktree) (Task, error) {
	for _, s := range spansOf(w, former) {
		if folder := l.nearest(s); folder != "" {
			return named(l.Tasks[folder], folder+" is linked to it")
		}
	}
	return Task{}, nil
}

// Link ties a worktree's project, or only its subfolder, to a task. An empty task removes the link.
// It returns the folder that is affected.
func (r *Resolver) Link(ctx context.Context, w git.Worktree, subfolder bool, task string) (string, error) {
	former, _ := w.Former()
	var names []string
	for _, s := range spansOf(w, former) {
		if subfolder {
			s.root = s.folder
		}
		names = append(names, s.root)
	}
	folder := names[0]
	return folder, r.links().Change(ctx, LinksFile, func(all *links) error {
		wasLinked := false
		for _, name := range names {
			wasLinked = wasLinked || all.Tasks[name] != ""
			delete(all.Tasks, name)
		}
		switch inner := all.nearest(span{w.InRoot, w.Root}); {
		case task != "":
			all.Tasks = with(all.Tasks, folder, task)
		case !wasLinked && !subfolder && inner != "":
			return advice.Errorf("%s is not linked to a task, but its subfolder %s is", folder, inner).
				Fix("run this there, with --subfolder")
		case !wasLinked:
			return fmt.Errorf("%s is not linked to a task", folder)
		}
		return nil
	})
}

// linkIfKeptApart links a repository whose git folder is kept apart to the vault that its main worktree
// has from the DSH plugin. Git keeps no way back to that worktree, so the others could not find the vault.
func (r *Resolver) linkIfKeptApart(ctx context.Context, w git.Worktree, task string) {
	if !isKeptApart(w) || task != vault.FolderID(w.Top) || r.Settings.Scope == "cwd" {
		return
	}
	if all, err := r.links().Get(ctx, LinksFile); err == nil && all.Tasks[w.Root] == "" &&
		r.isEmpty(ctx, vault.FolderID(w.Root)) {
		_, _ = r.Link(ctx, w, false, task) // The next write tries again.
	}
}

// with sets a key in a map that may be nil.
func with[V any](m map[string]V, key string, value V) map[string]V {
	if m == nil {
		m = map[string]V{}
	}
	m[key] = value
	return m
}
