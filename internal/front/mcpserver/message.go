package mcpserver

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/mark3labs/mcp-go/mcp"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/lazy"
)

// A message is one line of input, read just enough to know where it goes.
type message struct {
	Method mcp.MCPMethod  `json:"method"`
	ID     jsontext.Value `json:"id"`
	Result jsontext.Value `json:"result"`
	Error  jsontext.Value `json:"error"`

	line []byte
	// refusal, unless nil, is the reply to a line that is over a limit.
	refusal any
}

// readLine never holds more than the limit of one message. Of a longer line it also
// returns the end, where some clients put the ID.
func readLine(in *bufio.Reader) (line, tail []byte, err error) {
	const tailLength = 256
	for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
		var part []byte
		part, err = in.ReadSlice('\n')
		if tail == nil && len(line)+len(bytes.TrimRight(part, "\r\n")) <= guard.MaxMessage {
			line = append(line, part...)
		} else {
			tail = append(tail, part...)
			tail = tail[max(len(tail)-tailLength, 0):]
		}
	}
	return bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))), tail, err
}

// readMessage skips blank lines.
func readMessage(in *bufio.Reader) (m message, err error) {
	var tail []byte
	for len(m.line) == 0 && err == nil {
		m.line, tail, err = readLine(in)
	}
	if err != nil && (len(m.line) == 0 || !errors.Is(err, io.EOF)) {
		return message{}, err
	}
	// The server reports bad JSON. Of a line that was cut, the first members still arrive.
	_ = json.Unmarshal(m.line, &m, jsontext.AllowInvalidUTF8(true))
	if tail != nil {
		if match := lastID().FindSubmatch(tail); m.ID == nil && match != nil {
			m.ID = match[1]
		}
		return message{refusal: errorReply(m.ID, mcp.INVALID_REQUEST, ErrTooLong)}, nil
	}
	if err := CheckValues(m.line); err != nil {
		return message{refusal: errorReply(m.ID, mcp.INVALID_REQUEST, err)}, nil
	}
	return m, nil
}

var lastID = lazy.Regexp(`"id"\s*:\s*("[^"]*"|-?\d+)[^{}]*\}\s*$`)

func errorReply(rawID []byte, code int, why error) mcp.JSONRPCError {
	var id mcp.RequestId
	_ = id.UnmarshalJSON(rawID) // With no ID, the reply's is null.
	return mcp.NewJSONRPCError(id, code, why.Error(), nil)
}

// ErrTooLong refuses a message of more than [guard.MaxMessage] bytes.
var ErrTooLong = advice.New("the message is over the limit of 4 MiB, so nothing was changed", "send less at a time")

// CheckValues refuses a message with far more values than any call can use, of which the
// library would build a tree forty times the message's size. It also refuses a huge name,
// which the library would quote whole in its error.
func CheckValues(data []byte) error {
	const mostValues, longestName = 100_000, 32 << 10
	if len(data) <= longestName {
		return nil
	}
	dec := jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowInvalidUTF8(true),
		jsontext.AllowDuplicateNames(true))
	for range mostValues {
		start := dec.InputOffset()
		if _, err := dec.ReadToken(); err != nil {
			return nil //nolint:nilerr // It has ended, or the library will say what is wrong with it.
		}
		if dec.InputOffset()-start > longestName && slices.Contains(names, dec.StackPointer()) {
			return advice.Errorf("%s is far too long, so nothing was changed", dec.StackPointer()).
				Fix("check what the client sends")
		}
	}
	return advice.Errorf("the message has too many values, so nothing was changed").
		Fix("there is a limit of %d operations and a limit of %d tags", guard.MaxBatch, guard.MaxTags)
}

// names are the places in a message that say what it asks for.
var names = []jsontext.Pointer{"/method", "/params/name", "/params/uri", "/params/ref/name", "/params/ref/uri"}
