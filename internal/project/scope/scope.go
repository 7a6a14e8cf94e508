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
	"regexp"
	"slices"
	"strings"

	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/project"
	"mcp-memory/internal/project/git"
	"mcp-memory/internal/storage"
	"mcp-memory/vault"
)

// ErrNoTask means that nothing says which task a call is in.
var ErrNoTask = advice.New("there is no task here", "pass --task, or run this in a project's folder")

// A Request has all that a call says about where it belongs.
type Request struct {
	// Task is the call's own taskId.
	Task    string
	Session session.Key
	// ConnectionTask comes from an HTTP header.
	ConnectionTask string
	// Folder is the session's working folder.
	Folder string
	// HostFolder, unless nil, asks the host for its project's folder.
	HostFolder func(context.Context) string
	// AgentFolder is where the agent is at work. It never picks the task, only one of its project's worktrees.
	AgentFolder string
	// InProcessFolder lets the process's own folder serve as a last resort.
	InProcessFolder bool
	// Remote means that Folder is on another machine, and so only a name.
	Remote bool
}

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

// A Position is the answer to a Request.
type Position struct {
	// Task is the one that the call is in.
	Task Task
	// DefaultTask is the one that it would be in if it named none and its session had no binding.
	// FolderTask is that of its folder on this machine. Each is an ID, or "".
	DefaultTask, FolderTask string
	// Checkout is the caller's working copy, or nil if it has none on this machine.
	Checkout *git.Worktree
	// Branch is the one in Checkout, or "".
	Branch string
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

	folderTask Task
}

// InOwnProject reports whether the checkout is that of the call's task. Only then do its files and its
// shared facts say anything about that task.
func (p Position) InOwnProject() bool { return p.Checkout != nil && p.FolderTask == p.Task.ID }

// A Resolver answers Requests. It is safe for concurrent use.
type Resolver struct {
	Settings *config.Settings
	Vaults   *vault.Store
	Sessions *session.Store
	Projects *project.Registry
	// Places, unless nil, is shared with other machines. It says where each task was last written from.
	Places storage.Store
}

// Resolve returns where a call is. If it fails, as with [ErrNoTask], all but the task is still filled in.
func (r *Resolver) Resolve(ctx context.Context, req Request) (p Position, err error) {
	p.Project.Records, p.Unreadable = r.Projects.Load(ctx)

	// Each source of a task overrules the one before it, and that one's failure too.
	p.Task, err = r.inFolder(ctx, req, &p)
	p.folderTask, p.FolderTask = p.Task, p.Task.ID
	switch {
	case req.ConnectionTask != "":
		p.Task, err = named(req.ConnectionTask, "the connection names it")
	case r.Settings.Task != "":
		p.Task, err = named(r.Settings.Task, "the task setting names it")
	case req.Remote && rooted.MatchString(req.Folder) && !strings.Contains(req.Folder, "${"):
		p.Task, err = Task{ID: vault.FolderID(req.Folder), Why: "it is the name of the client's folder"}, nil
	}
	p.DefaultTask = p.Task.ID

	var sessionErr error
	switch p.SessionState, sessionErr = r.Sessions.Get(ctx, req.Session); {
	case sessionErr != nil:
		p.Task, err = Task{}, sessionErr
	case p.SessionState.Task != "":
		p.Task, err = Task{ID: p.SessionState.Task, Bound: true, Why: "the session is bound to it"}, nil
	}

	if req.Task != "" {
		p.Task, err = named(req.Task, "the call names it")
	}
	p.Reads = p.Project.Records.Tasks[p.Task.ID].Reads
	p.Mode = r.Settings.ModeUnless(p.Project.ModeIn(p.Task.ID, p.InOwnProject()))
	return p, err
}

// rooted matches the full paths of any system. Others, such as ".", would merge projects.
var rooted = regexp.MustCompile(`^(/|\\\\|[A-Za-z]:|~[/\\])`)

// inFolder returns the task of a call's folder, and gives p the checkout and the project around that.
func (r *Resolver) inFolder(ctx context.Context, req Request, p *Position) (Task, error) {
	path, incidental, err := r.pathOf(ctx, req)
	if err := cmp.Or(p.Unreadable, err); err != nil {
		return Task{}, err
	}
	w := git.Locate(path)
	f := folder{p.Project.Records.Identify(w), path, incidental}
	if incidental {
		f.given = w.Folder
	}
	task, err := r.taskOf(ctx, &f)
	// The home folder is no project, even if it has a task.
	if !w.IsRepository() && (fspath.IsHome(w.Folder) || fspath.IsDiskRoot(w.Folder)) {
		return task, err
	}
	if p.Project = f.View; !req.Remote {
		p.Checkout = new(agentsWorktree(w, req.AgentFolder))
		p.Branch = p.Checkout.Branch()
	}
	if err == nil {
		p.Project, _ = r.Projects.Keep(ctx, f.View) // After a failure, the next call tries again.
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
func (r *Resolver) pathOf(ctx context.Context, req Request) (_ string, incidental bool, _ error) {
	switch {
	case strings.Contains(req.Folder, "${"):
		return "", false, advice.New("cwd holds a ${…} variable that nothing has expanded", "give the folder itself")
	case req.Folder != "" && (req.Remote || !filepath.IsAbs(req.Folder) && !config.StartsAtHome(req.Folder)):
		return "", false, advice.New("cwd is not an absolute path", "give the folder's full path")
	}
	path := cmp.Or(req.Folder, r.Settings.Cwd)
	if path == "" && req.HostFolder != nil {
		path = req.HostFolder(ctx)
	}
	switch {
	case path != "":
		path, err := config.AbsolutePath(path, "")
		if err != nil {
			return "", false, fmt.Errorf("cwd %w", err)
		}
		return path, false, nil
	case req.InProcessFolder:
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

// HasLost reports whether a branch was in the position's project on this machine, and is gone.
func (p Position) HasLost(ctx context.Context, branch string) bool {
	return p.Checkout != nil && branch != p.Branch && slices.Contains(p.Project.Branches, branch) &&
		!p.Checkout.HasBranch(ctx, branch)
}

// Target returns what a setting that is made at the position is for.
func (p Position) Target() project.Target {
	if p.InOwnProject() {
		return project.Target{Task: p.Task.ID, Checkout: p.Checkout}
	}
	return project.Target{Task: p.Task.ID}
}
