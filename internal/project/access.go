package project

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"mcp-memory/internal/base/config"
	"mcp-memory/internal/base/fspath"
	"mcp-memory/vault"
)

// withOuter returns some projects and all those around them.
func (rs *Records) withOuter(projects ...*Project) []*Project {
	for i := 0; i < len(projects); i++ {
		for _, id := range projects[i].Inside {
			isListed := slices.ContainsFunc(projects, func(p *Project) bool { return p.ID == id })
			if outer := rs.byID(id); outer != nil && !isListed {
				projects = append(projects, outer)
			}
		}
	}
	return projects
}

// covering returns the projects whose mode and exclusion hold in the view's folder, its own first.
func (v View) covering() []*Project {
	projects := []*Project{&v.Project}
	for _, p := range v.Records.Projects {
		// A plain folder may have become a part of a repository since it got its settings.
		if p.ID != v.ID && p.Mark == "" && p.isIn(p.Folder) && fspath.Within(p.Folder, v.Worktree.Folder) {
			projects = append(projects, p)
		}
	}
	return v.Records.withOuter(projects...)
}

// covering returns the projects that a task is inside of.
func (rs *Records) covering(task string) (projects []*Project) {
	for _, p := range rs.Projects {
		if p.Has(task) || p.ID == rs.Tasks[task].From {
			projects = append(projects, p)
		}
	}
	return rs.withOuter(projects...)
}

// stricter returns the mode that allows less. An empty mode is one that nobody has set.
func stricter(a, b config.Mode) config.Mode {
	order := []config.Mode{"", config.On, config.ReadOnly, config.Off}
	return order[max(slices.Index(order, a), slices.Index(order, b), 0)]
}

// EffectiveMode returns the mode that the user has set for the view's project, or a stricter one of those around it.
// It is "" if there is none.
func (v View) EffectiveMode() config.Mode {
	mode := v.Mode
	for _, p := range v.covering() {
		if p.Mode != config.On {
			mode = stricter(mode, p.Mode)
		}
	}
	return mode
}

// IsOff reports whether the user has turned a task off, or a project that it is inside of.
func (rs *Records) IsOff(task string) bool { return rs.ModeOf(task) == config.Off }

// ModeOf returns the mode of a task for those who name it from elsewhere, or "".
func (rs *Records) ModeOf(task string) config.Mode {
	mode := rs.Tasks[task].Mode
	for _, p := range rs.covering(task) {
		if p.Mode == config.Off || p.Has(task) {
			mode = stricter(mode, p.Mode)
		}
	}
	isUnsetOwner := func(p *Project) bool { return p.Has(task) || p.ID == rs.Tasks[task].From && p.Mode == "" }
	if mode == "" && rs.offUnlessSet && rs.find(isUnsetOwner) != nil {
		return config.Off
	}
	return mode
}

// ModeIn returns the mode that holds for a call from the view's folder into a task, or "".
func (v View) ModeIn(task string, isOwn bool) config.Mode {
	tasks := v.Records.ModeOf(task)
	if isOwn && tasks != config.Off {
		// Another project that is linked to the same task may be read-only while this one is not.
		tasks = v.Records.Tasks[task].Mode
	}
	return stricter(v.EffectiveMode(), tasks)
}

// A Reason says why something does not travel. The empty Reason means that it does.
type Reason string

// The reasons.
const (
	Excluded Reason = "excluded"
	Off      Reason = "off"
	// Unplaced is for the vault of an unknown folder, which may be inside a project that stays at home.
	Unplaced Reason = "unplaced"
)

func reasonOf(projects ...*Project) Reason {
	for _, p := range projects {
		switch {
		case p.AtHome:
			return Excluded
		case p.Mode == config.Off:
			return Off
		}
	}
	return ""
}

// StaysHome says why the view's project does not travel.
func (v View) StaysHome() Reason {
	reason := reasonOf(v.Records.withClones(v.covering())...)
	isOffByDefault := v.Records.offUnlessSet && v.ID != "" &&
		v.EffectiveMode() == "" && v.Records.Tasks[v.MainTask()].Mode == ""
	if reason == "" && isOffByDefault {
		return Off
	}
	return reason
}

// StaysHome says why a task does not travel.
func (rs *Records) StaysHome(task string) Reason {
	own, projects := rs.Tasks[task], rs.covering(task)
	if len(projects) == 0 && vault.IsFolderID(task) && !own.Outside && !own.Arrived && reasonOf(rs.Projects...) != "" {
		return cmp.Or(reasonOf(&Project{Mode: own.Mode, AtHome: own.AtHome}), Unplaced)
	}
	return reasonOf(append(rs.withClones(projects), &Project{Mode: rs.ModeOf(task), AtHome: own.AtHome})...)
}

// withClones adds to some projects those that stay at home and have the same repository: a clone of the same remote,
// or the folder that one was cloned from.
func (rs *Records) withClones(projects []*Project) []*Project {
	for _, other := range rs.Projects {
		isClone := func(p *Project) bool {
			return other.Mode == config.Off && other.StillHas(p.Remote) ||
				strings.EqualFold(filepath.FromSlash(p.Remote), other.Folder)
		}
		if reasonOf(other) != "" && slices.ContainsFunc(projects, isClone) {
			projects = append(projects, other)
		}
	}
	return projects
}

// KeepsAtHome reports whether the repository with some remote is off or excluded.
func (rs *Records) KeepsAtHome(remote string) bool {
	return remote != "" && rs.find(func(p *Project) bool {
		return p.Remote == remote && reasonOf(rs.withOuter(p)...) != ""
	}) != nil
}
