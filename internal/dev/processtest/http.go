package processtest

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os/exec"
	"regexp"
)

var urlPattern = regexp.MustCompile(`https?://127\.0\.0\.1:\d+[^\s"]*`)

// StartListening starts a program, and returns the first loopback URL that it prints. The
// rest of its output goes to log.
func StartListening(cmd *exec.Cmd, log io.Writer) (url string, err error) {
	pipe, err := cmd.StdoutPipe()
	if err != nil {
		return "", err
	}
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		return "", err
	}
	output, seen := bufio.NewReader(pipe), ""
	for url == "" {
		line, err := output.ReadString('\n')
		seen += line
		if err != nil {
			return "", fmt.Errorf("%s printed no URL: %s", cmd.Path, seen)
		}
		url = urlPattern.FindString(line)
	}
	go io.Copy(log, output) //nolint:errcheck // It ends when the program does.
	return url, nil
}

// A Response is all of an HTTP reply.
type Response struct {
	Status int
	Header http.Header
	Body   string
}

// Post sends a value as JSON. A later header overrules an earlier one.
func Post(ctx context.Context, url string, value any, headers ...http.Header) (Response, error) {
	body, encodingErr := json.Marshal(value)
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err := cmp.Or(encodingErr, err); err != nil {
		return Response{}, err
	}
	req.Header.Set("Content-Type", "application/json")
	for _, header := range headers {
		maps.Copy(req.Header, header)
	}
	req.Host = cmp.Or(req.Header.Get("Host"), req.Host)
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return Response{}, err
	}
	defer resp.Body.Close()
	body, err = io.ReadAll(resp.Body)
	return Response{resp.StatusCode, resp.Header, string(body)}, err
}

// A Remote speaks to a server over HTTP, in the newer era of the protocol.
type Remote struct {
	URL    string
	Header http.Header
}

// A StatusError is a reply that is not JSON-RPC.
type StatusError int

func (e StatusError) Error() string { return fmt.Sprint("HTTP status ", int(e)) }

// Request sends a request about a named tool, prompt or resource, and reads its reply
// into result.
func (r Remote) Request(ctx context.Context, method, name string, params Args, result any) error {
	const version = "2026-07-28"
	all := Args{"_meta": Args{
		"io.modelcontextprotocol/protocolVersion": version, "io.modelcontextprotocol/clientCapabilities": Args{},
	}}
	maps.Copy(all, params)
	resp, err := Post(ctx, r.URL, Args{"jsonrpc": "2.0", "id": 1, "method": method, "params": all}, http.Header{
		"Accept":               {"application/json, text/event-stream"},
		"Mcp-Protocol-Version": {version}, "Mcp-Method": {method}, "Mcp-Name": {name},
	}, r.Header)
	var m Message
	if err != nil || json.Unmarshal([]byte(resp.Body), &m) != nil || resp.Status == http.StatusRequestEntityTooLarge {
		return cmp.Or[error](err, StatusError(resp.Status))
	}
	return m.into(result)
}

// Call calls a tool.
func (r Remote) Call(ctx context.Context, tool string, args Args) (result Result, err error) {
	err = r.Request(ctx, "tools/call", tool, Args{"name": tool, "arguments": args}, &result)
	return result, err
}
