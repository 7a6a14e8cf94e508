package project

import (
	"context"
	"io/fs"
	"path/filepath"
	"slices"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/project/git"
	"mcp-memory/vault"
)

// A Target is what a setting is made for: a task and, if the caller is in that task's project, the project.
type Target struct {
	Task     string
	Checkout *git.Worktree
}

// SetMode sets a target's mode. It fails if a project around the target keeps it stricter.
func (r *Registry) SetMode(ctx context.Context, t Target, mode config.Mode, vaults []string) error {
	blocks := func(p *Project) bool {
		// Of two projects that are linked to one task, only one may be read-only.
		return stricter(p.Mode, mode) != mode && (p.Mode == config.Off || t.Checkout == nil || !p.Has(t.Task))
	}
	return r.set(ctx, t, vaults, blocks, func(rs *Records, projects []*Project) {
		rs.EditTask(t.Task, func(task *Task) {
			if task.Mode = mode; len(projects) > 0 {
				task.Mode = ""
			}
		})
		for _, p := range projects {
			p.Mode = mode
		}
	})
}

// Exclude keeps a target at home with all clones of its repository, or ends that. It fails if a project around the
// target keeps it at home all the same.
func (r *Registry) Exclude(ctx context.Context, t Target, exclude bool, vaults []string) error {
	blocks := func(p *Project) bool { return p.AtHome && !exclude }
	return r.set(ctx, t, vaults, blocks, func(rs *Records, projects []*Project) {
		rs.EditTask(t.Task, func(task *Task) {
			task.AtHome = exclude && len(projects) == 0
			task.Outside = !exclude && len(rs.covering(t.Task)) == 0
		})
		for _, p := range projects {
			for _, clone := range rs.Projects {
				if clone == p || clone.StillHas(p.Remote) {
					clone.AtHome = exclude
				}
			}
		}
	})
}

// set applies a setting to the projects that a target stands for, which are none for a task that is no project's own.
// Then it looks for a project that blocks the setting. Vaults has the name of every vault.
func (r *Registry) set(
	ctx context.Context, t Target, vaults []string, blocks func(*Project) bool, apply func(*Records, []*Project),
) error {
	subtasks := r.findSubtasks(ctx, t, vaults) // This may take a while, so it comes before the lock.
	return r.Change(ctx, func(rs *Records) error {
		projects := slices.DeleteFunc(slices.Clone(rs.Projects), func(p *Project) bool { return p.Task != t.Task })
		if t.Checkout != nil {
			projects = []*Project{rs.Identify(*t.Checkout).save(r.now().UTC())}
			projects[0].findInner(*t.Checkout, rs)
		}
		for _, p := range projects {
			for _, task := range subtasks {
				p.Take(task, false)
			}
		}
		rs.overrule(t.Task, projects, blocks)
		apply(rs, projects)

		covering := slices.Concat(rs.withOuter(projects...), rs.covering(t.Task))
		if at := slices.IndexFunc(covering, blocks); at >= 0 {
			return advice.Errorf("the setting of the project %s covers task %s", covering[at].Folder, t.Task).
				Fix("run this there first")
		}
		return nil
	})
}

// overrule frees a task from the project in which it was first written, and some projects from those that they are
// no longer inside of, where that blocks what the user now asks for. What was excluded with them stays so.
func (rs *Records) overrule(task string, projects []*Project, blocks func(*Project) bool) {
	isExcluded := func(p *Project) bool { return p.AtHome }
	if from := rs.byID(rs.Tasks[task].From); from != nil && !from.Has(task) {
		if all := rs.withOuter(from); slices.ContainsFunc(all, blocks) {
			rs.EditTask(task, func(t *Task) { t.From, t.AtHome = "", t.AtHome || slices.ContainsFunc(all, isExcluded) })
		}
	}
	for _, p := range projects {
		for _, outer := range rs.withOuter(p)[1:] {
			if blocks(outer) && !outer.surrounds(p.Folder) {
				p.Inside, p.AtHome = without(p.Inside, outer.ID), p.AtHome || outer.AtHome
			}
		}
	}
}

// findSubtasks returns those of some vaults that belong to folders in a target's project, and that no record has. The
// DSH plugin makes a vault for any folder, and its ID does not say where that is.
func (r *Registry) findSubtasks(ctx context.Context, t Target, vaults []string) (found []string) {
	rs, _ := r.Load(ctx) // The change that follows reports a failure.
	unplaced := slices.DeleteFunc(slices.Clone(vaults), func(id string) bool {
		return !vault.IsFolderID(id) || len(rs.covering(id)) > 0 || rs.Tasks[id].Arrived
	})
	if len(unplaced) == 0 || t.Checkout == nil {
		return nil
	}
	for _, top := range slices.Compact(t.Checkout.Tops()) {
		_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil || !entry.IsDir():
			case entry.Name() == ".git" || entry.Name() == "node_modules":
				return filepath.SkipDir
			case slices.Contains(unplaced, vault.FolderID(path)):
				found = append(found, vault.FolderID(path))
			}
			return nil //nolint:nilerr // A vault that is not found stays at home as unplaced.
		})
	}
	return found
}

// SetTrust sets whether a project's shared facts are read, in all its worktrees.
func (r *Registry) SetTrust(ctx context.Context, w git.Worktree, trust bool) error {
	return r.Update(ctx, w, func(_ *Records, p *Project) error {
		if p.Trusted = trust; trust && p.Remote == "" && p.Mark == "" && w.IsRepository() {
			return advice.New("a repository with no origin needs a mark to be trusted", "let us write to its .git")
		}
		return nil
	})
}

// mostReads keeps a hook quick, which parses each vault that it sees.
const mostReads = 16

// SetReads lets a task read another, or ends that.
func (r *Registry) SetReads(ctx context.Context, task, other string, reads bool) error {
	return r.Change(ctx, func(rs *Records) error {
		now := rs.Tasks[task].Reads
		switch isRead := slices.Contains(now, other); {
		case reads && !isRead && len(now) >= mostReads:
			return advice.Errorf("task %s reads %d others already", task, len(now)).Fix("end one with --remove")
		case !reads && !isRead:
			return advice.Errorf("task %s does not read %s", task, other).Fix("`mcp-memory doctor` says which it reads")
		case reads:
			now = including(now, other)
		default:
			now = without(now, other)
		}
		rs.EditTask(task, func(t *Task) { t.Reads = now })
		return nil
	})
}

// AddShared notes the files to which the user has moved entries.
func (r *Registry) AddShared(ctx context.Context, w git.Worktree, files []string) error {
	return r.Update(ctx, w, func(_ *Records, p *Project) error {
		for _, file := range files {
			p.Shared = including(p.Shared, file)
		}
		return nil
	})
}
