package project

import (
	"cmp"
	"crypto/rand"
	"reflect"
	"time"

	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/project/git"
)

// isStale reports whether the records lack something that a later call could no longer find out, or whether the mark
// is missing. A project that has neither memory nor a setting needs no record.
func (v View) isStale() bool {
	recorded, w := v.Records.byID(v.ID), v.Worktree
	if recorded == nil {
		return v.isCopy || v.Task != "" || len(v.Subtasks) > 0
	}
	lacksMark := w.IsRepository() && !w.IsAway() && (v.Mark == "" || w.Mark().ID != v.Mark)
	return lacksMark || !reflect.DeepEqual(*recorded, v.Project)
}

// displaces reports whether another project is recorded as being in this one's folder.
func (v View) displaces(other *Project) bool {
	w := v.Worktree
	return other.ID != v.ID && (other.isIn(w.Root) || other.isIn(w.Top)) && !w.IsAway()
}

// save puts the project into the records and marks its repository. It returns the record.
func (v View) save(now time.Time) *Project {
	rs, w := v.Records, v.Worktree
	p := rs.byID(v.ID)
	isNewHere := p == nil || p.Folder != v.Folder || len(p.Worktrees) != len(v.Worktrees)
	if p == nil {
		p = new(Project)
		rs.Projects = append(rs.Projects, p)
	}
	*p = v.Project
	for i, root := range p.Roots {
		if root.Path != p.Folder && root.Until.IsZero() {
			p.Roots[i].Until = now
		}
	}
	v.endOthersVisits(now)
	if w.IsRepository() && !w.IsAway() {
		p.mark(w, rs)
	}
	if isNewHere {
		p.findInner(w, rs)
	}
	return p
}

func (v View) endOthersVisits(now time.Time) {
	for _, other := range v.Records.Projects {
		if !v.displaces(other) {
			continue
		}
		for visit := range other.visits {
			if visit.Path == v.Worktree.Root || visit.Path == v.Worktree.Top {
				visit.Until = now
			}
		}
	}
}

// mark leaves the project's mark in a repository. Where that cannot be written, the folder decides.
func (p *Project) mark(w git.Worktree, rs *Records) {
	id := cmp.Or(p.Mark, rand.Text())
	// Another home folder may know the repository by the mark that it has.
	if found := w.Mark(); found.ID != "" && rs.byMark(found) == nil {
		id = found.ID
	}
	if p.Mark = id; w.SetMark(id) != nil && w.Mark().ID != id {
		p.Mark = ""
	}
}

// findInner records the project's other worktrees, and adds its ID to Inside of each project that lies within it.
func (p *Project) findInner(w git.Worktree, rs *Records) {
	for _, top := range w.Tops() {
		if top != w.Root && fspath.Spelled(top) != w.Root && indexOf(p.Worktrees, top) < 0 {
			p.Worktrees = last(visiting(p.Worktrees, top), mostWorktrees)
		}
	}
	for _, inner := range rs.Projects {
		if inner != p && inner.isIn(inner.Folder) && p.surrounds(inner.Folder) {
			inner.Inside = including(inner.Inside, p.ID)
		}
	}
}

// Take makes a task the project's own or, if it is only for one folder, one of its subtasks.
func (p *Project) Take(task string, isWhole bool) {
	switch {
	case isWhole:
		p.Task = cmp.Or(p.Task, task)
	case task != p.Task:
		p.Subtasks = including(p.Subtasks, task)
	}
}

// AddBranch notes that an entry has been written on a branch.
func (p *Project) AddBranch(branch string) {
	const mostKept = 500
	p.Branches = last(including(p.Branches, branch), mostKept)
}

// survey brings up to date each project that is where it was. It decides nothing about any other.
func (rs *Records) survey(now time.Time) {
	for _, p := range rs.Projects {
		if w := git.AtRoot(p.Folder); w.IsRepository() && w.Mark().ID == p.Mark {
			if v := rs.Identify(w); v.ID == p.ID {
				v.save(now)
			}
		}
	}
}
