package scope

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mcp-memory/internal/git"
	"mcp-memory/internal/storage"
)

// PlacesFile is the name of the document that says where each task was last written from.
const PlacesFile = "places.json"

// LastSeen is where a task's project was at its last write. It serves only hints.
type LastSeen struct {
	Folder string `json:"folder"`
	Remote string `json:"remote,omitempty"`
	// Machine tells apart those that share a database.
	Machine string `json:"machine"`
}

type places struct {
	Tasks map[string]LastSeen `json:"tasks"`
}

func (r *Resolver) places() storage.State[places] {
	return storage.State[places]{Store: r.Places, IfDamaged: &places{}}
}

func machine() string {
	name, _ := os.Hostname() // Without a name, all machines are one.
	return name
}

// SeenAt describes a checkout on this machine.
func SeenAt(w git.Worktree) LastSeen { return LastSeen{w.Root, w.Remote(), machine()} }

// IsHere reports whether the folder is on this machine.
func (s LastSeen) IsHere() bool { return s.Folder != "" && s.Machine == machine() }

// Label is the folder as people write it, with "~" for their home.
func (s LastSeen) Label() string {
	home, _ := os.UserHomeDir() // Without one, nothing is shortened.
	if inHome, err := filepath.Rel(home, s.Folder); err == nil && s.IsHere() && filepath.IsLocal(inHome) {
		return filepath.Join("~", inHome)
	}
	return s.Folder
}

// LastSeen returns where each task was last written from. It is empty if that cannot be read.
func (r *Resolver) LastSeen(ctx context.Context) map[string]LastSeen {
	all, _ := r.places().Get(ctx, PlacesFile)
	return all.Tasks
}

// NoteWrite records where a task was written from, so that its project can find it from elsewhere.
// It never fails, since the write has been made.
func (r *Resolver) NoteWrite(ctx context.Context, p Position) {
	if !p.InOwnProject() {
		return
	}
	r.linkIfKeptApart(ctx, *p.Checkout, p.Task.ID)
	r.noteBranch(ctx, p)
	if here := SeenAt(*p.Checkout); r.LastSeen(ctx)[p.Task.ID] != here {
		_ = r.places().Change(ctx, PlacesFile, func(all *places) error {
			all.Tasks = with(all.Tasks, p.Task.ID, here)
			return nil
		})
	}
}

// A Former is a task that may have been a project's own, before it moved or got another origin.
type Former struct {
	Task string
	// From completes "it was written from".
	From string
}

// Formers returns the tasks that may have been a worktree's.
func (r *Resolver) Formers(ctx context.Context, w git.Worktree) (found []Former) {
	all, here := r.LastSeen(ctx), SeenAt(w)
	for _, task := range slices.Sorted(maps.Keys(all)) {
		if from := r.relation(all[task], here); from != "" {
			found = append(found, Former{task, from})
		}
	}
	return found
}

// relation says what a task's last place is to this one, or returns "" if it is nothing.
func (r *Resolver) relation(there, here LastSeen) string {
	sameMachine := there.Machine == here.Machine
	sameFolder := sameMachine && there.Folder == here.Folder
	sameName := strings.EqualFold(filepath.Base(there.Folder), filepath.Base(here.Folder))
	otherOrigin := r.Settings.Scope == "remote" && there.Remote != "" && there.Remote != here.Remote
	switch {
	case otherOrigin && sameFolder:
		return "this folder, when it had another origin"
	case sameFolder:
		return ""
	case there.Remote != "" && there.Remote == here.Remote:
		return "another clone of this repository"
	case otherOrigin && path.Base(there.Remote) == path.Base(here.Remote):
		return "a repository of the same name, with another origin"
	case sameMachine && sameName && isGone(there.Folder):
		return "a folder of the same name that is gone"
	}
	return ""
}

func isGone(folder string) bool {
	_, err := os.Stat(folder)
	return errors.Is(err, fs.ErrNotExist)
}
