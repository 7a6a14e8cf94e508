package project

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/project/git"
	"mcp-memory/internal/storage"
	"mcp-memory/vault"
)

// Earlier releases described projects in these files. This one reads them once, when there is no record yet.
const (
	linksFile  = "links.json"
	trustFile  = "trust.json"
	placesFile = "places.json"
	atHomeFile = "sync/at-home.json"
)

// released has the fields of all those files, and the vaults' collections from sync's state.
type released struct {
	links struct {
		Links     map[string]string      `json:"links"`
		Reads     map[string][]string    `json:"reads"`
		Modes     map[string]config.Mode `json:"modes"`
		TaskModes map[string]config.Mode `json:"taskModes"`
		Arrived   []string               `json:"arrived"`
		Branches  map[string][]string    `json:"branches"`
		MovedTo   string                 `json:"movedTo"`
	}
	trust struct {
		Remotes map[string]string `json:"projects"`
		Marks   map[string]string `json:"marks"`
	}
	places struct {
		Tasks map[string]struct {
			Folder string `json:"folder"`
			Remote string `json:"remote"`
		} `json:"tasks"`
	}
	atHome struct {
		Tasks   []string          `json:"tasks"`
		Remotes map[string]string `json:"projects"`
		MovedTo string            `json:"movedTo"`
	}
	sync struct {
		Collections map[string]string `json:"tasks"`
	}
}

// releasedCaches are the folders and files that are in the cache now.
var releasedCaches = []string{"patterns", "vectors", "database-away", "sync/git"}

func (r *Registry) hasReleasedFiles() bool {
	return slices.ContainsFunc(slices.Concat([]string{linksFile, trustFile, placesFile, atHomeFile}, releasedCaches),
		func(name string) bool { return !fspath.IsGone(r.settings.StateDir(name)) })
}

// releasedFile returns the store and the name of one of those files. It reads the fence that has replaced it too.
func releasedFile[T any](r *Registry, name string) (storage.State[T], string) {
	path := r.settings.StateDir(name)
	files := &storage.Files{Dir: filepath.Dir(path), OneLock: name == atHomeFile}
	return storage.State[T]{Store: files, Version: fenceVersion}, filepath.Base(path)
}

func read[T any](ctx context.Context, r *Registry, name string, into *T) (err error) {
	file, name := releasedFile[T](r, name)
	*into, err = file.Get(ctx, name)
	return err
}

// migrate returns the records that the files of earlier releases stand for. It writes nothing.
func (r *Registry) migrate(ctx context.Context) (*Records, error) {
	var old released
	if err := cmp.Or(read(ctx, r, linksFile, &old.links), read(ctx, r, atHomeFile, &old.atHome)); err != nil {
		cause, fix := advice.Split(err)
		return &Records{}, r.unreadable(advice.New(cause, cmp.Or(fix, "mend that file in an editor, or delete it "+
			"and give your projects their links, modes and exclusions again")))
	}
	if old.links.MovedTo+old.atHome.MovedTo != "" && !fspath.IsGone(r.settings.StateDir("sync", "place.json")) {
		return &Records{}, r.unreadable(fmt.Errorf("%s is missing", r.file.Locate(File)))
	}
	// Without these, no project is trusted, and each finds its vault at first sight.
	_, _ = read(ctx, r, trustFile, &old.trust), read(ctx, r, placesFile, &old.places)
	_ = read(ctx, r, "sync/state.json", &old.sync)

	rs := &Records{offUnlessSet: r.settings.IsOffUnlessSet()}
	rs.addPlaces(old)
	rs.addSettings(old)
	rs.addTaskSettings(old)
	for _, p := range rs.Projects {
		p.findInner(git.AtRoot(p.Folder), rs)
	}
	return rs, nil
}

// atRoot returns the record for a folder that an earlier release took for a project's root, and adds one if need be.
func (rs *Records) atRoot(root string) *Project {
	// Those releases knew nothing of jj, and could misread a worktree's root as a folder in .git.
	if w := git.Locate(root); w.Top == root || strings.HasPrefix(root, w.CommonDir+string(filepath.Separator)) {
		root = w.Root
	}
	p := rs.find(func(p *Project) bool { return p.Folder == root })
	if p == nil {
		origin := git.AtRoot(root).Origin().Written
		p = &Project{ID: vault.FolderID(root), Folder: root, Roots: []Visit{{Path: root}}}
		p.Remote, p.Written = origin, origin
		rs.Projects = append(rs.Projects, p)
	}
	return p
}

// sorted yields a map's pairs in the order of their keys, so that every migration gives the same records.
func sorted[V any](m map[string]V) iter.Seq2[string, V] {
	return func(yield func(string, V) bool) {
		for _, key := range slices.Sorted(maps.Keys(m)) {
			if !yield(key, m[key]) {
				return
			}
		}
	}
}

// hadRemote notes one that an earlier release has seen, which is all that is known of a folder that is away.
func (p *Project) hadRemote(remote string) {
	if p.Remote == "" && fspath.IsGone(p.Folder) {
		p.Remote, p.Written = remote, remote
	}
	p.FormerRemotes = without(including(p.FormerRemotes, remote), p.Remote)
}

func (rs *Records) addPlaces(old released) {
	for task, seen := range sorted(old.places.Tasks) {
		p := rs.atRoot(seen.Folder)
		p.hadRemote(seen.Remote)
		switch {
		case task == p.ID:
			p.Task = task
		case old.links.Links[seen.Folder] == task:
		case vault.IsFolderID(task):
			p.Take(task, task == vault.RemoteID(seen.Remote) && old.places.Tasks[p.ID].Folder == "")
		default:
			rs.EditTask(task, func(t *Task) { t.From = p.ID })
		}
	}
}

func (rs *Records) addSettings(old released) {
	for root, mode := range sorted(old.links.Modes) {
		rs.atRoot(root).Mode = mode
	}
	for root, branches := range sorted(old.links.Branches) {
		rs.atRoot(root).Branches = branches
	}
	for root, remote := range sorted(old.trust.Remotes) {
		p := rs.atRoot(root)
		w := git.AtRoot(p.Folder)
		switch mark, isMarked := old.trust.Marks[root]; {
		case remote != "" && w.IsAway():
			p.Trusted, p.Remote, p.Written = true, remote, remote
		case remote != "":
			p.Trusted = remote == p.Written
		case mark != "" && !w.IsAway():
			found, _ := os.ReadFile(filepath.Join(w.CommonDir, "mcp-memory-trust")) // Another repository has none.
			p.Trusted = w.IsRepository() && string(found) == mark
		default:
			p.Trusted = !isMarked || !w.HasRemotes()
		}
		if p.Trusted && p.Remote == "" && w.HasRemotes() {
			p.mark(w, rs) // Without a mark, this repository would pass for a clone that has replaced it.
		}
	}
	for folder, task := range sorted(old.links.Links) {
		w := git.Locate(folder)
		if p, root := rs.holderOfGone(folder); p != nil && fspath.IsGone(folder) {
			w.Root, w.InRoot = root, folder
		} else if bare := git.AtRoot(folder); bare.IsRepository() {
			w = bare
		}
		p := rs.atRoot(w.Root)
		p.Links = with(p.Links, pathIn(w), task)
	}
	for root, remote := range sorted(old.atHome.Remotes) {
		rs.atRoot(root).AtHome = true
		rs.atRoot(root).hadRemote(remote)
	}
	for _, p := range rs.Projects {
		for _, remote := range old.atHome.Remotes {
			p.AtHome = p.AtHome || remote != "" && p.HasHad(remote)
		}
	}
}

// addTaskSettings leaves out what a task's project says already, so that one command there changes both.
func (rs *Records) addTaskSettings(old released) {
	for task, reads := range old.links.Reads {
		rs.EditTask(task, func(t *Task) { t.Reads = reads })
	}
	for task, mode := range old.links.TaskModes {
		if rs.ModeOf(task) != mode {
			rs.EditTask(task, func(t *Task) { t.Mode = mode })
		}
	}
	for _, name := range old.atHome.Tasks {
		if task, _ := vault.SplitName(name); rs.StaysHome(task) != Excluded {
			rs.EditTask(task, func(t *Task) { t.AtHome = true })
		}
	}
	for _, task := range old.links.Arrived {
		remote, _ := strings.CutPrefix(old.sync.Collections[task], "remote:")
		rs.EditTask(task, func(t *Task) { t.Arrived, t.Remote = true, remote })
	}
}
