package scope

import (
	"cmp"
	"context"

	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/service/history"
	"mcp-memory/internal/service/token"
)

// The clients through which a person calls.
const (
	CommandLine = "command line"
	WebPage     = "web page"
)

// A Caller is who makes a call, and all that the call says about where it belongs.
type Caller struct {
	// Client names the program that calls.
	Client string
	// ByHand means that a person calls. No mode holds them back.
	ByHand bool
	// Grant is what the caller's token allows. It is nil for the owner, who may do everything.
	Grant   *token.Grant
	Session session.Key
	// Agent names a subagent, which is in its session's task but has a context of its own.
	Agent string

	// Task is the call's own taskId, and ConnectionTask comes from an HTTP header.
	Task, ConnectionTask string
	// Folder is the session's working folder.
	Folder string
	// HostFolder, unless nil, asks the host for its project's folder.
	HostFolder func(context.Context) string
	// Wandered means that HostFolder follows the agent's shell, so the folder in the session's state comes first.
	Wandered bool
	// AgentFolder is where the agent is at work. It never picks the task, only one of its project's worktrees.
	AgentFolder string
	// InProcessFolder lets the process's own folder serve as a last resort.
	InProcessFolder bool
	// Remote means that Folder is on another machine, and so only a name.
	Remote bool

	// Receipt, unless nil, gets what the call's writes have to say beside their results.
	Receipt *Receipt
}

// A Receipt has the side effects of a call's writes.
type Receipt struct {
	// Change is the ID by which the last write can be undone. If there is none, Unrecorded says why.
	Change     string `json:"change,omitempty"`
	Unrecorded string `json:"unrecorded,omitempty"`
	// Leaves means that sync takes text out of a project that stays at home, and Deletes that it deletes elsewhere.
	Leaves  bool `json:"leaves,omitzero"`
	Deletes bool `json:"deletes,omitzero"`
}

// Reach says what the writes do on other machines, if their writer may not expect that.
func (r Receipt) Reach() (sentences []string) {
	if r.Leaves {
		sentences = append(sentences, "This project stays on this machine, but what this was written to travels: "+
			"sync takes the text to the other machines.")
	}
	if r.Deletes {
		sentences = append(sentences, "Sync deletes that on the other machines too.")
	}
	return sentences
}

// In returns the caller naming a task, unless task is empty.
func (c Caller) In(task string) Caller {
	c.Task = cmp.Or(task, c.Task)
	return c
}

// As returns the owner, acting for a user.
func (c Caller) As(user string) Caller {
	c.Grant = &token.Grant{User: user}
	return c
}

// Sign says in a record who made the change.
func (c Caller) Sign(r history.Record) history.Record {
	r.Client, r.Session = guard.Redact(c.Client), guard.Redact(c.Session.ID)
	if c.Grant != nil {
		r.Token = c.Grant.Name
	}
	return r
}

// MainSession returns the caller's session or, for a subagent that has one of its own, its parent's.
func (c Caller) MainSession() session.Key {
	if c.Agent != "" && c.Session.Parent != "" {
		return session.Key{ID: c.Session.Parent, Owner: c.Session.Owner}
	}
	return c.Session
}

// SessionMeta is the field of an MCP request's _meta in which a client names its session.
const SessionMeta = "mcp-memory/session"

// Identify finds the caller of an MCP request, from its _meta and from the argument that names a session, if any.
type Identify func(ctx context.Context, meta map[string]any, session string) (Caller, error)
