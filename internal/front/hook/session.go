package hook

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strconv"

	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/base/fspath"
	"mcp-memory/internal/hosts/host"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service"
)

// caller is in the task that the host's server is in. So the project's folder comes
// before the event's, which follows the agent's shell from folder to folder.
func (e event) caller(h host.Host) service.Caller {
	c := service.Caller{Client: h.Name, Agent: e.AgentID}
	c.Session.ID, c.InProcessFolder, c.AgentFolder = cmp.Or(e.SessionID, e.ConversationID), true, e.Cwd
	if h.Session.OwnSubagents && e.AgentID != "" {
		c.Session.ID, c.Session.Parent = e.AgentID, c.Session.ID
	}
	var folders []string
	for _, variable := range h.Session.Project {
		folders = append(folders, os.Getenv(variable))
	}
	// Any other variable may be inherited from an outer host.
	folders = append(append(folders, e.WorkspaceRoots...), e.Cwd, scope.ProjectVariable())
	c.HostFolder = func(context.Context) (folder string) {
		for _, candidate := range folders {
			folder = cmp.Or(folder, fspath.FolderOfURI(candidate))
		}
		return folder
	}
	return c
}

// sessionsFolder keeps the folder of a session's own events, and gives it for those of its tools
// and subagents.
func (a answerer) sessionsFolder(moment host.Moment) func(context.Context) string {
	sessions, key, ofEvent := a.memory.Sessions(), session.Key{ID: a.event.SessionID}, a.caller.HostFolder
	isOwn := (moment == host.Start || moment == host.Prompt) && a.event.AgentID == ""
	return func(ctx context.Context) string {
		// Without the state there is no task either, and that is reported.
		state, _ := sessions.Get(ctx, key)
		folder := ofEvent(ctx)
		if !isOwn {
			return cmp.Or(state.Folder, folder)
		}
		if state.Folder != folder {
			_ = sessions.Change(ctx, key, func(state *session.State) { state.Folder = folder })
		}
		return folder
	}
}

// announce tells the host's running server that its session has another ID now.
func announce(ctx context.Context, sessions *session.Store, h host.Host, e event) (err error) {
	isNew := slices.Contains([]string{"clear", "resume", "fork", "new"}, e.Source) && e.SessionID != "" &&
		e.AgentID == ""
	if h.Session.Variable == "" || !isNew {
		return nil
	}
	// The host is our parent, unless a shell stands in between.
	named, _ := strconv.Atoi(os.Getenv(h.Session.ProcessVariable))
	for _, pid := range slices.Compact([]int{os.Getppid(), cmp.Or(named, os.Getppid())}) {
		err = errors.Join(err, sessions.SetSuccessor(ctx, pid, e.SessionID))
	}
	return err
}
