package syncer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"mcp-memory/budget"
	"mcp-memory/internal/scope"
	"mcp-memory/internal/service"
	"mcp-memory/vault"
)

// A collection is what travels as one: a vault or a notes file. Its name is the same on every machine, and starts
// with one of these.
const (
	// byName is for a task that someone has named, and for the task *.
	byName = "task:"
	// byRemote is for a repository's task.
	byRemote = "remote:"
	// byMachine is for a folder's task that joins no other. It has a machine's name and the task's ID there.
	byMachine = "folder:"
	// ofNotes has the target, and then the user unless that is the owner.
	ofNotes = "notes:"
)

// atHome is what the user keeps from travelling.
type atHome struct {
	Tasks []string `json:"tasks"`
	// Projects leads from a project's root to its remote, which may be empty.
	Projects map[string]string `json:"projects"`
}

// A catalogue pairs this machine's vaults with collections.
type catalogue struct {
	*state
	atHome atHome
	// seen is where each task was last written from, and projects the same for those of whole projects.
	seen, projects map[string]scope.LastSeen
}

// catalogue gives each vault that has none a collection.
func (s *Syncer) catalogue(ctx context.Context, st *state) (catalogue, error) {
	c := catalogue{state: st, seen: s.memory.Scope().LastSeen(ctx), projects: s.memory.Scope().WholeProjects(ctx)}
	vaults := s.memory.Stores().Vaults
	ids, idsErr := vaults.IDs(ctx)
	everywhere, _ := vaults.NamesOfEverywhere(ctx) // It fails as the last has.
	var err error
	if c.atHome, err = documents[atHome](s, nil).Get(ctx, homeFile); cmp.Or(idsErr, err) != nil {
		return c, cmp.Or(idsErr, err)
	}
	if st.Tasks == nil {
		st.Tasks = map[string]string{}
	}
	for _, name := range append(ids, everywhere...) {
		now, known := st.Tasks[name]
		mayJoin := !known || strings.HasPrefix(now, byMachine) && strings.HasSuffix(now, "/"+name)
		switch remote := c.soleRemote(name, ids); {
		case mayJoin && remote != "":
			// What arrived for this repository before its vault here was known now goes to that vault.
			if arrived := c.taskOf(byRemote + remote); arrived != "" {
				st.Tasks[arrived] = ""
			}
			st.Tasks[name] = byRemote + remote
		case known:
		case service.IsFolders(name):
			st.Tasks[name] = byMachine + st.Machine + "/" + name
		default:
			st.Tasks[name] = byName + name
		}
	}
	return c, nil
}

// soleRemote returns the remote of a project's task, unless another clone here has the same. One that has been moved
// or deleted does not count, so a clone that has moved takes over from its old task.
func (c catalogue) soleRemote(task string, all []string) string {
	remote := c.projects[task].Remote
	hasRival := slices.ContainsFunc(all, func(other string) bool {
		return other != task && service.IsFolders(other) && c.projects[other].Remote == remote && !c.isGone(other)
	})
	// Two that are both gone must not take the collection from each other.
	isSecond := c.isGone(task) && c.taskOf(byRemote+remote) != ""
	if hasRival || isSecond || !service.IsFolders(task) {
		return ""
	}
	return remote
}

func (c catalogue) isGone(task string) bool {
	_, err := os.Stat(c.projects[task].Folder)
	return errors.Is(err, fs.ErrNotExist)
}

// taskOf returns the name of the vault that has a collection, or "".
func (c catalogue) taskOf(collection string) string {
	for task, has := range c.Tasks {
		if has == collection {
			return task
		}
	}
	return ""
}

// adopt returns the name for the vault of a collection that has come from another machine.
func (c catalogue) adopt(collection string) (name string, err error) {
	switch kind, rest, _ := strings.Cut(collection, ":"); kind + ":" {
	case byRemote:
		name = scope.TaskOfRemote(rest)
	case byMachine:
		machine, task, _ := strings.Cut(rest, "/")
		name, _ = vault.TaskID(task + "-" + machine) // An empty one is refused below.
	case byName:
		task, _ := vault.SplitName(rest)
		if id, _ := vault.TaskID(rest); id == rest && id != vault.Everywhere || task != rest {
			name = rest
		}
	}
	if name == "" || c.Tasks[name] != "" {
		return "", fmt.Errorf("there is no vault here for %q", collection)
	}
	c.Tasks[name] = collection
	return name, nil
}

func (c catalogue) staysHome(collection string) bool {
	task := c.taskOf(collection)
	_, inProject := c.atHome.Projects[c.seen[task].Folder]
	remote, isRemote := strings.CutPrefix(collection, byRemote)
	if !isRemote {
		remote = c.seen[task].Remote // A second clone of an excluded repository stays too.
	}
	return task != "" && (slices.Contains(c.atHome.Tasks, task) || inProject) ||
		remote != "" && slices.Contains(slices.Collect(maps.Values(c.atHome.Projects)), remote)
}

// collections returns those of this machine, in order.
func (s *Syncer) collections(ctx context.Context, c catalogue) (all []string, _ error) {
	users, err := s.memory.Stores().Users(ctx)
	for _, user := range users {
		for _, target := range budget.Targets() {
			all = append(all, ofNotes+path.Join(string(target), user))
		}
	}
	for _, collection := range slices.Sorted(maps.Values(c.Tasks)) {
		if collection != "" {
			all = append(all, collection)
		}
	}
	return all, err
}

// storeOf returns this machine's side of a collection.
func (s *Syncer) storeOf(ctx context.Context, c catalogue, collection string) (store, error) {
	if rest, isNotes := strings.CutPrefix(collection, ofNotes); isNotes {
		target, user, _ := strings.Cut(rest, "/")
		if id, _ := vault.TaskID(user); id != user || !slices.Contains(budget.Targets(), budget.Target(target)) {
			return nil, fmt.Errorf("there are no notes here for %q", collection)
		}
		notes, err := s.memory.Stores().Notes(user)
		return notesStore{s.memory, notes, user, budget.Target(target)}, err
	}
	if name := c.taskOf(collection); name != "" {
		return vaultStore{s.memory, name}, nil
	}
	name, err := c.adopt(collection)
	if err == nil && strings.HasPrefix(collection, byRemote) {
		err = s.memory.Scope().Arrive(ctx, name)
	}
	// If this were lost to a kill, the new vault would pass for one of this machine's own.
	return vaultStore{s.memory, name}, cmp.Or(err, save(ctx, s, stateFile, *c.state))
}
