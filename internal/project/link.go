package project

import (
	"context"
	"fmt"
	"path"
	"path/filepath"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/project/git"
)

// pathIn returns a worktree's folder from the root, as links name it.
func pathIn(w git.Worktree) string {
	path, err := filepath.Rel(w.Root, w.InRoot)
	if err != nil {
		return "."
	}
	return filepath.ToSlash(path)
}

// Link returns the innermost linked folder around the view's, and its task. Both are empty if there is none.
func (v View) Link() (folder, task string) { return v.linkAround(pathIn(v.Worktree)) }

func (p *Project) linkAround(inside string) (folder, task string) {
	for ; p.Links[inside] == ""; inside = path.Dir(inside) {
		if inside == "." {
			return "", ""
		}
	}
	return filepath.Join(p.Folder, inside), p.Links[inside]
}

// Link ties a worktree's project, or only its subfolder, to a task. An empty task removes the link.
// It returns the folder that is affected.
func (r *Registry) Link(ctx context.Context, w git.Worktree, subfolder bool, task string) (string, error) {
	inside := "."
	if subfolder {
		inside = pathIn(w)
	}
	folder := filepath.Join(w.Root, inside)
	return folder, r.Update(ctx, w, func(rs *Records, p *Project) error {
		old := p.Links[inside]
		switch inner, _ := p.linkAround(pathIn(w)); {
		case task != "" || old != "":
		case !subfolder && inner != "":
			return advice.Errorf("%s is not linked to a task, but its subfolder %s is", folder, inner).
				Fix("run this there, with --subfolder")
		default:
			return fmt.Errorf("%s is not linked to a task", folder)
		}
		if p.Links = with(p.Links, inside, task); task == "" {
			delete(p.Links, inside)
		}
		// What the project has written to the task that it leaves must not start to travel.
		if old != "" && reasonOf(rs.withOuter(p)...) != "" && rs.StaysHome(old) != Excluded &&
			rs.StaysHome(old) != Off {
			rs.EditTask(old, func(t *Task) { t.AtHome = true })
		}
		return nil
	})
}
