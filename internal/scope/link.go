package scope

import (
	"context"
	"fmt"
	"path/filepath"

	"mcp-memory/internal/storage"
)

// LinksFile is the name of the document that holds the links.
const LinksFile = "links.json"

// links leads from folders to tasks. A folder in a linked worktree is listed as its
// counterpart in the main one.
type links struct {
	Tasks map[string]string `json:"links"`
}

func (r *Resolver) linked(ctx context.Context, p place) (Task, error) {
	all, err := storage.State[links]{Store: r.Links}.Get(ctx, LinksFile)
	for folder := p.inRoot; ; folder = filepath.Dir(folder) {
		if id := all.Tasks[folder]; id != "" {
			return named(id, folder+" is linked to it")
		}
		if len(folder) <= len(p.root) {
			return Task{}, err
		}
	}
}

// Link ties the project around a folder, or only that subfolder, to a task. An
// empty task removes the link. It returns the folder that is affected.
func (r *Resolver) Link(ctx context.Context, folder string, subfolder bool, task string) (string, error) {
	p := locate(folder)
	folder = p.root
	if subfolder {
		folder = p.inRoot
	}
	return folder, storage.State[links]{Store: r.Links}.Change(ctx, LinksFile, func(all *links) error {
		switch {
		case task == "" && all.Tasks[folder] == "":
			return fmt.Errorf("%s is not linked to a task", folder)
		case task == "":
			delete(all.Tasks, folder)
		case all.Tasks == nil:
			all.Tasks = map[string]string{folder: task}
		default:
			all.Tasks[folder] = task
		}
		return nil
	})
}
