package hook

import (
	"cmp"
	"context"
	"os"

	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/internal/agent"
	"mcp-memory/internal/agent/block"
	"mcp-memory/internal/agent/toolcall"
	"mcp-memory/internal/hosts/host"
)

// decoded returns a host's event as the agent package takes it.
func (e event) decoded(h host.Host, moment host.Moment) agent.Event {
	d := agent.Event{Caller: e.caller(h)}
	switch moment {
	case host.Start:
		d.Moment, d.Options, d.Sync = agent.Start, e.blockOptions(h.Hooks), e.syncMode(h.Hooks)
		if h.Hooks.DropsBlock && e.Source == "clear" {
			d.Moment = agent.Cleared
		}
	case host.Subagent, host.Delegation:
		d.Moment, d.Options, d.Caller.Agent = agent.Start, e.blockOptions(h.Hooks), cmp.Or(e.AgentID, "subagent")
	case host.Prompt:
		d.Moment, d.Prompt = agent.Prompt, e.Prompt
	case host.BeforeTool:
		d.Moment, d.Call = agent.BeforeTool, e.call(h)
	case host.AfterWrite:
		d.Moment, d.Caller.Task = agent.AfterWrite, e.call(h).Task
	case host.AfterTool:
		d.Moment, d.Call = agent.AfterTool, e.finishedCall(h)
	case host.Stop:
		d.Moment = agent.Stop
	}
	if h.Hooks.DropsBlock && d.Caller.Agent == "" {
		d.Transcript = cmp.Or(e.TranscriptPath, os.DevNull)
	}
	// Only the session's own events name its project. Those of its tools and subagents follow the shell.
	if isOwn := (moment == host.Start || moment == host.Prompt) && e.AgentID == ""; h.Session.Wanders && isOwn {
		d.Folder = d.Caller.HostFolder(context.Background())
	} else {
		d.Caller.Wandered = h.Session.Wanders
	}
	return d
}

func (e event) blockOptions(h host.Hooks) block.Options {
	resumed := e.Source == "resume"
	opts := block.Options{FreshContext: !resumed, Resumed: resumed && h.KeepsBlock, Fits: h.Fits}
	if h.Fits != nil && e.Source == "fork" {
		opts.Fits = func(block string) bool { return h.Fits(block + forkNotice) }
	}
	return opts
}

func (e event) syncMode(h host.Hooks) agent.SyncMode {
	switch {
	case e.Source == "compact":
		return agent.Never
	case h.Plugin != "":
		return agent.Once
	}
	return agent.Always
}

func (e event) call(h host.Host) toolcall.Call {
	return toolcall.Decode(e.ToolName, e.ToolInput, e.folder(), h.Dialect())
}

// finishedCall also has a command's failure, and the files that it has read.
func (e event) finishedCall(h host.Host) toolcall.Call {
	c := e.call(h)
	if c.Files != nil {
		c.Refused = c.Edits && (e.Error+e.ErrorMessage != "" || toolcall.IsRefusal(e.response()))
		return c
	}
	if c.Failure = string(cmp.Or(e.Error, e.ErrorMessage)); c.Failure == "" && c.Line != "" {
		c.ReadResult(e.response(), h.Hooks.NoExitCode)
	}
	if h.Hooks.ReadsByShell {
		c.Files = c.FilesInLine()
	}
	return c
}

func (e event) response() jsontext.Value {
	switch {
	case e.ToolOutput != "":
		return jsontext.Value(e.ToolOutput)
	case e.ToolResult != nil:
		return e.ToolResult
	}
	return e.ToolResponse
}
