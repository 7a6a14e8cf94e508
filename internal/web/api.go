package web

import (
	"context"
	"errors"
	"net/http"
	"net/url"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/budget"
	"mcp-memory/internal/guard"
	"mcp-memory/internal/service"
	"mcp-memory/prompts"
	"mcp-memory/vault"
)

// An api answers the page's script. It is private to the page, which ships with it.
type api struct {
	memory   *service.Service
	renderer *prompts.Renderer
	caller   service.Caller
}

func newAPI(memory *service.Service, c service.Caller) api {
	return api{memory, prompts.NewRenderer(memory), c}
}

// A request has the arguments of all calls.
type request struct {
	caller service.Caller

	Task, Query  string
	Limit        int
	Key, Content string
	Tags         []string
	Pinned       bool
	// Seen is the entry that an edit started from, and OldText the note.
	Seen    *vault.Entry
	OldText string
	Target  budget.Target
	Action  budget.Action
	Delete  bool
	ID      string
}

type fields = map[string]any

type call func(context.Context, request) (any, error)

func (a api) routes() *http.ServeMux {
	routes := http.NewServeMux()
	for name, c := range map[string]call{
		"version": a.version, "tasks": a.tasks, "entries": a.entries, "notes": a.notes,
		"history": a.history, "block": a.block,
		"remember": a.remember, "forget": a.forget, "pin": a.pin, "clear": a.clear, "note": a.note, "undo": a.undo,
	} {
		routes.Handle("POST /api/"+name, a.handler(c))
	}
	return routes
}

func (a api) handler(c call) http.HandlerFunc {
	lenient := jsontext.AllowInvalidUTF8(true)
	return func(w http.ResponseWriter, r *http.Request) {
		var req request
		var reply any
		err := json.UnmarshalRead(http.MaxBytesReader(w, r.Body, guard.MaxMessage), &req,
			json.MatchCaseInsensitiveNames(true), lenient)
		if err != nil {
			err = errors.New("the request is malformed or over the limit of 4 MiB")
		} else {
			req.caller = a.caller.In(req.Task)
			req.caller.Warn = func(sentence string) { w.Header().Set("Warning-Text", url.PathEscape(sentence)) }
			reply, err = c(r.Context(), req)
		}
		w.Header().Set("Content-Type", "application/json")
		if conflict, ok := service.AsConflict(err); ok {
			w.WriteHeader(http.StatusConflict)
			reply = fields{"error": err.Error(), "conflict": conflict}
		} else if err != nil {
			w.WriteHeader(http.StatusBadRequest)
			reply = fields{"error": guard.Redact(err.Error())}
		}
		_ = json.MarshalWrite(w, reply, lenient) // The browser has left.
	}
}

func (a api) remember(ctx context.Context, r request) (any, error) {
	fact := vault.Fact{Key: r.Key, Content: r.Content, Tags: r.Tags, Pinned: &r.Pinned}
	if r.Seen != nil {
		fact.ExpiresAt = r.Seen.ExpiresAt // The form has no field for it.
	}
	stored, err := a.memory.Remember(ctx, r.caller, fact, service.Unchanged(r.Key, r.Seen))
	return fields{"evicted": stored.EvictedKeys()}, err
}

func (a api) forget(ctx context.Context, r request) (any, error) {
	_, err := a.memory.Forget(ctx, r.caller, r.Key, service.Unchanged(r.Key, r.Seen))
	return nil, err
}

func (a api) pin(ctx context.Context, r request) (any, error) {
	_, err := a.memory.Pin(ctx, r.caller, r.Key, r.Pinned)
	return nil, err
}

func (a api) clear(ctx context.Context, r request) (any, error) {
	_, err := a.memory.Clear(ctx, r.caller, r.Delete)
	return nil, err
}

func (a api) note(ctx context.Context, r request) (any, error) {
	_, err := a.memory.EditSeenNote(ctx, r.caller, r.Target, budget.Op{
		Action: r.Action, Content: r.Content, OldText: r.OldText,
	})
	return nil, err
}

func (a api) undo(ctx context.Context, r request) (any, error) {
	undone, err := a.memory.Undo(ctx, r.caller, r.ID)
	return fields{"kept": undone.Kept}, err
}
