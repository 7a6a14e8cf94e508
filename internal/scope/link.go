package scope

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"mcp-memory/internal/advice"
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
	if folder := cmp.Or(all.nearest(p), all.nearest(p.alone())); folder != "" {
		return named(all.Tasks[folder], folder+" is linked to it")
	}
	return Task{}, err
}

// nearest returns the innermost linked folder around a place in its project, or "".
func (l links) nearest(p place) string {
	for folder := p.inRoot; ; folder = filepath.Dir(folder) {
		if l.Tasks[folder] != "" {
			return folder
		}
		if len(folder) <= len(p.root) {
			return ""
		}
	}
}

// Link ties the project around a folder, or only that subfolder, to a task. An
// empty task removes the link. It returns the folder that is affected.
func (r *Resolver) Link(ctx context.Context, folder string, subfolder bool, task string) (string, error) {
	p := locate(folder)
	folder, alone := p.root, p.alone().root
	if subfolder {
		folder, alone = p.inRoot, p.alone().inRoot
	}
	return folder, storage.State[links]{Store: r.Links}.Change(ctx, LinksFile, func(all *links) error {
		linked := all.Tasks[folder] != "" || all.Tasks[alone] != ""
		delete(all.Tasks, alone)
		switch nearest := all.nearest(p); {
		case task == "" && !linked && !subfolder && nearest != "":
			return advice.Errorf("%s is not linked to a task, but its subfolder %s is", folder, nearest).
				Fix("run this there, with --subfolder")
		case task == "" && !linked:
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
