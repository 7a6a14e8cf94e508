package service

import (
	"cmp"
	"context"
	"slices"

	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/text"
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

// Stats returns those of a place's task.
func (s *Service) Stats(ctx context.Context, p Place) Stats {
	const mostNamed = 5
	counts, now := s.usage.Read(ctx, p.Task.ID), s.now()
	daily := make([]DayCount, usage.KeptDays)
	for i := range daily {
		day := text.Day(now.AddDate(0, 0, i+1-usage.KeptDays).UnixMilli())
		daily[i] = DayCount{day, counts.Days[day].Offered, counts.Days[day].Opened, counts.Days[day].Held}
	}
	sum, entries := counts.Recent(now), []EntryCount{}
	for e := range p.Visible.All() {
		if n := sum.Entries[e.ID]; n > 0 {
			entries = append(entries, EntryCount{guard.Redact(e.Key), n})
		}
	}
	slices.SortStableFunc(entries, func(a, b EntryCount) int { return cmp.Compare(b.Count, a.Count) })
	return Stats{
		p.Task.ID, usage.KeptDays, sum.Sessions, sum.Offered, sum.Opened, sum.Held, max(sum.Held-sum.Repeated, 0),
		sum.Characters, entries[:min(len(entries), mostNamed)], daily,
	}
}

// Added counts a text that has been put in front of a model in some task.
func (s *Service) Added(task, added string) {
	if task != "" && added != "" {
		s.usage.Tally(task, s.now(), usage.Activity{Characters: text.Len(added)})
	}
}

// count notes what has happened to an entry in some task. An entry of another task counts as used there too, since
// that is where it is reviewed.
func (s *Service) count(task string, event usage.Event, e view.Entry) {
	s.usage.Count(task, s.now(), event, e.ID)
	if e.From != "" {
		s.usage.CountUse(e.From, s.now(), event, e.ID)
	}
}
