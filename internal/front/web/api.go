package web

import (
	"context"
	"errors"
	"maps"
	"net/http"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/budget"
	"mcp-memory/internal/app"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service"
	"mcp-memory/internal/storage"
	"mcp-memory/internal/upkeep/review"
	"mcp-memory/vault"
)

// An api answers the page's script. It is private to the page, which ships with it.
type api struct {
	memory *app.App
	caller scope.Caller
	// looks is not the browser's to keep, since each start has another port.
	looks storage.State[look]
}

const lookFile = "page.json"

type look struct {
	Language string `json:"language,omitempty"`
	Theme    string `json:"theme,omitempty"`
}

func newAPI(memory *app.App, c scope.Caller) api {
	files := &storage.Files{Dir: memory.Settings().StateDir(), Owns: func(name string) bool { return name == lookFile }}
	looks := storage.State[look]{Store: files, IfDamaged: &look{}}
	return api{memory, c, looks}
}

// A request has the arguments of all calls.
type request struct {
	caller scope.Caller
	// here is set for the calls that concern one task.
	here scope.Scope

	Task, Query, View string
	All, Windows      bool
	Order             service.Order
	Limit             int

	// Seen is the entry that a change is about, as the page showed it. Other is the second of a pair.
	Seen, Other vault.Entry
	// Merged are the entries that a new one takes the place of, as the page showed them.
	Merged []vault.Entry
	// Kind is that of a finding.
	Kind review.Kind
	// The fields of a form are nil where it has left them alone.
	vault.Fact
	Key, Content, Expires *string

	Target  budget.Target
	Action  budget.Action
	OldText string

	Delete bool
	ID     string
	Look   *look
}

func given[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}

type fields = map[string]any

type call func(api, context.Context, request) (fields, error)

func (c *currentAPI) routes() *http.ServeMux {
	routes := http.NewServeMux()
	for name, fn := range map[string]call{
		"look": api.look, "version": api.version, "tasks": api.tasks, "entries": api.entries, "notes": api.notes,
		"history": api.history, "block": api.block, "note": api.note, "undo": api.undo, "locate": api.locate,
	} {
		routes.Handle("POST /api/"+name, c.handler(fn))
	}
	for name, fn := range map[string]call{
		"review": api.review, "rules": api.rules, "overview": api.overview, "remember": api.remember,
		"amend": api.amend, "forget": api.forget, "settle": api.settle, "replace": api.replace,
		"restore": api.restore, "create": api.create, "clear": api.clear, "replay": api.replay,
	} {
		routes.Handle("POST /api/"+name, c.handler(inTask(fn)))
	}
	return routes
}

// inTask gives a call its scope.
func inTask(fn call) call {
	return func(a api, ctx context.Context, r request) (_ fields, err error) {
		if r.here, err = a.memory.Locate(ctx, r.caller); err != nil {
			return nil, err
		}
		return fn(a, ctx, r)
	}
}

func (c *currentAPI) handler(fn call) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		r.Body = http.MaxBytesReader(w, r.Body, guard.MaxMessage)
		w.Header().Set("Content-Type", "application/json")
		reply, err := c.answer(r, fn)
		if err != nil {
			w.WriteHeader(http.StatusBadRequest)
			reply = fields{"problem": problemOf(err)}
		}
		_ = json.MarshalWrite(w, reply, lenient, json.Deterministic(true)) // The browser has left.
	}
}

var lenient = jsontext.AllowInvalidUTF8(true)

func (c *currentAPI) answer(r *http.Request, fn call) (fields, error) {
	var req request
	if json.UnmarshalRead(r.Body, &req, json.MatchCaseInsensitiveNames(true), lenient) != nil {
		return nil, guard.Refuse("request", guard.TooLong, errors.New("the request is malformed or over 4 MiB"))
	}
	if c.isStale() {
		if err := c.reopen(); err != nil {
			return nil, err
		}
	}
	c.mu.RLock()
	defer c.mu.RUnlock()
	req.caller = c.api.callerOf(r.Context(), req)
	result, err := fn(c.api, r.Context(), req)
	reply := fields{"receipt": req.caller.Receipt}
	maps.Copy(reply, result)
	return reply, err
}

// callerOf stands in the project of a request's task, where that is known, so that its files and shared facts count.
func (a api) callerOf(ctx context.Context, r request) scope.Caller {
	c := a.caller.In(r.Task)
	if own, _ := a.memory.Resolve(ctx, a.caller); r.Task != "" && r.Task != own.Task.ID {
		if seen := a.memory.LastSeen(ctx, own)(r.Task); seen.IsHere() {
			c.Folder = seen.Folder
		}
	}
	c.Receipt = &scope.Receipt{}
	return c
}

// look saves the language and the theme. Given none, it returns them, with the time zone in which days are meant.
func (a api) look(ctx context.Context, r request) (fields, error) {
	if r.Look != nil {
		return nil, a.looks.Set(ctx, lookFile, *r.Look)
	}
	kept, _ := a.looks.Get(ctx, lookFile) // The browser has defaults.
	_, offset := a.memory.Now().Zone()
	return fields{"look": kept, "utcOffset": offset}, nil
}
