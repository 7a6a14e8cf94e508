package service

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/match/avoid"
	"mcp-memory/internal/match/likeness"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service/usage"
	"mcp-memory/internal/service/view"
	"mcp-memory/vault"
)

// sentAlong is how soon after a held call another must come to count as a part of the same message.
const sentAlong = time.Second

// A Hold refuses an action once. The zero Hold lets it pass.
type Hold struct {
	Task string
	// Entries say to avoid the action.
	Entries []view.Entry
	// Along means that it came with a call that was held, and may depend on that one.
	Along bool
}

// Holds reports whether the action must not run now.
func (h Hold) Holds() bool { return h.Along || len(h.Entries) > 0 }

// mayHold needs a session: without its state, a repeated call could not be told from the first.
func (s *Service) mayHold(c Caller) bool { return s.settings.HoldActions && c.Session.Exists() }

// Check decides whether to hold an action that an agent is about to take. After an error it is not held.
func (s *Service) Check(ctx context.Context, c Caller, action Action) (Hold, error) {
	if !s.mayHold(c) {
		return Hold{}, nil
	}
	c.AgentFolder = action.folderOfWork()
	a, err := s.Resolve(ctx, c)
	if errors.Is(err, scope.ErrNoTask) {
		return Hold{}, nil
	} else if err != nil {
		return Hold{}, err
	}
	call := action.call(a)
	outcome, err := s.match(ctx, a, action.Command, call)
	state, stateErr := s.shownTo(ctx, a)
	if err := errors.Join(err, stateErr); err != nil {
		return Hold{}, err
	}
	matched := slices.DeleteFunc(outcome.Matched, func(p avoid.Pattern) bool {
		return slices.Contains(state.Turn.Asked, p.ID())
	})
	entries := s.heldByOwners(ctx, a, call)
	if len(matched) > 0 {
		place, err := s.Load(ctx, a)
		if err != nil {
			return Hold{}, err
		}
		entries = append(s.entriesWith(ctx, place, matched, appliesHere), entries...)
	}
	var hold Hold
	if len(entries) > 0 || s.now().Sub(state.Turn.HeldAt).Abs() < sentAlong {
		if hold, err = s.decide(ctx, a, action.id(), entries); err != nil {
			return Hold{}, err
		}
	}
	if !hold.Holds() && !slices.Equal(outcome.Ran, a.SessionState.Ran) {
		err = s.Sessions().Change(ctx, c.Session, func(state *session.State) { state.Ran = outcome.Ran })
	}
	return hold, err
}

func (s *Service) match(ctx context.Context, a Address, line string, call avoid.Call) (avoid.Outcome, error) {
	line = strings.ToLower(line)
	edits := slices.ContainsFunc(call, func(step avoid.Step) bool { return len(step.Edits) > 0 })
	patterns, err := s.patternsAt(ctx, a, func(pattern string) bool { return avoid.MayMatch(pattern, line, edits) })
	return avoid.Check(patterns, call, a.SessionState.Ran), err
}

// heldByOwners returns the entries of other tasks that say not to edit one of their own files in a call.
func (s *Service) heldByOwners(ctx context.Context, a Address, call avoid.Call) (entries []view.Entry) {
	for _, step := range call {
		for _, file := range step.Edits {
			for _, owner := range s.ownersOf(ctx, a, file.Absolute) {
				texts, _ := s.patternsOfTask(ctx, owner.Task) // A vault that cannot be read holds nothing.
				edit := avoid.Call{{Edits: []avoid.File{{InProject: owner.Name, Absolute: file.Absolute}}}}
				matched := avoid.Check(parsed(texts, isEdit), edit, nil).Matched
				if len(matched) == 0 {
					continue
				}
				if place, err := s.placeOf(ctx, a, owner); err == nil {
					entries = append(entries, s.entriesWith(ctx, place, matched,
						func(_, _ string) bool { return true })...)
				}
			}
		}
	}
	return entries
}

// decide holds a call or lets it pass, under the session's lock, since hooks run side by side.
func (s *Service) decide(ctx context.Context, a Address, call string, entries []view.Entry) (Hold, error) {
	var repeated []string
	hold := Hold{Task: a.Task.ID}
	err := s.Sessions().Change(ctx, a.Caller.reader(), func(state *session.State) {
		hold.Entries, repeated, hold.Along = takeTurn(&state.Turn, call, entries, s.now())
	})
	if err != nil {
		return Hold{}, err
	}
	for _, id := range repeated {
		at := slices.IndexFunc(entries, func(e view.Entry) bool { return e.ID == id })
		s.count(a.Task.ID, usage.Repeated, entries[at])
	}
	for _, e := range hold.Entries {
		s.count(a.Task.ID, usage.Held, e)
	}
	return hold, nil
}

// takeTurn applies the rules of a hold to a call that some entries say to avoid. It returns those that hold it now,
// and the IDs of those whose earlier hold it overrides.
func takeTurn(
	turn *session.Turn, call string, entries []view.Entry, now time.Time,
) (holding []view.Entry, repeated []string, along bool) {
	if !slices.Contains(turn.Held, call) {
		along = now.Sub(turn.HeldAt).Abs() < sentAlong
		for _, e := range entries {
			// An entry may match through each of several files.
			isNew := !slices.ContainsFunc(holding, func(h view.Entry) bool { return h.ID == e.ID })
			if isNew && !slices.Contains(turn.Resting, e.ID) {
				holding = append(holding, e)
			}
		}
	}
	if along || len(holding) > 0 {
		turn.Held, turn.HeldAt = append(slices.Clip(turn.Held), call), now
		for _, e := range holding {
			turn.Resting = append(slices.Clip(turn.Resting), e.ID)
			turn.Unrepeated = append(slices.Clip(turn.Unrepeated), e.ID)
		}
		return holding, nil, along
	}
	// The model has read the hold, so what follows was not sent along with it.
	turn.HeldAt = time.Time{}
	turn.Unrepeated = slices.DeleteFunc(slices.Clone(turn.Unrepeated), func(id string) bool {
		isRepeated := slices.ContainsFunc(entries, func(e view.Entry) bool { return e.ID == id })
		if isRepeated {
			repeated = append(repeated, id)
		}
		return isRepeated
	})
	return nil, repeated, false
}

// entriesWith returns the entries that have one of some patterns and still hold, each with only those patterns.
// A pattern must also pass a test, which gets the task that its entry is from.
func (s *Service) entriesWith(
	ctx context.Context, p Place, patterns []avoid.Pattern, applies func(pattern, from string) bool,
) []view.Entry {
	var entries []vault.Entry
	for e := range p.Visible.All() {
		if len(e.Avoid) == 0 || e.Expired(s.now()) {
			continue
		}
		e.Avoid = slices.DeleteFunc(slices.Clone(e.Avoid), func(text string) bool {
			own, _ := avoid.Parse(text) // One that cannot be read equals none.
			return !applies(text, p.Visible.From(e.Key)) ||
				!slices.ContainsFunc(patterns, func(p avoid.Pattern) bool { return p.Text == own.Text })
		})
		if len(e.Avoid) > 0 {
			entries = append(entries, e)
		}
	}
	return s.views(ctx, p, entries...)
}

// noteForHolds starts a new turn at a prompt, and lets a failure cancel what its command was counted for. It never
// fails: at worst, a call is held once too often or too seldom.
func (s *Service) noteForHolds(ctx context.Context, a Address, o Occasion) {
	if o.Prompt != "" {
		s.startTurn(ctx, a, o.Prompt)
	}
	if o.Output == "" || len(a.SessionState.Ran) == 0 {
		return
	}
	a.SessionState.Ran = nil
	if failed, _ := s.match(ctx, a, o.Command, Action{Command: o.Command}.call(a)); len(failed.Ran) > 0 {
		_ = s.Sessions().Change(ctx, a.Caller.Session, func(state *session.State) {
			state.Ran = slices.DeleteFunc(slices.Clone(state.Ran), func(id string) bool {
				return slices.Contains(failed.Ran, id)
			})
		})
	}
}

func (s *Service) startTurn(ctx context.Context, a Address, prompt string) {
	var turn session.Turn
	// A subagent's prompt is from another model, which cannot speak for the user.
	if a.Caller.Agent == "" {
		patterns, _ := s.patternsAt(ctx, a, func(pattern string) bool { return !isEdit(pattern) })
		for _, p := range patterns {
			if p.IsAskedFor(likeness.Gist(prompt)) {
				turn.Asked = append(turn.Asked, p.ID())
			}
		}
	}
	if last, _ := s.shownTo(ctx, a); !turn.IsZero() || !last.Turn.IsZero() {
		s.noteShown(ctx, a.Caller, func(state *session.State) { state.Turn = turn })
	}
}
