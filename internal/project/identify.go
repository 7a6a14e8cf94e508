package project

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"mcp-memory/internal/base/config"
	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/project/git"
	"mcp-memory/vault"
)

// mostWorktrees bounds those that a record remembers. Some hosts make one for each session.
const mostWorktrees = 200

// A View is the project around a folder as it is now, whether or not it has a record yet.
type View struct {
	Project
	Worktree git.Worktree
	Records  *Records
	// isCopy means that the folder has the mark of a project which is elsewhere.
	isCopy bool
}

// Identify finds the project of a worktree. It looks at the disk, and changes nothing.
func (rs *Records) Identify(w git.Worktree) View {
	if w.IsAway() {
		if p, _ := rs.holderOfGone(w.Top); p != nil {
			return View{Project: *p, Worktree: w, Records: rs}
		}
	}
	v, mark, origin := View{Worktree: w, Records: rs}, w.Mark(), w.Origin()
	marked := rs.byMark(mark)
	if v.isCopy = marked != nil && marked.hasCopyAt(w, mark); marked != nil && !v.isCopy {
		v.Project = *marked
	} else if p := rs.byFolder(w.Root, origin); p != nil {
		v.Project = *p
		// Nothing shows that a repository without an origin is still the one that was trusted.
		v.Trusted = p.Trusted && (p.Remote != "" || p.Mark == "" && !w.HasRemotes())
	} else {
		v.Project = rs.newProject(w, origin, marked)
	}
	v.setOrigin(origin)
	v.setFolder()
	return v
}

func (rs *Records) byMark(mark git.Mark) *Project {
	return rs.find(func(p *Project) bool { return p.Mark == mark.ID && mark.ID != "" })
}

// hasCopyAt reports whether a worktree that has the project's mark is a copy, as opposed to the project itself.
func (p *Project) hasCopyAt(w git.Worktree, mark git.Mark) bool {
	if p.Folder == w.Root || git.AtRoot(p.Folder).Mark().ID != p.Mark || fspath.IsSame(p.Folder, w.Root) {
		return false
	}
	// The original may have been away while a copy passed for it. Its mark still names its own folder.
	here := indexOf(p.Roots, w.Root)
	return mark.Root != w.Root || here < 0 || here > indexOf(p.Roots, p.Folder)
}

// byFolder returns the project that a folder without a known mark belongs to, or nil.
func (rs *Records) byFolder(root string, origin git.Origin) *Project {
	fits := func(p *Project) bool { return p.Folder == root && (p.Mark == "" || p.hasOrigin(origin)) }
	return cmp.Or(rs.find(func(p *Project) bool { return fits(p) && p.isIn(root) }), rs.find(fits))
}

func (p *Project) hasOrigin(origin git.Origin) bool {
	return p.Remote == origin.Resolved || p.Written == origin.Written
}

// newProject gives a folder a project of its own. The folder may be a copy of some original.
func (rs *Records) newProject(w git.Worktree, origin git.Origin, original *Project) Project {
	p := Project{ID: FreeID(w.Root, func(id string) bool { return rs.byID(id) != nil || rs.Owner(id) != nil })}
	// It may be the original itself, renamed, and a new repository may have taken its folder and its project.
	if original != nil {
		p.CopyOf = original.ID
		for _, covering := range rs.withOuter(original) {
			if p.AtHome = p.AtHome || covering.AtHome; covering.Mode == config.Off {
				p.Mode = config.Off
			}
		}
	}
	// After `rm -r .git` the files are still the same, and must stay as private as they were.
	if before := rs.find(func(p *Project) bool { return p.Folder == w.Root }); before != nil && origin.Written == "" {
		p.Mode, p.AtHome = stricter(p.Mode, before.Mode), p.AtHome || before.AtHome
	}
	return p
}

// FreeID returns a folder's task ID or, if that is taken, one with the same name and another hash.
func FreeID(folder string, isTaken func(id string) bool) string {
	id := vault.FolderID(folder)
	for n := 2; isTaken(id); n++ {
		id = vault.FolderID(filepath.Join(folder, strconv.Itoa(n), filepath.Base(folder)))
	}
	return id
}

func (v *View) setOrigin(origin git.Origin) {
	// A container may lack the config that resolves an alias.
	if origin.Written == v.Written && (origin.Resolved == origin.Written || origin.Resolved == v.Remote) {
		return
	}
	if v.Remote != "" && !v.hasOrigin(origin) {
		v.Trusted = false
	}
	if origin.Resolved != v.Remote {
		v.FormerRemotes = without(including(v.FormerRemotes, v.Remote), origin.Resolved)
		v.AtHome = v.AtHome || v.Records.find(func(p *Project) bool {
			return p.AtHome && p.StillHas(origin.Resolved)
		}) != nil
	}
	v.Remote, v.Written = origin.Resolved, origin.Written
}

// StillHas reports whether a remote is the project's, also if git has been given another since it was last seen.
func (p *Project) StillHas(remote string) bool {
	if remote == "" || p.Remote != remote {
		return false
	}
	w := git.AtRoot(p.Folder)
	return p.Mark == "" || w.Mark().ID != p.Mark || p.hasOrigin(w.Origin())
}

func (v *View) setFolder() {
	w := v.Worktree
	if v.Folder != w.Root {
		// A project that is taken out of one that is off or excluded stays so.
		v.Inside = slices.DeleteFunc(slices.Clone(v.Inside), func(id string) bool {
			outer := v.Records.byID(id)
			return outer == nil || outer.Mode != config.Off && !outer.AtHome
		})
		v.findOuter()
	}
	v.Folder, v.Roots = w.Root, visiting(v.Roots, w.Root)
	if w.Top != w.Root && fspath.Spelled(w.Top) != w.Root {
		v.Worktrees = last(visiting(v.Worktrees, w.Top), mostWorktrees)
	}
}

// findOuter adds the projects around this one to Inside.
func (v *View) findOuter() {
	w := v.Worktree
	for _, p := range v.Records.Projects {
		if p.ID != v.ID && (p.surrounds(w.Root) || p.surrounds(w.Top)) {
			v.Inside = including(v.Inside, p.ID)
		}
	}
	// An outer repository may have moved, or be a worktree that has not been seen.
	for outer := w; len(v.Records.Projects) > 0 && !fspath.IsDiskRoot(outer.Top); {
		if outer = git.Locate(filepath.Dir(outer.Top)); !outer.IsRepository() {
			break
		}
		if p := v.Records.byMark(outer.Mark()); p != nil && p.ID != v.ID {
			v.Inside = including(v.Inside, p.ID)
		}
	}
}

func indexOf(visits []Visit, path string) int {
	return slices.IndexFunc(visits, func(v Visit) bool { return v.Path == path })
}

// visiting returns a list in which the visit to a path is ongoing. It does not change the given list.
func visiting(visits []Visit, path string) []Visit {
	at := indexOf(visits, path)
	if at < 0 {
		return append(slices.Clip(visits), Visit{Path: path})
	}
	if !visits[at].Until.IsZero() {
		visits = slices.Replace(slices.Clone(visits), at, at+1, Visit{Path: path})
	}
	return visits
}

// visits yields all folders in which the project has been seen.
func (p *Project) visits(yield func(*Visit) bool) {
	for _, list := range [][]Visit{p.Roots, p.Worktrees} {
		for i := range list {
			if !yield(&list[i]) {
				return
			}
		}
	}
}

// isIn reports whether a folder is one of the project's own, as far as is known.
func (p *Project) isIn(folder string) bool {
	ongoing := Visit{Path: folder}
	return slices.Contains(p.Roots, ongoing) || slices.Contains(p.Worktrees, ongoing)
}

// surrounds reports whether a folder lies below one of the project's own.
func (p *Project) surrounds(folder string) bool {
	for visit := range p.visits {
		if visit.Until.IsZero() && strings.HasPrefix(folder, visit.Path+string(filepath.Separator)) {
			return true
		}
	}
	return false
}
