// Package scope decides where a call is: in which task, and in which checkout.
//
// The first of these gives the task: the one that the call names, the session's binding,
// the connection's task, the configured task, the task of the session's folder.
// Where none applies it never guesses. Resolving writes only when it finds that a project has
// changed, as after a move.
package scope

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/base/lazy"
	"mcp-memory/internal/project"
	"mcp-memory/internal/project/git"
	"mcp-memory/internal/service/history"
	"mcp-memory/internal/storage"
	"mcp-memory/vault"
)

// ErrNoTask means that nothing says which task a call is in.
var ErrNoTask = advice.New("there is no task here", "pass --task, or run this in a project's folder")

// A Task is one that a call may be in. The zero Task is none.
type Task struct {
	ID string
	// Bound means that it is the session's binding.
	Bound bool
	// Why says how it was chosen, for a person to read.
	Why string

	// ofSubfolder means that it is a single folder's, and not the whole project's.
	ofSubfolder bool
}

// A Scope is where a call is, and what it sees. It is worked out once, at the start of the call and before any lock.
type Scope struct {
	Caller Caller
	// User is the one whose notes and whose task * the caller has.
	User string
	// Task is the one that the call is in.
	Task Task
	// DefaultTask is the one that it would be in if it named none and its session had no binding.
	// FolderTask is that of its folder on this machine. Each is an ID, or "".
	DefaultTask, FolderTask string
	// Checkout is the caller's working copy, or nil if it has none on this machine.
	Checkout *git.Worktree
	// SessionState is what is known about the caller's session.
	SessionState session.State
	// Reads are the other tasks that the user lets this one read.
	Reads []string
	// Mode says what a model may do here.
	Mode config.Mode

	// Project is that of Checkout. Without one, it has only the Records.
	Project project.View
	// Unreadable, unless nil, says why the records cannot be read. Nothing is known then of what is off.
	Unreadable error

	// Vaults and Branch, which is that of Checkout, are zero until the service has loaded them. A hook that has nothing
	// to say never needs them.
	Vaults
	Branch     string
	folderTask Task
}

// InOwnProject reports whether the checkout is that of the call's task. Only then do its files and its
// shared facts say anything about that task.
func (here Scope) InOwnProject() bool { return here.Checkout != nil && here.FolderTask == here.Task.ID }

// TaskName is what a person reads for the call's task: "project ID" if it is their folder's, or else "task ID".
func (here Scope) TaskName() string {
	if here.InOwnProject() {
		return "project " + here.Task.ID
	}
	return "task " + here.Task.ID
}

// A Resolver finds the scopes of callers. It is safe for concurrent use.
type Resolver struct {
	Settings *config.Settings
	Vaults   *vault.Store
	Sessions *session.Store
	Projects *project.Registry
	// Places, unless nil, is shared with other machines. It says where each task was last written from.
	Places storage.Store
}

// Resolve returns where a call is. If it fails, as with [ErrNoTask], all but the task is still filled in.
func (r *Resolver) Resolve(ctx context.Context, c Caller) (here Scope, err error) {
	var sessionErr error
	here.Caller = c
	here.SessionState, sessionErr = r.Sessions.Get(ctx, c.Session)
	here.Project.Records, here.Unreadable = r.Projects.Load(ctx)
	if started := here.SessionState.Folder; c.Wandered && started != "" {
		c.HostFolder = func(context.Context) string { return started }
	}

	// Each source of a task overrules the one before it, and that one's failure too.
	here.Task, err = r.inFolder(ctx, c, &here)
	here.folderTask, here.FolderTask = here.Task, here.Task.ID
	switch {
	case c.ConnectionTask != "":
		here.Task, err = named(c.ConnectionTask, "the connection names it")
	case r.Settings.Task != "":
		here.Task, err = named(r.Settings.Task, "the task setting names it")
	case c.Remote && rooted().MatchString(c.Folder) && !strings.Contains(c.Folder, "${"):
		here.Task, err = Task{ID: vault.FolderID(c.Folder), Why: "it is the name of the client's folder"}, nil
	}
	here.DefaultTask = here.Task.ID

	switch {
	case sessionErr != nil:
		here.Task, err = Task{}, sessionErr
	case here.SessionState.Task != "":
		here.Task, err = Task{ID: here.SessionState.Task, Bound: true, Why: "the session is bound to it"}, nil
	}

	if c.Task != "" {
		here.Task, err = named(c.Task, "the call names it")
	}
	here.Reads = here.Project.Records.Tasks[here.Task.ID].Reads
	here.Mode = r.Settings.ModeUnless(here.Project.ModeIn(here.Task.ID, here.InOwnProject()))
	return here, err
}

// rooted matches the full paths of any system. Others, such as ".", would merge projects.
var rooted = lazy.Regexp(`^(/|\\\\|[A-Za-z]:|~[/\\])`)

// inFolder returns the task of a call's folder, and fills in the checkout and the project around that folder.
func (r *Resolver) inFolder(ctx context.Context, c Caller, here *Scope) (Task, error) {
	path, incidental, err := r.pathOf(ctx, c)
	if err := cmp.Or(here.Unreadable, err); err != nil {
		return Task{}, err
	}
	w := git.Locate(path)
	f := folder{here.Project.Records.Identify(w), path, incidental}
	if incidental {
		f.given = w.Folder
	}
	task, err := r.taskOf(ctx, &f)
	// The home folder is no project, even if it has a task.
	if !w.IsRepository() && (fspath.IsHome(w.Folder) || fspath.IsDiskRoot(w.Folder)) {
		return task, err
	}
	if here.Project = f.View; !c.Remote {
		here.Checkout = new(agentsWorktree(w, c.AgentFolder))
	}
	if err == nil {
		here.Project, _ = r.Projects.Keep(ctx, f.View) // After a failure, the next call tries again.
	}
	return task, err
}

// agentsWorktree returns the worktree that the agent has moved to, if that is another of the same project.
func agentsWorktree(sessions git.Worktree, agentFolder string) git.Worktree {
	if filepath.IsAbs(agentFolder) && agentFolder != sessions.Folder && sessions.IsRepository() {
		if agents := git.Locate(agentFolder); agents.Root == sessions.Root && agents.Top != sessions.Top {
			return agents
		}
	}
	return sessions
}

// pathOf returns a call's folder on this machine, and whether the process merely started there.
func (r *Resolver) pathOf(ctx context.Context, c Caller) (_ string, incidental bool, _ error) {
	switch {
	case strings.Contains(c.Folder, "${"):
		return "", false, advice.New("cwd holds a ${…} variable that nothing has expanded", "give the folder itself")
	case c.Folder != "" && (c.Remote || !filepath.IsAbs(c.Folder) && !fspath.StartsAtHome(c.Folder)):
		return "", false, advice.New("cwd is not an absolute path", "give the folder's full path")
	}
	path := cmp.Or(c.Folder, r.Settings.Cwd)
	if path == "" && c.HostFolder != nil {
		path = c.HostFolder(ctx)
	}
	switch {
	case path != "":
		path, err := fspath.Absolute(path, "")
		if err != nil {
			return "", false, fmt.Errorf("cwd %w", err)
		}
		return path, false, nil
	case c.InProcessFolder:
		if path, err := os.Getwd(); err == nil {
			return path, true, nil
		}
	}
	return "", false, ErrNoTask
}

func named(label, why string) (Task, error) {
	id, err := vault.TaskID(label)
	if err != nil {
		return Task{}, err
	}
	return Task{ID: id, Why: why}, nil
}

// HasLost reports whether a branch was in the scope's project on this machine, and is gone.
func (here Scope) HasLost(ctx context.Context, branch string) bool {
	return here.Checkout != nil && branch != here.Branch && slices.Contains(here.Project.Branches, branch) &&
		!here.Checkout.HasBranch(ctx, branch)
}

// Target returns what a setting that is made in the scope is for.
func (here Scope) Target() project.Target {
	if here.InOwnProject() {
		return project.Target{Task: here.Task.ID, Checkout: here.Checkout}
	}
	return project.Target{Task: here.Task.ID}
}

// In returns the same scope for another task, which the caller is known to be allowed.
func (here Scope) In(task string) Scope {
	if task != here.Task.ID {
		here.Task, here.Reads = Task{ID: task}, nil
	}
	return here
}

// Name returns the name under which the task's vault and its history are kept.
func (here Scope) Name() string { return vault.NameOf(here.Task.ID, here.User) }

// History returns the list of the changes to the task.
func (here Scope) History() history.List { return history.OfTask(here.Name()) }
