// Package tools is the MCP tools: their schemas, the decoding of their arguments, and
// their results.
//
// Every result has text and structured content, each complete alone, since some hosts
// show only one. A failure is a result too, which says why and what to do next.
package tools

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"mcp-memory/internal/app"
	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/front/report"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service"
)

type tool struct {
	name, description string
	effect            effect
	params            []param
	// inTask means that the call gets its scope with the vaults, and fails if it has none.
	inTask bool
	run    func(context.Context, call) (result, error)
}

// An effect is what a tool can do to memory.
type effect int

const (
	reads effect = iota
	adds
	overwrites
	// overwritesAgain marks a call that does more harm when it is repeated.
	overwritesAgain
)

// A call has all that a tool works with.
type call struct {
	args
	caller scope.Caller
	here   scope.Scope
	memory *app.App
}

type result = report.Report

type fields = map[string]any

func all() []tool {
	return []tool{bindTask, currentTask, listTasks, clearTask, remember, recall, search, forget, notes, memoryContext}
}

// Definitions returns the tools as a client's list has them.
func Definitions() (definitions []mcp.Tool) {
	for _, t := range all() {
		definitions = append(definitions, t.definition())
	}
	return definitions
}

// Register adds the tools to a server.
func Register(s *server.MCPServer, memory *app.App, identify scope.Identify) {
	for _, t := range all() {
		s.AddTool(t.definition(), func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			r := t.handle(ctx, req.Params, identify, call{memory: memory})
			return &mcp.CallToolResult{
				Content: []mcp.Content{mcp.NewTextContent(bounded(r.Text))}, StructuredContent: r.Data,
				IsError: r.Data["success"] == false,
			}, nil
		})
	}
}

func (t tool) definition() mcp.Tool {
	definition := mcp.NewToolWithRawSchema(t.name, t.description, schema(t.params))
	definition.Annotations = mcp.ToolAnnotation{
		ReadOnlyHint:    new(t.effect == reads),
		DestructiveHint: new(t.effect >= overwrites),
		IdempotentHint:  new(t.effect != overwritesAgain),
		OpenWorldHint:   new(false),
	}
	return definition
}

func (t tool) handle(ctx context.Context, req mcp.CallToolParams, identify scope.Identify, c call) result {
	meta := cmp.Or(req.Meta, &mcp.Meta{}).AdditionalFields
	var err error
	if c.caller, err = identify(ctx, withSessionArgument(meta, req.RawArguments), ""); err != nil {
		return failure(err)
	}
	if c.args, err = decodeObject(t.name, t.params, []byte(req.RawArguments)); err != nil {
		return failure(err)
	}
	c.caller = c.caller.In(c.text(taskID.name))
	c.caller.Receipt = &scope.Receipt{}
	if t.inTask {
		c.here, err = c.memory.Locate(ctx, c.caller)
	} else {
		here, _ := c.memory.Resolve(ctx, c.caller) // Any other failure concerns only the task.
		err = here.Admit()
	}
	var r result
	if err == nil {
		r, err = t.run(ctx, c)
	}
	warning := c.memory.TakeLossNotice(ctx, c.here)
	if err != nil {
		r = failure(err)
	} else if r.Notify("\n", c.caller.Receipt.Reach()...); c.caller.Receipt.Unrecorded != "" {
		warning = strings.TrimSpace(warning + " " + c.caller.Receipt.Unrecorded + " Tell the user.")
	}
	if warning != "" {
		r.Text, r.Data["warning"] = warning+"\n"+r.Text, warning
	}
	return r
}

// sessionArgument is in no schema. A plugin that cannot reach a call's _meta puts its session there.
const sessionArgument = "_session"

func withSessionArgument(meta map[string]any, arguments []byte) map[string]any {
	var given map[string]any
	if bytes.Contains(arguments, []byte(sessionArgument)) {
		_ = json.Unmarshal(unwrap(arguments, '{'), &given, lenient) // Decoding them says what is wrong.
	}
	if given[sessionArgument] == nil {
		return meta
	}
	all := map[string]any{scope.SessionMeta: given[sessionArgument]}
	maps.Copy(all, meta)
	return all
}

// A wordedError is already written for a model.
type wordedError string

func (e wordedError) Error() string { return string(e) }

const unchanged = "Nothing was changed."

func failure(err error) result {
	message := sentence(err) + " " + unchanged
	_, cure := advice.Split(err)
	switch worded, ok := errors.AsType[wordedError](err); {
	case ok:
		message = string(worded)
	case errors.Is(err, scope.ErrNoTask):
		message = "Pass `taskId`: this session has no task. Take one from memory_list_tasks, get your folder's " +
			"from memory_context with `cwd`, or name a new one. " + unchanged
	case service.MayHaveChanged(err):
		message = sentence(err) + " Check what is stored before you try again."
	case cure == "":
		// An error that is the caller's to mend says how.
		message += " Tell the user, and go on without it."
	}
	message = bounded(guard.Redact(message))
	return result{Text: message, Data: fields{"success": false, "error": message}}
}

func sentence(err error) string { return "Error: " + err.Error() + "." }

// bounded is the last guard of a result's size. Tools that return lists stay below it
// by leaving out whole items.
func bounded(s string) string {
	const slack = 1500
	if head := text.HeadBytes(s, guard.MaxResult+slack); len(head) < len(s) {
		return fmt.Sprintf("%s%s\n[%s more characters are left out.]", head, text.Ellipsis,
			text.Number(text.Len(s[len(head):])))
	}
	return s
}

// didYouMean returns a sentence that offers some names, if there are any.
func didYouMean(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return " Did you mean " + text.Quoted(names, " or ") + "?"
}
