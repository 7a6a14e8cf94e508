package service

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"log/slog"
	"slices"

	"mcp-memory/internal/guard"
	"mcp-memory/internal/scope"
	"mcp-memory/internal/view"
	"mcp-memory/vault"
)

// maxRecalled bounds the marks that a session keeps. An entry that was offered
// this many entries ago may be offered again.
const maxRecalled = 300

// Relevant returns the few entries that clearly match a user's prompt and that the
// session has not been shown, and marks them as shown. It uses keywords alone, so
// that prompts go nowhere.
func (s *Service) Relevant(ctx context.Context, c Caller, prompt string) (task string, offers []view.Entry, err error) {
	if err := guard.Length("query", prompt, guard.MaxQuery); err != nil || !s.settings.RecallOnPrompt {
		return "", nil, err
	}
	v, err := s.Vault(ctx, c)
	if errors.Is(err, scope.ErrNoTask) {
		return "", nil, nil
	}
	if err != nil {
		return "", nil, err
	}
	state, err := s.scope.Sessions.Get(ctx, c.Session)
	if err != nil {
		return "", nil, err
	}
	var hits []vault.Hit
	var marks []string
	for _, hit := range v.ClearMatches(prompt) {
		if hit.Entry.Expired(s.now()) {
			continue
		}
		if m := mark(v.ID(), hit.Entry); !slices.Contains(state.InBlock, m) && !slices.Contains(state.Recalled, m) {
			hits, marks = append(hits, hit), append(marks, m)
		}
	}
	if len(marks) > 0 {
		s.noteShown(ctx, c, func(state *scope.State) {
			state.Recalled = append(state.Recalled[max(len(state.Recalled)-maxRecalled, 0):], marks...)
		})
	}
	offers = s.Views(ctx, c, v, entriesOf(hits)...)
	for i, hit := range hits {
		offers[i] = offers[i].ExcerptForModel(hit.Excerpt)
		s.usage.Count(v.ID(), s.now(), hit.Entry.ID)
	}
	return v.ID(), offers, nil
}

// ShowedBlock notes the entries that are whole in a session's block. A fresh
// context, as after compaction, has lost those that were recalled before.
func (s *Service) ShowedBlock(ctx context.Context, c Caller, task string, entries []vault.Entry, freshContext bool) {
	if !c.Session.Exists() || !s.settings.RecallOnPrompt {
		return
	}
	var marks []string
	for _, e := range entries {
		marks = append(marks, mark(task, e))
	}
	state, err := s.scope.Sessions.Get(ctx, c.Session)
	if err == nil && (!slices.Equal(state.InBlock, marks) || freshContext && len(state.Recalled) > 0) {
		s.noteShown(ctx, c, func(state *scope.State) {
			state.InBlock = marks
			if freshContext {
				state.Recalled = nil
			}
		})
	}
}

// noteShown never fails a read: at worst, an entry is shown twice.
func (s *Service) noteShown(ctx context.Context, c Caller, fn func(*scope.State)) {
	if err := s.scope.Sessions.Change(ctx, c.Session, fn); err != nil {
		slog.Warn("cannot note what the session has been shown", "error", err)
	}
}

// mark stands for one state of an entry, and holds none of its text.
func mark(task string, e vault.Entry) string {
	h := fnv.New64a()
	fmt.Fprintf(h, "%s\x00%s\x00%s", task, e.Key, e.Content)
	return fmt.Sprintf("%016x", h.Sum64())
}
