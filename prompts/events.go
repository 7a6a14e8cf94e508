package prompts

import (
	"context"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/mark3labs/mcp-go/mcp"

	"mcp-memory/internal/agent"
	"mcp-memory/internal/agent/block"
	"mcp-memory/internal/agent/toolcall"
	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/hosts/host"
	"mcp-memory/internal/match/shell"
)

// A plugin gives a tool's call as its host has it. A client may also name the command or the files itself.
var (
	toolArguments = []mcp.PromptArgument{
		{Name: "tool", Description: "The name of a host's tool, in place of the arguments above."},
		{Name: "input", Description: "That tool's arguments, as JSON."},
	}
	checkArguments = append([]mcp.PromptArgument{
		{Name: "command", Description: "A command that is about to run."},
		{Name: "shell", Description: "Its shell: bash (default), powershell or cmd."},
		{Name: "path", Description: "A file that is about to be written, or one on each line."},
		{Name: "content", Description: "The text that the edit adds."},
		{Name: "folder", Description: "Where relative paths start."},
	}, toolArguments...)
	recallArguments = slices.Concat([]mcp.PromptArgument{
		{Name: "query", Description: "What the user said."},
		{Name: "path", Description: "A file that was read or written, or one on each line."},
		{Name: "output", Description: "The output of a command that failed."},
		{Name: "command", Description: "That command."},
	}, toolArguments, []mcp.PromptArgument{{Name: "result", Description: "Its output and exitCode, as JSON."}})
)

func callIn(args map[string]string) toolcall.Call {
	if tool := args["tool"]; tool != "" {
		call := toolcall.Decode(tool, jsontext.Value(args["input"]), "", shell.Bash)
		if call.Line != "" {
			call.ReadResult(jsontext.Value(args["result"]), false)
		}
		return call
	}
	call := toolcall.Call{
		Line: args["command"], Folder: args["folder"], Content: args["content"], Failure: args["output"],
	}
	call.Files = strings.FieldsFunc(args["path"], func(r rune) bool { return r == '\n' || r == '\r' })
	if args["shell"] == "powershell" || args["shell"] == "cmd" {
		call.Dialect = shell.Windows
	}
	return call
}

// An eventFunc decodes the arguments of a prompt.
type eventFunc func(args map[string]string) (agent.Event, error)

func start(omit block.Parts) eventFunc {
	return func(args map[string]string) (agent.Event, error) {
		opts := block.Options{Omit: omit, FreshContext: args["compacted"] == "true"}
		return agent.Event{Moment: agent.Start, Options: opts, Sync: agent.Once}, nil
	}
}

func beforeTool(args map[string]string) (agent.Event, error) {
	call := callIn(args)
	call.Edits = call.Edits || args["path"] != ""
	return agent.Event{Moment: agent.BeforeTool, Call: call}, nil
}

func stop(map[string]string) (agent.Event, error) { return agent.Event{Moment: agent.Stop}, nil }

// promptOrResult decodes what the user has said, a tool's result, or both.
func promptOrResult(args map[string]string) (agent.Event, error) {
	isGiven := func(name string) bool {
		_, ok := args[name]
		return ok
	}
	e := agent.Event{Moment: agent.AfterTool, Prompt: args["query"], Call: callIn(args)}
	switch {
	case isGiven("query"):
		e.Moment = agent.Prompt
	case host.IsOurWrite(args["tool"]):
		e.Moment = agent.AfterWrite
	case !slices.ContainsFunc([]string{"path", "output", "tool"}, isGiven):
		return e, advice.New("query is required", "give what the user said, or else a path or an output")
	}
	return e, nil
}

// passing returns the function that takes an event to the agent package.
func (f front) passing(decode eventFunc) replyFunc {
	return func(ctx context.Context, r request) (agent.Reply, error) {
		e, err := decode(r.args)
		if err != nil {
			return agent.Reply{}, err
		}
		e.Caller, e.ShowsLines = r.caller, r.wantsLines && f.memory.Settings().ShowActivity
		if e.Moment == agent.AfterWrite {
			e.Caller.Task = e.Call.Task
		}
		return f.memory.Agent.Handle(ctx, e)
	}
}
