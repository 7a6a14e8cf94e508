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
)

// caller is in the task that the host's server is in. So the project's folder comes
// before the event's, which follows the agent's shell from folder to folder.
func (e event) caller(h host.Host) scope.Caller {
	c := scope.Caller{Client: h.Name, Agent: e.AgentID, InProcessFolder: true, AgentFolder: e.Cwd}
	c.Session.ID = cmp.Or(e.SessionID, e.ConversationID)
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
