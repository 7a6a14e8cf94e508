package processtest

import (
	"bufio"
	"bytes"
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

// A Remote speaks to a server over HTTP, in the newer era of the protocol.
type Remote struct {
	Client *http.Client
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
	body, err := json.Marshal(Args{"jsonrpc": "2.0", "id": 1, "method": method, "params": all})
	if err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, r.URL, bytes.NewReader(body))
	if err != nil {
		return err
	}
	req.Header = http.Header{
		"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"},
		"Mcp-Protocol-Version": {version}, "Mcp-Method": {method}, "Mcp-Name": {name},
	}
	maps.Copy(req.Header, r.Header)
	resp, err := r.Client.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	var m Message
	switch body, err = io.ReadAll(resp.Body); {
	case err != nil:
		return err
	case json.Unmarshal(body, &m) != nil || resp.StatusCode == http.StatusRequestEntityTooLarge:
		return StatusError(resp.StatusCode)
	case m.Error != nil:
		return m.Error
	}
	return json.Unmarshal(m.Result, result)
}

// Call calls a tool.
func (r Remote) Call(ctx context.Context, tool string, args Args) (result Result, err error) {
	err = r.Request(ctx, "tools/call", tool, Args{"name": tool, "arguments": args}, &result)
	return result, err
}
