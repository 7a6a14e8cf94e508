// Package project keeps one record of each project on this machine: which folders and remotes are its own, which tasks
// it has, and what the user has set for it. Every feature asks these records, and none decides for itself what
// "this project" is.
//
// A repository is known by the mark in its git folder. Until it has one, and for a plain folder, the path decides.
// docs/projects.md says what happens after a move, a copy and a fresh clone.
package project

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"time"

	"mcp-memory/internal/base/config"
	"mcp-memory/internal/base/fspath"
	"mcp-memory/vault"
)

// Records has all that is known. Only the function given to [Registry.Change] may change it.
type Records struct {
	Projects []*Project      `json:"projects"`
	Tasks    map[string]Task `json:"tasks,omitempty"`

	// offUnlessSet means that the settings file turns memory off for each project that has no mode of its own.
	offUnlessSet bool
}

// A Project is a repository with all its worktrees, or a plain folder.
type Project struct {
	// ID comes from its first folder, in the way of a task's ID. No other project has it.
	ID string `json:"id"`
	// Task is its own. It is empty until that has a vault, and then never changes.
	Task string `json:"task,omitempty"`
	// Subtasks are those of single folders in it, as the DSH plugin and the scope cwd make them.
	Subtasks []string `json:"subtasks,omitempty"`
	// Links leads from a folder in it, or "." for the whole, to the task that the user has chosen for that.
	Links map[string]string `json:"links,omitempty"`

	Mark string `json:"mark,omitempty"`
	// Folder is its root now. Roots has all that it has had, and Worktrees the latest of its other working copies.
	Folder    string  `json:"folder"`
	Roots     []Visit `json:"roots"`
	Worktrees []Visit `json:"worktrees,omitempty"`
	// Inside has the IDs of the projects around it, and CopyOf is that of the one whose mark it first had.
	Inside []string `json:"inside,omitempty"`
	CopyOf string   `json:"copyOf,omitempty"`
	// Remote is its origin, and Written the same before any alias is resolved.
	Remote        string   `json:"remote,omitempty"`
	Written       string   `json:"written,omitempty"`
	FormerRemotes []string `json:"formerRemotes,omitempty"`

	Mode config.Mode `json:"mode,omitempty"`
	// Trusted means that its shared facts are read, and AtHome that it is excluded from sync.
	Trusted bool `json:"trusted,omitzero"`
	AtHome  bool `json:"atHome,omitzero"`

	// Branches are those on which this machine has written an entry. Once one is deleted, nothing else would tell it
	// from a branch that only another machine has.
	Branches []string `json:"branches,omitempty"`
	// Shared has the files to which this user has moved entries, from the top.
	Shared []string `json:"shared,omitempty"`
}

// A Visit is a folder in which a project has been seen.
type Visit struct {
	Path string `json:"path"`
	// Until, unless zero, is when the project was found to have left it.
	Until time.Time `json:"until,omitzero"`
}

// A Task has what is known about a task beside the projects that have it.
type Task struct {
	// From is the ID of the project in which it was first written. Outside means that it belongs to no project.
	From    string `json:"from,omitempty"`
	Outside bool   `json:"outside,omitzero"`
	// Arrived means that sync has brought it. Remote, unless empty, is that of the repository whose clone may take it.
	Arrived bool   `json:"arrived,omitzero"`
	Remote  string `json:"remote,omitempty"`
	// Reads are the other tasks that the user lets it read.
	Reads []string `json:"reads,omitempty"`
	// Mode and AtHome are what the user has set for this task alone.
	Mode   config.Mode `json:"mode,omitempty"`
	AtHome bool        `json:"atHome,omitzero"`
}

// EditTask lets a function change what is known about a task.
func (rs *Records) EditTask(id string, edit func(*Task)) {
	task := rs.Tasks[id]
	edit(&task)
	if rs.Tasks = with(rs.Tasks, id, task); reflect.ValueOf(task).IsZero() {
		delete(rs.Tasks, id)
	}
}

// find returns the first project that passes a test, or nil.
func (rs *Records) find(test func(*Project) bool) *Project {
	if at := slices.IndexFunc(rs.Projects, test); at >= 0 {
		return rs.Projects[at]
	}
	return nil
}

func (rs *Records) byID(id string) *Project {
	return rs.find(func(p *Project) bool { return p.ID == id })
}

// Owner returns the first project whose own task has some ID, or nil.
func (rs *Records) Owner(task string) *Project {
	return rs.find(func(p *Project) bool { return p.Task == task && task != "" })
}

// Has reports whether a task is the project's own, or that of a folder in it.
func (p *Project) Has(task string) bool {
	for _, linked := range p.Links {
		if linked == task {
			return true
		}
	}
	return task != "" && p.Task == task || slices.Contains(p.Subtasks, task)
}

// MainTask is the one that a session at the project's top is in, or "" while it has none.
func (p *Project) MainTask() string { return cmp.Or(p.Links["."], p.Task) }

// Home returns the project in which a task is at work, or else one that has had it, or nil.
func (rs *Records) Home(task string) *Project {
	return cmp.Or(
		rs.find(func(p *Project) bool { return p.Has(task) && p.isIn(p.Folder) && !fspath.IsGone(p.Folder) }),
		rs.find(func(p *Project) bool { return p.Has(task) }))
}

// IsInUse reports whether some project's sessions are in a task.
func (rs *Records) IsInUse(task string) bool {
	return rs.find(func(p *Project) bool { return p.Has(task) && (p.Task != task || p.MainTask() == task) }) != nil
}

// RemoteOf returns the remote by which a task is found: that of its owner, or else the one that it had. A project that
// is linked to the task and has left that remote takes the task along.
func (rs *Records) RemoteOf(task, had string) string {
	remote := had
	isMain := func(p *Project) bool { return p.MainTask() == task }
	if owner := rs.Owner(task); owner != nil {
		remote = owner.Remote
	} else if linked := rs.find(isMain); linked != nil && had == "" && vault.IsFolderID(task) {
		remote = linked.Remote
	}
	hasLeft := func(p *Project) bool { return isMain(p) && slices.Contains(p.FormerRemotes, remote) }
	if left := rs.find(hasLeft); left != nil {
		return left.Remote
	}
	return remote
}

// with returns a copy of a map, which may be nil, with one key set.
func with[V any](m map[string]V, key string, value V) map[string]V {
	if m = maps.Clone(m); m == nil {
		m = map[string]V{}
	}
	m[key] = value
	return m
}

// including returns a list that has an item, and leaves the given one as it is.
func including(list []string, item string) []string {
	if item == "" || slices.Contains(list, item) {
		return list
	}
	return append(slices.Clip(list), item)
}

// without returns a list less an item, or nil if that leaves nothing.
func without(list []string, item string) (rest []string) {
	for _, other := range list {
		if other != item {
			rest = append(rest, other)
		}
	}
	return rest
}

// last returns up to n items from the end of a list.
func last[T any](list []T, n int) []T { return list[max(len(list)-n, 0):] }
