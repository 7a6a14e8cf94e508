package prompts

import (
	"context"
	"strings"

	"mcp-memory/internal/agent/wording"
	"mcp-memory/internal/match/shell"
	"mcp-memory/internal/service"
)

// check answers the prompt by which a plugin asks, before a tool's call, whether to hold it.
func (f front) check(ctx context.Context, c service.Caller, args map[string]string) (string, error) {
	action := service.Action{
		Command: args["command"], Files: strings.FieldsFunc(args["path"], isLineEnd), Folder: args["folder"],
		Content: args["content"],
	}
	if args["shell"] == "powershell" || args["shell"] == "cmd" {
		action.Dialect = shell.Windows
	}
	hold, err := f.service.Check(ctx, c, action)
	reason := wording.Hold(hold)
	f.service.Added(hold.Task, reason)
	return reason, err
}
