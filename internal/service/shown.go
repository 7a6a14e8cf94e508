package service

import (
	"context"
	"fmt"
	"hash/fnv"
	"log/slog"
	"slices"

	"mcp-memory/internal/session"
	"mcp-memory/vault"
)

// maxRecalled bounds the marks that a session keeps. An entry that was offered
// this many entries ago may be offered again.
const maxRecalled = 300

// reader returns the key under which we note what the caller's model has been shown. A subagent has its own.
func (c Caller) reader() session.Key {
	if c.Agent != "" && c.Session.ID != "" {
		c.Session.ID += "\x00" + c.Agent
	}
	return c.Session
}

// shownTo returns the state that says what an address's model has been shown.
func (s *Service) shownTo(ctx context.Context, a Address) (session.State, error) {
	if reader := a.Caller.reader(); reader != a.Caller.Session {
		return s.Sessions().Get(ctx, reader)
	}
	return a.SessionState, nil
}

// A Showing is what a block has put in front of a model.
type Showing struct {
	Task string
	// Whole are the entries that are in it uncut.
	Whole       []vault.Entry
	KeysLeftOut bool
	// FreshContext means that the model has lost what it was offered before, as after compaction.
	FreshContext bool
}

// ShowedBlock notes what is in a session's block, so that offers do not repeat it.
func (s *Service) ShowedBlock(ctx context.Context, a Address, shown Showing) {
	c := a.Caller
	if !c.Session.Exists() || !s.settings.RecallOnPrompt && !s.settings.RecallOnTools {
		return
	}
	var marks []string
	for _, e := range shown.Whole {
		marks = append(marks, mark(shown.Task, e))
	}
	state, err := s.shownTo(ctx, a)
	same := slices.Equal(state.InBlock, marks) && state.KeysLeftOut == shown.KeysLeftOut
	if err != nil || same && (!shown.FreshContext || len(state.Recalled) == 0) {
		return
	}
	s.noteShown(ctx, c, func(state *session.State) {
		state.InBlock, state.KeysLeftOut = marks, shown.KeysLeftOut
		if shown.FreshContext {
			state.Recalled = nil
		}
	})
}

// claim marks some hits as offered, and returns those that were not yet. Hooks run side by
// side when tools do, and only one of them gets each.
func (s *Service) claim(ctx context.Context, c Caller, task string, hits []vault.Hit) []vault.Hit {
	if len(hits) == 0 {
		return nil
	}
	s.noteShown(ctx, c, func(state *session.State) {
		hits = without(hits, task, state.Recalled)
		state.Recalled = state.Recalled[max(len(state.Recalled)-maxRecalled, 0):]
		for _, hit := range hits {
			state.Recalled = append(state.Recalled, mark(task, hit.Entry))
		}
	})
	return hits
}

func without(hits []vault.Hit, task string, marks []string) []vault.Hit {
	return slices.DeleteFunc(hits, func(hit vault.Hit) bool { return slices.Contains(marks, mark(task, hit.Entry)) })
}

// noteShown never fails a read: at worst, an entry is shown twice.
func (s *Service) noteShown(ctx context.Context, c Caller, fn func(*session.State)) {
	if err := s.scope.Sessions.Change(ctx, c.reader(), fn); err != nil {
		slog.Warn("cannot note what the session has been shown", "error", err)
	}
}

// mark stands for one state of an entry, and holds none of its text.
func mark(task string, e vault.Entry) string {
	h := fnv.New64a()
	fmt.Fprintf(h, "%s\x00%s\x00%s", task, e.Key, e.Content)
	return fmt.Sprintf("%016x", h.Sum64())
}
