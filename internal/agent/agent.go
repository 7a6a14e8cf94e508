// Package agent decides what memory says at each moment of an agent's session: the block at its start, offers on a
// prompt, a file or a failure, a hold before a known mistake, and a reminder of a step that is left undone.
//
// [Agent.Handle] is the one entry. It finds the event's scope, reads the session, decides in functions that do no I/O,
// and saves the session once. The hook, the plugins and the page only decode events and encode replies.
package agent

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mcp-memory/internal/agent/block"
	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/agent/toolcall"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service"
	"mcp-memory/internal/service/usage"
)

// A Moment is a kind of event.
type Moment int

// The moments.
const (
	// Start is the start of a session or a subagent, or any other request for the block.
	Start Moment = iota + 1
	// Cleared means that the host has dropped the block, and takes no reply now.
	Cleared
	Prompt
	BeforeTool
	AfterTool
	// AfterWrite is after one of our own tools has changed a vault.
	AfterWrite
	// Stop is the end of a turn, unless the user has interrupted it or the model is only planning.
	Stop
)

// An Event is something that happens in a session.
type Event struct {
	Moment Moment
	Caller scope.Caller
	// Prompt is all that the user sent.
	Prompt string
	Call   toolcall.Call

	// Options and Sync are for a Start.
	Options block.Options
	Sync    SyncMode

	// ShowsLines means that the user sees a reply's Lines.
	ShowsLines bool
	// Folder, unless empty, is to be kept as the session's, since the host's later events may have another.
	Folder string
	// Transcript, unless empty, is the file of a host that drops the block without telling.
	Transcript string
}

// A Reply is what memory has to say to an event. Each part may be empty.
type Reply struct {
	// Text goes into the model's context. Before a tool, it is the reason for holding the call, and at a
	// Stop for sending the turn back.
	Text string
	// Lines are for the user alone.
	Lines Lines
	// Block has the details of a Start's Text, and Offered the keys of the entries in an offer.
	Block   block.Block
	Offered []string
}

// An Agent is safe for concurrent use.
type Agent struct {
	memory   *service.Service
	settings *config.Settings
	sessions *session.Store
	blocks   *block.Loader
}

// New returns an Agent that answers from a service's memory.
func New(memory *service.Service, sessions *session.Store) *Agent {
	return &Agent{memory, memory.Settings(), sessions, block.NewLoader(memory)}
}

// Handle answers an event. After an error, no call is held.
func (a *Agent) Handle(ctx context.Context, e Event) (reply Reply, err error) {
	if !a.matters(e) {
		return Reply{}, nil
	}
	// This comes first: a new clone must not take a task by what an earlier sync has said.
	synced := a.syncFirst(ctx, e)
	x, err := a.open(ctx, e)
	switch {
	case e.Moment == Start:
		reply, err = x.start(ctx, err, synced)
	case err != nil && !errors.Is(err, scope.ErrNoTask):
	case x.owesBlock():
		return a.payBlock(ctx, e)
	case e.Moment == Cleared:
		err = x.save(ctx, nil, func(shown *session.Shown) { shown.BlockOwed = true })
	case err != nil:
		err = nil // Without a task there is nothing to offer or to hold.
	case e.Moment == BeforeTool:
		reply, err = x.hold(ctx)
	case e.Moment == Stop:
		reply, err = x.stop(ctx)
	case e.Moment == AfterWrite:
		reply.Lines, err = x.ruleChanges(ctx)
	default:
		reply, err = x.offer(ctx)
	}
	if e.Moment != Start && reply.Text != "" {
		a.memory.Tally(x.here.Task.ID, usage.Activity{Characters: text.Len(reply.Text)})
	}
	if e.ShowsLines && e.Caller.Agent == "" && (e.Moment == Prompt || e.Sync == Always) {
		for _, sentence := range a.memory.TakeDeletions(ctx, x.here) {
			reply.Lines = append(reply.Lines, line("deletion", sentence)...)
		}
	}
	if !e.ShowsLines {
		reply.Lines = nil
	}
	return reply, err
}

// Block returns a caller's block, and notes that its session has been shown it.
func (a *Agent) Block(ctx context.Context, c scope.Caller) (block.Block, error) {
	reply, err := a.Handle(ctx, Event{Moment: Start, Caller: c})
	return reply.Block, err
}

// matters is false for the many calls of tools that need not even their task looked up.
func (a *Agent) matters(e Event) bool {
	switch c := e.Call; e.Moment {
	case BeforeTool:
		return a.mayHold(e.Caller) && (c.Line != "" || c.Edits)
	case AfterTool:
		return c.Failure != "" || len(c.Files) > 0 || e.Transcript != ""
	case Stop:
		return a.mayHold(e.Caller) && e.Caller.Agent == ""
	case AfterWrite:
		return e.ShowsLines
	}
	return true
}

// An exchange is one event on its way to a reply.
type exchange struct {
	*Agent
	Event
	here scope.Scope
	now  time.Time
	// main is the state of the session as a whole, and own that of the model which gets the reply. They differ only
	// for a subagent.
	main, own session.State
}

// open returns an exchange even after an error. Its scope then has no task.
func (a *Agent) open(ctx context.Context, e Event) (*exchange, error) {
	// A call's own folder says in which of the project's worktrees the agent is.
	e.Caller.AgentFolder = cmp.Or(e.Call.Folder, e.Caller.AgentFolder)
	if len(e.Call.Files) > 0 && filepath.IsAbs(e.Call.Files[0]) {
		e.Caller.AgentFolder = filepath.Dir(e.Call.Files[0])
	}
	here, err := a.memory.Resolve(ctx, e.Caller)
	x := &exchange{a, e, here, a.memory.Now(), here.SessionState, here.SessionState}
	if e.Caller.Agent == "" {
		return x, err
	}
	var mainErr, ownErr error
	x.main, mainErr = a.sessions.Get(ctx, e.Caller.MainSession())
	x.own, ownErr = a.sessions.Get(ctx, x.ownKey())
	return x, cmp.Or(mainErr, ownErr, err)
}

// ownKey returns the key under which we note what the caller's model has been shown.
func (x *exchange) ownKey() session.Key {
	key := x.Caller.Session
	if x.Caller.Agent != "" && key.ID != "" {
		key.ID += "\x00" + x.Caller.Agent
	}
	return key
}

// agentID tells the caller from the session's other agents.
func (x *exchange) agentID() string { return session.Hash(x.ownKey().ID) }

// save runs an event's decisions, either of which may be nil, and stores what they change. Hooks run side by side, so
// a decision that changes anything runs again under the session's lock.
func (x *exchange) save(ctx context.Context, work func(*session.Work), shown func(*session.Shown)) error {
	onMain := func(state *session.State) {
		if state.Folder = cmp.Or(x.Folder, state.Folder); work != nil {
			work(&state.Work)
		}
	}
	onOwn := func(state *session.State) {
		if shown != nil {
			shown(&state.Shown)
		}
	}
	main, own := x.Caller.MainSession(), x.ownKey()
	if main != own {
		return errors.Join(x.sessions.Update(ctx, main, x.main, onMain), x.sessions.Update(ctx, own, x.own, onOwn))
	}
	return x.sessions.Update(ctx, main, x.main, func(state *session.State) {
		onMain(state)
		onOwn(state)
	})
}

// joined leaves out the parts that are empty.
func joined(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}
