package web

import (
	"context"
	"errors"
	"maps"
	"net/http"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/budget"
	"mcp-memory/internal/guard"
	"mcp-memory/internal/service"
	"mcp-memory/internal/storage"
	"mcp-memory/prompts"
	"mcp-memory/vault"
)

// An api answers the page's script. It is private to the page, which ships with it.
type api struct {
	memory   *service.Service
	renderer *prompts.Renderer
	caller   service.Caller
	// looks is not the browser's to keep, since each start has another port.
	looks storage.State[look]
}

const lookFile = "page.json"

type look struct {
	Language string `json:"language,omitempty"`
	Theme    string `json:"theme,omitempty"`
}

func newAPI(memory *service.Service, c service.Caller) api {
	files := &storage.Files{Dir: memory.Settings().StateDir(), Owns: func(name string) bool { return name == lookFile }}
	return api{memory, prompts.NewRenderer(memory), c, storage.State[look]{Store: files, IfDamaged: &look{}}}
}

// A request has the arguments of all calls.
type request struct {
	caller service.Caller
	// place is set for the calls that concern one task.
	place service.Place

	Task, Query string
	All         bool
	Order       service.Order
	Limit       int

	// Seen is the entry that a change is about, as the page showed it. Other is the one that it replaces.
	Seen, Other vault.Entry
	// These are nil where a form has left them alone.
	Key, Content, Expires *string
	Tags                  *[]string
	Pinned                *bool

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

type call func(context.Context, request) (fields, error)

func (a api) routes() *http.ServeMux {
	routes := http.NewServeMux()
	for name, c := range map[string]call{
		"look": a.look, "version": a.version, "tasks": a.tasks, "entries": a.entries, "notes": a.notes,
		"history": a.history, "recorded": a.recorded, "block": a.block, "note": a.note, "undo": a.undo,
	} {
		routes.Handle("POST /api/"+name, a.handler(c))
	}
	for name, c := range map[string]call{
		"review": a.review, "remember": a.remember, "amend": a.amend, "forget": a.forget, "replace": a.replace,
		"restore": a.restore, "create": a.create, "clear": a.clear,
	} {
		routes.Handle("POST /api/"+name, a.handler(a.inTask(c)))
	}
	return routes
}

// inTask gives a call its place.
func (a api) inTask(c call) call {
	return func(ctx context.Context, r request) (_ fields, err error) {
		if r.place, err = a.memory.Locate(ctx, r.caller); err != nil {
			return nil, err
		}
		return c(ctx, r)
	}
}

// handler adds to a reply the ID of the change that the call has made, or why it has none.
func (a api) handler(c call) http.HandlerFunc {
	lenient := jsontext.AllowInvalidUTF8(true)
	return func(w http.ResponseWriter, r *http.Request) {
		var req request
		var result fields
		reply := fields{}
		err := json.UnmarshalRead(http.MaxBytesReader(w, r.Body, guard.MaxMessage), &req,
			json.MatchCaseInsensitiveNames(true), lenient)
		if err != nil {
			err = guard.Refuse("request", guard.TooLong, errors.New("the request is malformed or over 4 MiB"))
		} else {
			req.caller = a.callerIn(r.Context(), req.Task)
			req.caller.Warn = func(sentence string) { reply["unrecorded"] = sentence }
			req.caller.Recorded = func(id string) { reply["change"] = id }
			result, err = c(r.Context(), req)
		}
		w.Header().Set("Content-Type", "application/json")
		maps.Copy(reply, result)
		if err != nil {
			p := problemOf(err)
			w.WriteHeader(p.status())
			reply = fields{"problem": p}
		}
		_ = json.MarshalWrite(w, reply, lenient) // The browser has left.
	}
}

// callerIn stands in a task's project, where that is known, so that its files and shared facts count.
func (a api) callerIn(ctx context.Context, task string) service.Caller {
	c := a.caller.In(task)
	if own, _ := a.memory.Resolve(ctx, a.caller); task != "" && task != own.Task.ID {
		if seen := a.memory.LastSeen(ctx, c)[task]; seen.IsHere() {
			c.Folder = seen.Folder
		}
	}
	return c
}

// look returns the language and the theme, after saving those that are given.
func (a api) look(ctx context.Context, r request) (fields, error) {
	if r.Look != nil {
		return nil, a.looks.Change(ctx, lookFile, func(kept *look) error {
			*kept = *r.Look
			return nil
		})
	}
	kept, _ := a.looks.Get(ctx, lookFile) // The browser has defaults.
	return fields{"look": kept}, nil
}
