package service

import (
	"context"
	"maps"
	"slices"
	"time"

	"mcp-memory/internal/agent/cue"
	"mcp-memory/internal/agent/session"
	"mcp-memory/internal/match/likeness"
	"mcp-memory/internal/storage"
)

// A Nudge asks a model to save what it has just met. The zero Nudge asks nothing.
type Nudge int

// The nudges.
const (
	// SaveRule follows a prompt that sounds like a standing instruction.
	SaveRule Nudge = iota + 1
	// SaveCure follows an error that earlier sessions had too.
	SaveCure
)

const (
	nudgesPerSession = 2
	// earlierSessions is how many must have had an error before a model is asked for its cure.
	earlierSessions = 2
	// nudgeRest is for how long an error then brings no other nudge.
	nudgeRest = 30 * 24 * time.Hour
	// mostErrors bounds those that are counted for one task.
	mostErrors = 500
)

// errorLog has what is known about a task's errors, by their IDs. It holds no text.
type errorLog struct {
	Errors map[string]errorCount `json:"errors"`
}

type errorCount struct {
	// Sessions has hashes of the first few that had it.
	Sessions []string  `json:"sessions"`
	SeenAt   time.Time `json:"seenAt"`
	NudgedAt time.Time `json:"nudgedAt,omitzero"`
}

func (s *Service) errorLogs() storage.State[errorLog] {
	return storage.State[errorLog]{Store: s.stores.Errors, IfDamaged: &errorLog{}}
}

// A prompting is a nudge that an occasion has earned, and that it gets if no entry deals with it already.
type prompting struct {
	nudge   Nudge
	errorID string
}

// signsIn returns what an occasion could be nudged for. It reads nothing.
func (s *Service) signsIn(c Caller, o Occasion) prompting {
	switch {
	case !s.settings.Nudge || !c.Session.Exists():
	case o.Output != "":
		if e := cue.ErrorIn(o.Output); e.ID != "" {
			return prompting{SaveCure, e.ID}
		}
	case o.Prompt != "" && c.Agent == "" && cue.StrengthOf(likeness.Gist(o.Prompt)) == cue.Standing:
		return prompting{nudge: SaveRule}
	}
	return prompting{}
}

// earned counts an error for the caller's session, and drops a nudge that is not due.
func (s *Service) earned(ctx context.Context, a Address, p prompting) prompting {
	isDue := p.nudge == SaveRule || p.nudge == SaveCure && s.countError(ctx, a, p.errorID)
	if !isDue || a.Caller.Agent != "" || a.IsReadOnly() || a.SessionState.Nudges >= nudgesPerSession {
		return prompting{}
	}
	return p
}

// countError reports whether earlier sessions had an error, and it has brought no nudge of late. It never fails: at
// worst, a nudge comes a session later.
func (s *Service) countError(ctx context.Context, a Address, id string) (isDue bool) {
	mine, now := a.Caller.sessionHash(), s.now().UTC()
	_ = s.errorLogs().Change(ctx, a.name()+".json", func(log *errorLog) error {
		count := log.Errors[id]
		earlier := slices.Index(count.Sessions, mine)
		if earlier < 0 {
			earlier, count.SeenAt = len(count.Sessions), now.Truncate(24*time.Hour)
			count.Sessions = append(count.Sessions, mine)[:min(earlier+1, earlierSessions)]
		}
		isDue = earlier >= earlierSessions && now.Sub(count.NudgedAt) > nudgeRest
		log.set(id, count)
		return nil
	})
	return isDue
}

// set makes room by dropping the error that was seen longest ago.
func (log *errorLog) set(id string, count errorCount) {
	if _, known := log.Errors[id]; !known && len(log.Errors) >= mostErrors {
		delete(log.Errors, slices.MinFunc(slices.Collect(maps.Keys(log.Errors)), func(a, b string) int {
			return log.Errors[a].SeenAt.Compare(log.Errors[b].SeenAt)
		}))
	}
	if log.Errors == nil {
		log.Errors = map[string]errorCount{}
	}
	log.Errors[id] = count
}

// spend returns a nudge if the session and the error still have one left. Hooks run side by side, so it checks both
// under their locks.
func (s *Service) spend(ctx context.Context, a Address, p prompting) Nudge {
	var err error
	if p.nudge == SaveCure {
		err = s.errorLogs().Change(ctx, a.name()+".json", func(log *errorLog) error {
			count := log.Errors[p.errorID]
			if s.now().Sub(count.NudgedAt) <= nudgeRest {
				p.nudge = 0
			}
			count.NudgedAt = s.now().UTC()
			log.set(p.errorID, count)
			return nil
		})
	}
	if err == nil && p.nudge != 0 {
		err = s.Sessions().Change(ctx, a.Caller.Session, func(state *session.State) {
			if state.Nudges++; state.Nudges > nudgesPerSession {
				p.nudge = 0
			}
		})
	}
	if err != nil {
		return 0
	}
	return p.nudge
}
