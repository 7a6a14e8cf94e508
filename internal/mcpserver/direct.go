package mcpserver

import (
	"context"
	stdjson "encoding/json"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/mark3labs/mcp-go/mcp"
)

// The library reads a request five times and its reply three, which takes longer than most
// tools do. So a plain call goes straight to its tool. Anything else is left to the library:
// the newer era, a member that is not listed here, and all that is malformed.
type plainCall struct {
	Name      string         `json:"name"`
	Arguments jsontext.Value `json:"arguments"`
	Meta      map[string]any `json:"_meta"`
}

type plainReply struct {
	Version string             `json:"jsonrpc"`
	ID      stdjson.RawMessage `json:"id"`
	Result  struct {
		Content           []mcp.Content `json:"content"`
		IsError           bool          `json:"isError,omitempty"`
		StructuredContent any           `json:"structuredContent"`
	} `json:"result"`
}

// callDirectly returns nil if a message is no plain call.
func (s *stdio) callDirectly(ctx context.Context, m message) (response any) {
	var call plainCall
	hasID := m.ID.Kind() == '0' || m.ID.Kind() == '"'
	if m.Method != mcp.MethodToolsCall || !m.wellFormed || !hasID ||
		json.Unmarshal(m.Params, &call, json.RejectUnknownMembers(true)) != nil {
		return nil
	}
	tool := s.server.GetTool(call.Name)
	if tool == nil || call.Meta[mcp.MetaKeyProtocolVersion] != nil {
		return nil
	}
	failure := func(why any) any {
		return refuse(m.ID, mcp.INTERNAL_ERROR, fmt.Errorf("%s failed because of a bug: %v", call.Name, why)).refusal
	}
	defer func() {
		if why := recover(); why != nil {
			response = failure(why)
		}
	}()
	result, err := tool.Handler(ctx, mcp.CallToolRequest{Params: mcp.CallToolParams{
		Name: call.Name, RawArguments: stdjson.RawMessage(call.Arguments), Meta: &mcp.Meta{AdditionalFields: call.Meta},
	}})
	if err != nil {
		return failure(err)
	}
	reply := &plainReply{Version: mcp.JSONRPC_VERSION, ID: stdjson.RawMessage(m.ID)}
	reply.Result.Content, reply.Result.IsError = result.Content, result.IsError
	reply.Result.StructuredContent = result.StructuredContent
	return reply
}
