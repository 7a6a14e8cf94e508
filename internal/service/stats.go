package service

import (
	"cmp"
	"context"
	"slices"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service/usage"
	"mcp-memory/internal/service/view"
)

// Stats count what memory has done in a task over the last days.
type Stats struct {
	Task     string `json:"taskId"`
	Days     int    `json:"days"`
	Sessions int    `json:"sessions"`
	Offered  int    `json:"offered"`
	Opened   int    `json:"opened"`
	Held     int    `json:"held"`
	// Heeded counts the holds after which the call was not repeated.
	Heeded int `json:"heeded"`
	// Reminded and Done count follow-ups, as in [usage.Activity].
	Reminded int `json:"reminded"`
	Done     int `json:"done"`
	// Characters are those that blocks, offers and holds have added to a model's context.
	Characters int `json:"characters"`
	// Entries are the few that were offered, opened or held a call most often.
	Entries []EntryCount `json:"entries"`
	// Daily has each of the days, the oldest first.
	Daily []DayCount `json:"daily"`
}

// A DayCount is one day's part of the Stats.
type DayCount struct {
	Day     string `json:"day"`
	Offered int    `json:"offered"`
	Opened  int    `json:"opened"`
	Held    int    `json:"held"`
}

// An EntryCount is one entry's part of the Stats.
type EntryCount struct {
	Key   string `json:"key"`
	Count int    `json:"count"`
}

// Stats returns those of a scope's task.
func (s *Service) Stats(ctx context.Context, here scope.Scope) Stats {
	const mostNamed = 5
	counts, now := s.usage.Read(ctx, here.Task.ID), s.now()
	daily := make([]DayCount, usage.KeptDays)
	for i := range daily {
		day := text.Day(now.AddDate(0, 0, i+1-usage.KeptDays).UnixMilli())
		daily[i] = DayCount{day, counts.Days[day].Offered, counts.Days[day].Opened, counts.Days[day].Held}
	}
	sum, entries := counts.Recent(now), []EntryCount{}
	for e := range here.Visible.All() {
		if n := sum.Entries[e.ID]; n > 0 {
			entries = append(entries, EntryCount{guard.Redact(e.Key), n})
		}
	}
	slices.SortStableFunc(entries, func(a, b EntryCount) int { return cmp.Compare(b.Count, a.Count) })
	return Stats{
		here.Task.ID, usage.KeptDays, sum.Sessions, sum.Offered, sum.Opened, sum.Held, max(sum.Held-sum.Repeated, 0),
		sum.Reminded, sum.Done, sum.Characters, entries[:min(len(entries), mostNamed)], daily,
	}
}

// Counts returns how a task's entries have been used.
func (s *Service) Counts(ctx context.Context, here scope.Scope) usage.Counts {
	return s.usage.Read(ctx, here.Task.ID)
}

// Tally adds to what memory has done in a task today.
func (s *Service) Tally(task string, activity usage.Activity) {
	s.usage.Add(task, s.now(), nil, activity)
}

// Count notes one event for some entries in a task. An entry of another task counts as used there too, since that is
// where it is reviewed.
func (s *Service) Count(task string, event usage.Event, entries ...view.Entry) {
	uses := map[string]usage.Use{}
	for _, e := range entries {
		if uses[e.ID] = usage.UseOf(event, s.now(), e.Avoid); e.From != "" {
			s.usage.Add(e.From, s.now(), map[string]usage.Use{e.ID: uses[e.ID]}, usage.Activity{})
		}
	}
	if len(uses) > 0 {
		s.usage.Add(task, s.now(), uses, usage.ActivityOf(event, uses))
	}
}

// NoteLearned notes that a model has learned from a task's sessions up to now.
func (s *Service) NoteLearned(here scope.Scope) error {
	if err := here.MayWrite(); err != nil {
		return err
	}
	return s.usage.Note(here.Task.ID, s.now(), usage.Counts{LearnedAt: s.now().UnixMilli()})
}

// TakeUnread counts the sessions since then, once they are many. It is 0 until then, and for a month afterwards.
func (s *Service) TakeUnread(here scope.Scope, counts usage.Counts) int {
	const many = 20
	now := s.now()
	if counts.Unread < many || counts.InvitedAt > now.AddDate(0, -1, 0).UnixMilli() || here.IsReadOnly() ||
		s.usage.Note(here.Task.ID, now, usage.Counts{InvitedAt: now.UnixMilli()}) != nil {
		return 0
	}
	return counts.Unread
}
