package mcpserver

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/mark3labs/mcp-go/mcp"

	"mcp-memory/internal/guard"
)

// A message is one line of input, read just enough to know where it goes.
type message struct {
	Method mcp.MCPMethod  `json:"method"`
	ID     jsontext.Value `json:"id"`
	Result jsontext.Value `json:"result"`
	Error  jsontext.Value `json:"error"`

	line []byte
	// refusal, unless nil, is the reply to a line that is too long.
	refusal any
}

// readMessage skips blank lines, and never holds more than the limit of one message.
func readMessage(in *bufio.Reader) (m message, err error) {
	// Of a line that is too long, the end is kept too: some clients put the ID there.
	const tailLength = 256
	var tail []byte
	for len(m.line) == 0 && err == nil || errors.Is(err, bufio.ErrBufferFull) {
		var part []byte
		if part, err = in.ReadSlice('\n'); tail == nil && len(m.line)+len(bytes.TrimRight(part, "\r\n")) <= guard.MaxMessage {
			m.line = append(m.line, part...)
		} else {
			tail = append(tail, part...)
			tail = tail[max(len(tail)-tailLength, 0):]
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			m.line = bytes.TrimSpace(bytes.TrimPrefix(m.line, []byte("\uFEFF")))
		}
	}
	if err != nil && (len(m.line) == 0 || !errors.Is(err, io.EOF)) {
		return message{}, err
	}
	// The server reports bad JSON. Of a line that was cut, the first members still arrive.
	_ = json.Unmarshal(m.line, &m, jsontext.AllowInvalidUTF8(true))
	if tail != nil {
		return message{refusal: tooLong(m.ID, tail)}, nil
	}
	return m, nil
}

var lastID = regexp.MustCompile(`"id"\s*:\s*("[^"]*"|-?\d+)[^{}]*\}\s*$`)

func tooLong(rawID, tail []byte) mcp.JSONRPCError {
	if match := lastID.FindSubmatch(tail); rawID == nil && match != nil {
		rawID = match[1]
	}
	var id mcp.RequestId
	_ = id.UnmarshalJSON(rawID) // With no ID, the reply's is null.
	return mcp.NewJSONRPCError(id, mcp.INVALID_REQUEST, "The message is over the limit of 4 MiB. Nothing was changed. Send less at a time.", nil)
}
