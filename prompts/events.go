package prompts

import (
	"context"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/mark3labs/mcp-go/mcp"

	"mcp-memory/internal/agent"
	"mcp-memory/internal/agent/toolcall"
	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/match/shell"
	"mcp-memory/internal/project/scope"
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

func (f front) handle(ctx context.Context, e agent.Event) (string, error) {
	reply, err := f.memory.Agent.Handle(ctx, e)
	return reply.Text, err
}

func callIn(args map[string]string) toolcall.Call {
	if tool := args["tool"]; tool != "" {
		call := toolcall.Decode(tool, jsontext.Value(args["input"]), "", shell.Bash)
		if call.Line != "" {
			call.Failure = call.FailureIn(jsontext.Value(args["result"]), false)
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

// check answers whether to hold a call.
func (f front) check(ctx context.Context, c scope.Caller, args map[string]string) (string, error) {
	call := callIn(args)
	call.Edits = call.Edits || args["path"] != ""
	return f.handle(ctx, agent.Event{Moment: agent.BeforeTool, Caller: c, Call: call})
}

func (f front) checkTurn(ctx context.Context, c scope.Caller, _ map[string]string) (string, error) {
	return f.handle(ctx, agent.Event{Moment: agent.Stop, Caller: c})
}

// recall answers a prompt, a tool's result, or both.
func (f front) recall(ctx context.Context, c scope.Caller, args map[string]string) (string, error) {
	isGiven := func(name string) bool {
		_, ok := args[name]
		return ok
	}
	e := agent.Event{Moment: agent.AfterTool, Caller: c, Prompt: args["query"], Call: callIn(args)}
	if isGiven("query") {
		e.Moment = agent.Prompt
	} else if !slices.ContainsFunc([]string{"path", "output", "tool"}, isGiven) {
		return "", advice.New("query is required", "give what the user said, or else a path or an output")
	}
	return f.handle(ctx, e)
}
