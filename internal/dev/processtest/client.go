// Package processtest starts real server processes and talks to them, for tests and benchmarks.
package processtest

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
)

// Args are the arguments of a call, or any other JSON object.
type Args = map[string]any

// A Client speaks to a server over stdio, in the older era of the protocol. Unlike an
// SDK's client it can send requests without waiting, and malformed ones.
type Client struct {
	Cmd *exec.Cmd
	// In is the server's stdin.
	In     io.WriteCloser
	out    *bufio.Reader
	lastID int
}

// A Message is one line from the server.
type Message struct {
	ID     any
	Method string
	Result json.RawMessage
	// Error is a failure of the protocol, as opposed to one of a tool.
	Error *struct {
		Code    int
		Message string
	}
}

func (m Message) into(result any) error {
	if m.Error != nil {
		return errors.New(m.Error.Message)
	}
	return json.Unmarshal(m.Result, result)
}

// A Result is what a tool gave.
type Result struct {
	Content           []struct{ Text string }
	StructuredContent Args
	IsError           bool
}

// Text returns the result's text.
func (r Result) Text() (text string) {
	for _, part := range r.Content {
		text += part.Text
	}
	return text
}

// Start starts a server and greets it, as a client with some capabilities.
func Start(cmd *exec.Cmd, capabilities Args) (*Client, error) {
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return nil, err
	}
	c, err := Connect(in, out, capabilities)
	c.Cmd = cmd
	if err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

// Connect greets a server that is running.
func Connect(in io.WriteCloser, out io.Reader, capabilities Args) (*Client, error) {
	c := &Client{In: in, out: bufio.NewReaderSize(out, 64<<10)}
	greeting := Args{
		"protocolVersion": "2025-11-25", "capabilities": capabilities,
		"clientInfo": Args{"name": "processtest", "version": "1"},
	}
	if err := c.Request("initialize", greeting, new(any)); err != nil {
		return c, err
	}
	return c, c.Write(Args{"method": "notifications/initialized"})
}

// Write sends one message.
func (c *Client) Write(message Args) error {
	message["jsonrpc"] = "2.0"
	return json.NewEncoder(c.In).Encode(message)
}

// Send sends a request, and does not wait for its reply.
func (c *Client) Send(method string, params Args) error {
	c.lastID++
	return c.Write(Args{"id": c.lastID, "method": method, "params": params})
}

// Receive returns the next message.
func (c *Client) Receive() (m Message, err error) {
	line, err := c.out.ReadBytes('\n')
	if err == nil {
		err = json.Unmarshal(line, &m)
	}
	return m, err
}

// Reply reads the next message into result.
func (c *Client) Reply(result any) error {
	m, err := c.Receive()
	if err != nil {
		return err
	}
	return m.into(result)
}

// Request sends a request, and reads its reply into result.
func (c *Client) Request(method string, params Args, result any) error {
	if err := c.Send(method, params); err != nil {
		return err
	}
	return c.Reply(result)
}

// Call calls a tool.
func (c *Client) Call(tool string, args Args) (r Result, err error) {
	err = c.Request("tools/call", Args{"name": tool, "arguments": args}, &r)
	return r, err
}

// Close ends the server's input, and waits for it to exit.
func (c *Client) Close() error { return errors.Join(c.In.Close(), c.Cmd.Wait()) }

// Megabytes returns a process's resident memory, now and at its peak. It needs Linux.
func Megabytes(p *os.Process) (now, peak float64, err error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Pid))
	field := func(name string) (kilobytes float64) {
		_, rest, _ := strings.Cut(string(status), name)
		_, scanErr := fmt.Sscan(rest, &kilobytes)
		err = errors.Join(err, scanErr)
		return kilobytes / 1024
	}
	now, peak = field("VmRSS:"), field("VmHWM:")
	return now, peak, err
}
