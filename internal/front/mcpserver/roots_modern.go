package mcpserver

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/mark3labs/mcp-go/mcp"

	"mcp-memory/internal/project/scope"
)

// From 2026-07-28 a server sends no requests. It answers one with a question, and the client
// sends that request again with the answer. Nothing says when roots change, so none is kept.
const rootsQuestion = "roots"

type rootKey struct{}

func answeredRoot(ctx context.Context) string {
	folder, _ := ctx.Value(rootKey{}).(string)
	return folder
}

var inATask = []mcp.MCPMethod{mcp.MethodToolsCall, mcp.MethodPromptsGet, mcp.MethodResourcesRead}

// dispatch answers a request. If that has no task and the client offers roots, it asks for those instead.
func (s *stdio) dispatch(r *request) any {
	var req struct {
		ID     mcp.RequestId
		Params struct {
			Meta           map[string]any `json:"_meta"`
			Arguments      struct{ TaskID, Cwd, Session string }
			RequestState   string
			InputResponses map[string]json.RawMessage
		}
	}
	// Most requests are spared a second reading.
	if !slices.Contains(inATask, r.Method) || !bytes.Contains(r.line, []byte(`"roots"`)) {
		return s.server.HandleMessage(r.ctx, r.line)
	}
	_ = json.Unmarshal(r.line, &req) // The server reports what is wrong with it.
	ctx, params := r.ctx, req.Params
	namesTask := params.Arguments.TaskID != "" || params.Arguments.Cwd != ""
	switch {
	case objectIn(params.Meta, mcp.MetaKeyClientCapabilities)["roots"] == nil || namesTask:
	case params.InputResponses != nil || params.RequestState != "":
		ctx = context.WithValue(ctx, rootKey{}, firstFolder(params.InputResponses[rootsQuestion]))
	case s.lacksTask(ctx, params.Meta, params.Arguments.Session):
		// The library's own form has no params, which the official Go client cannot read.
		question := map[string]any{"method": mcp.MethodListRoots, "params": struct{}{}}
		return mcp.NewJSONRPCResultResponse(req.ID, map[string]any{
			"resultType": mcp.ResultTypeInputRequired, "requestState": rootsQuestion,
			"inputRequests": map[string]any{rootsQuestion: question},
		})
	}
	return s.server.HandleMessage(ctx, r.line)
}

func (s *stdio) lacksTask(ctx context.Context, meta map[string]any, session string) bool {
	c, err := identifier(s.memory)(ctx, meta, session)
	if err == nil && c.HostFolder != nil {
		_, err = s.memory.Resolve(ctx, c)
	}
	return errors.Is(err, scope.ErrNoTask)
}
