package mcpserver

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"regexp"
	"runtime"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"mcp-memory/internal/scope"
	"mcp-memory/internal/service"
)

// queueLength is how many requests a client may send before it reads a reply.
const queueLength = 10000

// A stdio is one client's connection. It stands in for mcp-go's own transport, which
// lets prompts and resources overtake tool calls and has no limit on a line.
type stdio struct {
	server  *server.MCPServer
	memory  *service.Service
	started time.Time

	out   *json.Encoder
	outMu sync.Mutex

	notifications chan mcp.JSONRPCNotification
	roots         *roots
	// client is the name from initialize. Only the worker touches it.
	client string
}

// ServeStdio answers requests in the order sent. At the end of its input, it carries
// out those that remain. When ctx ends, it finishes only the one in progress.
func ServeStdio(ctx context.Context, memory *service.Service, version string, in io.Reader, out io.Writer) error {
	s := &stdio{server: New(memory, version), memory: memory, started: time.Now(), out: json.NewEncoder(out)}
	s.out.SetEscapeHTML(false)
	s.notifications, s.roots = make(chan mcp.JSONRPCNotification, 16), newRoots(s.send)

	requests, hangUp := context.WithCancel(WithConnection(s.server.WithContext(context.WithoutCancel(ctx), s), s.caller))
	defer hangUp()
	queue, failed := make(chan message, queueLength), make(chan error, 1)
	go func() {
		defer close(queue)
		defer s.roots.hangUp()
		failed <- s.read(requests, bufio.NewReaderSize(in, 64<<10), queue)
	}()
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case n := <-s.notifications:
			s.send(n)
		case m, open := <-queue:
			if !open {
				return <-failed
			}
			s.handle(requests, m)
		}
	}
	return nil
}

// read queues requests. Everything else is dealt with at once, since the request in
// progress may be waiting for it.
func (s *stdio) read(ctx context.Context, in *bufio.Reader, queue chan<- message) error {
	for {
		m, err := readMessage(in)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case m.Method == "" && m.ID != nil && (m.Result != nil || m.Error != nil):
			s.roots.answer(m.Result)
		case m.Method == "notifications/roots/list_changed":
			s.roots.forget()
		case m.Method == "notifications/cancelled":
			s.server.HandleMessage(ctx, m.line)
		default:
			queue <- m
			// The worker gets this thread at once, instead of waiting for another to wake.
			runtime.Gosched()
		}
	}
}

func (s *stdio) handle(ctx context.Context, m message) {
	switch {
	case m.refusal != nil:
		s.send(m.refusal)
	case m.Method == mcp.MethodSubscriptionsListen:
		// It lasts until it is cancelled.
		go s.reply(ctx, m)
	case m.Method == mcp.MethodInitialize:
		var req mcp.InitializeRequest
		_ = json.Unmarshal(m.line, &req) // The server reports what is wrong with it.
		s.client, s.roots.offered = req.Params.ClientInfo.Name, req.Params.Capabilities.Roots != nil
		fallthrough
	default:
		s.reply(ctx, m)
	}
}

func (s *stdio) reply(ctx context.Context, m message) {
	if response := s.server.HandleMessage(ctx, m.line); response != nil {
		s.send(response)
	}
}

func (s *stdio) send(v any) {
	s.outMu.Lock()
	defer s.outMu.Unlock()
	_ = s.out.Encode(v) // A client that has stopped reading will close our input too.
}

// nestable matches the hosts that an agent may start from its shell. The variables that
// they pass on describe the outer host's session.
var nestable = regexp.MustCompile(`(?i)^(gemini|codex|opencode)`)

// caller is the stdio [Connection].
func (s *stdio) caller(ctx context.Context, named bool) (c service.Caller, err error) {
	c.Client = s.client
	if s.memory.Settings().SharedConnection && !named {
		return c, nil
	}
	c.InProcessFolder, c.Session.Process = true, true
	inherited := nestable.MatchString(s.client)
	c.HostFolder = func(ctx context.Context) string {
		switch folder := scope.ProjectVariable(); {
		case folder != "" && !inherited:
			return folder
		case server.IsModernRequest(ctx):
			return ""
		}
		return s.roots.first()
	}
	if first := os.Getenv("CLAUDE_CODE_SESSION_ID"); first != "" && !named && !inherited {
		c.Session.ID, err = s.memory.Sessions().Successor(ctx, os.Getppid(), s.started)
		c.Session.ID = cmp.Or(c.Session.ID, first)
	}
	return c, err
}

// These make stdio a server.ClientSession.

func (s *stdio) SessionID() string                                   { return "stdio" }
func (s *stdio) Initialize()                                         {}
func (s *stdio) Initialized() bool                                   { return true }
func (s *stdio) NotificationChannel() chan<- mcp.JSONRPCNotification { return s.notifications }
