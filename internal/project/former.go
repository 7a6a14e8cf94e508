package project

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/project/git"
)

// holderOfGone returns the project that last had a folder which is away, or a folder above it that is away too. It
// also returns that folder.
func (rs *Records) holderOfGone(folder string) (*Project, string) {
	for {
		// A visit that has not ended is the latest of all.
		p := cmp.Or(rs.occupant(folder), rs.leaver(folder, time.Time{}, lastToLeave))
		if p != nil {
			return p, folder
		}
		if folder = filepath.Dir(folder); fspath.IsDiskRoot(folder) || !fspath.IsGone(folder) {
			return nil, ""
		}
	}
}

// occupant returns the project that is recorded as being in a folder now, or nil.
func (rs *Records) occupant(folder string) *Project {
	return rs.find(func(p *Project) bool { return p.isIn(folder) })
}

// These say which of several projects that have left a folder is meant.
const firstToLeave, lastToLeave = -1, 1

// leaver returns a project that left a folder after some time, or nil.
func (rs *Records) leaver(folder string, after time.Time, order int) (found *Project) {
	var until time.Time
	for _, p := range rs.Projects {
		for visit := range p.visits {
			isBetter := found == nil || visit.Until.Compare(until) == order
			if visit.Path == folder && visit.Until.After(after) && isBetter {
				found, until = p, visit.Until
			}
		}
	}
	return found
}

// ProjectAt returns the project that had a folder at some time, if the folder is gone or has another now. It also
// returns where that folder is in the project today. The project is nil if the records know of none.
func (rs *Records) ProjectAt(folder string, at time.Time) (_ *Project, today string) {
	var p *Project
	top := folder
	for ; !fspath.IsDiskRoot(top); top = filepath.Dir(top) {
		// The search stops at a project that is still there, since a nested project has its own past.
		if p = rs.leaver(top, at, firstToLeave); p != nil || rs.occupant(top) != nil {
			break
		}
	}
	if p == nil && fspath.IsGone(folder) {
		p, top = rs.holderOfGone(folder)
	}
	if p == nil {
		return nil, ""
	}
	return p, filepath.Join(p.Folder, strings.TrimPrefix(folder, top))
}

// ViewOf returns a project as it is recorded, seen from one of its folders. That need not exist.
func (rs *Records) ViewOf(p *Project, folder string) View {
	w := git.AtRoot(p.Folder)
	w.Folder, w.InRoot = folder, folder
	return View{Project: *p, Worktree: w, Records: rs}
}

// A Former is a task that may have been a project's own.
type Former struct {
	Task string
	// From completes "it was written from".
	From string
}

// Formers returns the tasks that may have been the view's, before its folder lost the mark.
func (v View) Formers() (found []Former) {
	for _, p := range v.Records.Projects {
		task, from := p.MainTask(), ""
		switch {
		case p.ID == v.ID || task == "":
			continue
		case p.StillHas(v.Remote):
			from = AnotherClone
		case p.ID == v.CopyOf:
			from = "the folder that this one was copied or renamed from"
		case p.Folder == v.Folder:
			from = "the repository that was in this folder before"
		case strings.EqualFold(filepath.Base(p.Folder), filepath.Base(v.Folder)) && fspath.IsGone(p.Folder):
			from = "a folder of the same name that is gone"
		default:
			continue
		}
		found = append(found, Former{task, from})
	}
	return found
}

// AnotherClone is the From of a task whose project has the same remote.
const AnotherClone = "another clone of this repository"

// HasHad reports whether a remote is the project's, or has been.
func (p *Project) HasHad(remote string) bool {
	return p.Remote == remote || slices.Contains(p.FormerRemotes, remote)
}
