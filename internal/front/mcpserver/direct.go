package mcpserver

import (
	"context"
	stdjson "encoding/json"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/mark3labs/mcp-go/mcp"
)

// A plainCall is a well-formed call of a tool in the older era, with no other members than these.
type plainCall struct {
	Name      string         `json:"name"`
	Arguments jsontext.Value `json:"arguments"`
	Meta      map[string]any `json:"_meta"`
}

func (m message) plainCall() (_ plainCall, ok bool) {
	var request struct {
		Version string         `json:"jsonrpc"`
		ID      jsontext.Value `json:"id"`
		Method  string         `json:"method"`
		Params  plainCall      `json:"params"`
	}
	if m.Method != mcp.MethodToolsCall || json.Unmarshal(m.line, &request, json.RejectUnknownMembers(true)) != nil {
		return plainCall{}, false
	}
	hasID := m.ID.Kind() == '0' || m.ID.Kind() == '"'
	isOlderEra := request.Params.Meta[mcp.MetaKeyProtocolVersion] == nil
	return request.Params, request.Version == mcp.JSONRPC_VERSION && hasID && isOlderEra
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

// callDirectly answers a plain call, and returns nil for any other message. The library reads a
// request and its reply several times each, which takes longer than most tools do.
func (s *stdio) callDirectly(ctx context.Context, m message) (response any) {
	call, ok := m.plainCall()
	tool := s.server.GetTool(call.Name)
	if !ok || tool == nil {
		return nil
	}
	failure := func(why any) any {
		return errorReply(m.ID, mcp.INTERNAL_ERROR, fmt.Errorf("%s failed because of a bug: %v", call.Name, why))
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
