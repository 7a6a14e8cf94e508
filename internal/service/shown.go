package service

import (
	"cmp"
	"context"
	"encoding/hex"
	"fmt"
	"hash/fnv"
	"log/slog"
	"os"
	"reflect"
	"slices"
	"strconv"

	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/service/usage"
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

// sessionHash stands for the caller's session where no text may be kept. A subagent has its parent's.
func (c Caller) sessionHash() string {
	if c.Agent != "" {
		c.Session.ID = cmp.Or(c.Session.Parent, c.Session.ID)
	}
	return shortHash(cmp.Or(c.Session.ID, strconv.Itoa(os.Getpid())))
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
	Task, Text string
	// Whole are the entries that are in it uncut, and Named all that it names.
	Whole, Named []vault.Entry
	// Notes has a mark of each notes file in it.
	Notes       []string
	KeysLeftOut bool
	// FreshContext means that the model has lost what it was offered before, as after compaction.
	FreshContext bool
	// OnlyChanges means that the model still has an earlier block, of which this says what has changed.
	OnlyChanges bool
}

// ShowedBlock notes what is in a session's block, so that neither offers nor a resumed session repeat it.
func (s *Service) ShowedBlock(ctx context.Context, a Address, shown Showing) {
	last, err := s.shownTo(ctx, a)
	if err != nil || !a.Caller.Session.Exists() {
		return
	}
	apply := func(state *session.State) {
		if !shown.OnlyChanges {
			state.InBlock = nil
		}
		state.InBlock, state.Known = slices.Clone(state.InBlock), nil
		for _, e := range shown.Whole {
			state.InBlock = append(state.InBlock, mark(shown.Task, e))
		}
		for _, e := range shown.Named {
			state.Known = append(state.Known, knownAs(e))
		}
		state.BlockTask, state.Notes, state.KeysLeftOut = cmp.Or(shown.Task, noTask), shown.Notes, shown.KeysLeftOut
		if shown.FreshContext {
			state.Recalled, state.Turn = nil, session.Turn{Asked: state.Turn.Asked}
		}
	}
	// A client that only looks at an empty vault must leave no file behind.
	counts := shown.Task != "" && (len(shown.Named) > 0 || a.Caller.Session.ID != "")
	// Some hosts ask for the block before each request, and put it in the place of the last.
	if isFirst := last.BlockTask == ""; counts && (isFirst || shown.FreshContext || shown.OnlyChanges) {
		activity := usage.Activity{Characters: text.Len(shown.Text)}
		if isFirst && a.Caller.Agent == "" {
			activity.Sessions = 1
		}
		s.usage.Tally(shown.Task, s.now(), activity)
	}
	next := last
	if apply(&next); !reflect.DeepEqual(next, last) {
		s.noteShown(ctx, a.Caller, apply)
	}
}

// noTask stands in a session's state for the task of a block that had none.
const noTask = "-"

// knownAs is a hash of an entry's key, followed by one of what it says.
func knownAs(e vault.Entry) string {
	return shortHash(e.Key) + shortHash(e.Content, e.Summary, strconv.FormatBool(e.Rule))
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

// shortHash stands for some texts in a session's state, which must hold none.
func shortHash(parts ...string) string {
	sum := fnv.New64a()
	for _, part := range parts {
		sum.Write(append([]byte(part), 0))
	}
	return hex.EncodeToString(sum.Sum(nil)[2:6])
}
