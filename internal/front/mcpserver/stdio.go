package mcpserver

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"github.com/tidwall/gjson"

	"mcp-memory/internal/app"
	"mcp-memory/internal/hosts/host"
	"mcp-memory/internal/project/scope"
)

// lastWords is how long a stopping server lets a client take to read a reply.
const lastWords = 2 * time.Second

// A stdio is one client's connection. It stands in for mcp-go's own transport, which
// lets prompts and resources overtake tool calls and has no limit on a line.
type stdio struct {
	server  *server.MCPServer
	memory  *app.App
	started time.Time

	// out is written only by the worker.
	out *json.Encoder
	// writingSince is set while a message is being written.
	writingSince atomic.Pointer[time.Time]

	notifications chan mcp.JSONRPCNotification
	roots         *roots
	queue         *queue
	// client is the name from initialize. Only the worker touches it.
	client string
}

// ServeStdio answers requests in the order sent. At the end of its input, it carries
// out those that remain. When ctx ends, it finishes only the one in progress.
func ServeStdio(ctx context.Context, memory *app.App, version string, in io.Reader, out io.Writer) error {
	s := &stdio{server: New(memory, version), memory: memory, started: time.Now(), out: json.NewEncoder(out)}
	s.out.SetEscapeHTML(false)
	s.notifications, s.roots = make(chan mcp.JSONRPCNotification, 16), newRoots(s.send)

	inSession := s.server.WithContext(context.WithoutCancel(ctx), s)
	requests, hangUp := context.WithCancel(WithConnection(inSession, s.caller))
	defer hangUp()
	s.queue = newQueue()
	failed, finished := make(chan error, 1), make(chan error, 1)
	go func() {
		defer close(s.queue.waiting)
		defer close(s.roots.answered)
		failed <- s.read(requests, bufio.NewReaderSize(in, 64<<10))
	}()
	go func() { finished <- s.work(ctx, failed) }()
	select {
	case err := <-finished:
		return err
	case <-ctx.Done():
		return s.awaitWorker(finished)
	}
}

// work answers the queue, until it or ctx ends.
func (s *stdio) work(ctx context.Context, failed <-chan error) error {
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case r, open := <-s.queue.waiting:
			if !open {
				return <-failed
			}
			s.handle(r)
			s.queue.release(r)
		}
	}
	return nil
}

// awaitWorker lets the call in progress finish, but gives up on a client that does not read.
func (s *stdio) awaitWorker(finished <-chan error) error {
	for {
		select {
		case err := <-finished:
			return err
		case <-time.After(lastWords / 10):
			if since := s.writingSince.Load(); since != nil && time.Since(*since) > lastWords {
				return nil
			}
		}
	}
}

// read queues requests. Everything else is dealt with at once, since the request in
// progress may be waiting for it.
func (s *stdio) read(ctx context.Context, in *bufio.Reader) error {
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
			s.roots.isCurrent.Store(false)
		case m.Method == "notifications/cancelled":
			s.queue.cancel(jsontext.Value(gjson.GetBytes(m.line, "params.requestId").Raw))
		default:
			if err := s.queue.add(ctx, m); err != nil {
				return err
			}
			// The worker gets this thread at once, instead of waiting for another to wake.
			runtime.Gosched()
		}
	}
}

func (s *stdio) handle(r *request) {
	switch {
	case r.refusal != nil || r.ctx.Err() != nil:
		s.reply(r, r.refusal)
	case r.Method == mcp.MethodInitialize:
		var req mcp.InitializeRequest
		_ = json.Unmarshal(r.line, &req) // The server reports what is wrong with it.
		s.client, s.roots.offered = req.Params.ClientInfo.Name, req.Params.Capabilities.Roots != nil
		fallthrough
	default:
		s.reply(r, s.dispatch(r))
		if r.Method == mcp.MethodToolsList {
			s.noteStart(r)
		}
	}
}

// reply sends a request's notifications, and then its response unless it was cancelled.
func (s *stdio) reply(r *request, response any) {
	for len(s.notifications) > 0 {
		s.send(<-s.notifications)
	}
	if cancelled := s.queue.finish(r); !cancelled && response != nil {
		s.send(response)
	}
}

// noteStart leaves doctor the evidence that a host is in use. In the modern protocol, each request names its client.
func (s *stdio) noteStart(r *request) {
	client := gjson.GetBytes(r.line, `params._meta.io\.modelcontextprotocol/clientInfo.name`).Str
	if h := host.OfClient(cmp.Or(client, s.client)); h.HasHooks() {
		host.RunsIn(s.memory.Settings().StateDir()).Note(h.Name+host.Starts, s.memory.Now())
	}
}

func (s *stdio) send(v any) {
	s.writingSince.Store(new(time.Now()))
	defer s.writingSince.Store(nil)
	_ = s.out.Encode(v) // A client that has stopped reading will close our input too.
}

// caller is the stdio [Connection].
func (s *stdio) caller(ctx context.Context, named bool) (c scope.Caller, err error) {
	if c.Client = s.client; c.Client == host.DSH {
		host.RunsIn(s.memory.Settings().StateDir()).Note(host.DSH, s.memory.Now())
	}
	if s.memory.Settings().SharedConnection && !named {
		return c, nil
	}
	c.InProcessFolder, c.Session.Process = true, true
	if info := server.RequestProtocolInfoFromContext(ctx); info != nil && info.ClientInfo != nil {
		c.Client = info.ClientInfo.Name
	}
	own := host.OfClient(c.Client)
	inherited := own.Session.MayBeNested
	c.HostFolder = func(ctx context.Context) string {
		switch folder := scope.ProjectVariable(); {
		case folder != "" && !inherited:
			return folder
		case server.IsModernRequest(ctx):
			return answeredRoot(ctx)
		}
		return s.roots.first()
	}
	hosts := host.All
	if inherited {
		hosts = []host.Host{own}
	}
	if first := sessionVariable(hosts); first != "" && !named {
		c.Session.ID, err = s.memory.Sessions.Successor(ctx, os.Getppid(), s.started)
		c.Session.ID = cmp.Or(c.Session.ID, first)
	}
	return c, err
}

// sessionVariable returns the ID that one of some hosts has put in the environment, if any has.
func sessionVariable(hosts []host.Host) (id string) {
	for _, h := range hosts {
		id = cmp.Or(id, os.Getenv(h.Session.Variable))
	}
	return id
}

// These make stdio a server.ClientSession.

func (s *stdio) SessionID() string                                   { return "stdio" }
func (s *stdio) Initialize()                                         {}
func (s *stdio) Initialized() bool                                   { return true }
func (s *stdio) NotificationChannel() chan<- mcp.JSONRPCNotification { return s.notifications }
