// Package scope decides which task a call is in.
//
// The first of these wins: the task that the call names, the session's binding,
// the connection's task, the configured task, the task of the session's folder.
// Where none applies it never guesses.
package scope

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"mcp-memory/internal/advice"
	"mcp-memory/internal/config"
	"mcp-memory/internal/storage"
	"mcp-memory/vault"
)

// ErrNoTask means that nothing says which task a call is in.
var ErrNoTask = advice.New("there is no task here", "pass --task, or run this in a project's folder")

// A Request has all that a call says about where it belongs.
type Request struct {
	// Task is the call's own taskId.
	Task    string
	Session Session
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

// A Task is the answer to a Request.
type Task struct {
	ID string
	// Bound means that it is the session's binding.
	Bound bool
	// Why says how it was chosen, for a person to read.
	Why string
}

// A Resolver answers Requests. It is safe for concurrent use.
type Resolver struct {
	Settings *config.Settings
	Vaults   *vault.Store
	Sessions *Sessions
	Links    storage.Store
	Places   *Places
}

// Resolve returns the task that a call is in, or [ErrNoTask].
func (r *Resolver) Resolve(ctx context.Context, req Request) (Task, error) {
	if req.Task != "" {
		return named(req.Task, "the call names it")
	}
	state, err := r.Sessions.Get(ctx, req.Session)
	if err != nil {
		return Task{}, err
	}
	if state.Task != "" {
		return Task{ID: state.Task, Bound: true, Why: "the session is bound to it"}, nil
	}
	return r.Default(ctx, req)
}

// rooted matches the full paths of any system. Others, such as ".", would merge projects.
var rooted = regexp.MustCompile(`^(/|\\\\|[A-Za-z]:|~[/\\])`)

// Default returns the task that a session is in while it has no binding.
func (r *Resolver) Default(ctx context.Context, req Request) (Task, error) {
	switch {
	case req.ConnectionTask != "":
		return named(req.ConnectionTask, "the connection names it")
	case r.Settings.Task != "":
		return named(r.Settings.Task, "the task setting names it")
	case req.Remote && rooted.MatchString(req.Folder) && !strings.Contains(req.Folder, "${"):
		return Task{ID: vault.FolderID(req.Folder), Why: "it is the name of the client's folder"}, nil
	}
	folder, incidental, err := r.folder(ctx, req)
	if err != nil {
		return Task{}, err
	}
	return r.ofFolder(ctx, folder, incidental)
}

// folder returns a call's folder on this machine, and whether the process merely started there.
func (r *Resolver) folder(ctx context.Context, req Request) (_ string, incidental bool, _ error) {
	switch {
	case strings.Contains(req.Folder, "${"):
		return "", false, advice.New("cwd holds a ${…} variable that nothing has expanded", "give the folder itself")
	case req.Folder != "" && (req.Remote || !filepath.IsAbs(req.Folder) && !config.StartsAtHome(req.Folder)):
		return "", false, advice.New("cwd is not an absolute path", "give the folder's full path")
	}
	folder := cmp.Or(req.Folder, r.Settings.Cwd)
	if folder == "" && req.HostFolder != nil {
		folder = req.HostFolder(ctx)
	}
	switch {
	case folder != "":
		folder, err := config.AbsolutePath(folder, "")
		if err != nil {
			return "", false, fmt.Errorf("cwd %w", err)
		}
		return folder, false, nil
	case req.InProcessFolder:
		if folder, err := os.Getwd(); err == nil {
			return realPath(folder), true, nil
		}
	}
	return "", false, ErrNoTask
}

func named(label, why string) (Task, error) {
	id, err := vault.TaskID(label)
	return Task{ID: id, Why: why}, err
}
