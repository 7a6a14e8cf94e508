package service

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service/history"
	"mcp-memory/internal/storage"
	"mcp-memory/vault"
)

// untoldFile lists the deletions that sync has brought, and of which the user has not been told.
const untoldFile = "untold.json"

type untold struct {
	// Changes leads from the ID of each change to the list that has its record.
	Changes map[string]history.List `json:"changes"`
}

func (s *Service) untold() storage.State[untold] {
	return storage.State[untold]{Store: &storage.Files{Dir: s.settings.StateDir("sync")}, IfDamaged: &untold{}}
}

// noteDeletion never fails: history has the change all the same.
func (s *Service) noteDeletion(ctx context.Context, list history.List, r history.Record) {
	if len(removedBy(r)) == 0 {
		return
	}
	_ = s.untold().Change(ctx, untoldFile, func(u *untold) error {
		u.Changes = maps.Collect(maps.All(u.Changes))
		u.Changes[r.ID] = list
		return nil
	})
}

// TakeDeletions returns a sentence for the user on each deletion that has come from another machine, with the
// command that takes it back. It gives each once. A session gets only those that it can see.
func (s *Service) TakeDeletions(ctx context.Context, here scope.Scope) (sentences []string) {
	waiting, _ := s.untold().Get(ctx, untoldFile) // What cannot be read is in history all the same.
	if len(waiting.Changes) > 0 && !here.Caller.ByHand {
		maps.DeleteFunc(waiting.Changes, func(_ string, list history.List) bool {
			return here.Admit() != nil || !slices.Contains(s.listsSeenFrom(here), list)
		})
	}
	if len(waiting.Changes) == 0 {
		return nil
	}
	records, _ := s.history.Read(ctx, slices.Compact(slices.Sorted(maps.Values(waiting.Changes)))...)
	for _, r := range slices.Backward(records) {
		if waiting.Changes[r.ID] != "" && !r.Undone {
			sentences = append(sentences, deletionSentence(r))
		}
	}
	_ = s.untold().Change(ctx, untoldFile, func(u *untold) error { // At worst, the user is told twice.
		maps.DeleteFunc(u.Changes, func(id string, _ history.List) bool { return waiting.Changes[id] != "" })
		return nil
	})
	return sentences
}

func deletionSentence(r history.Record) string {
	const mostNamed = 5
	removed := quote.Keys(removedBy(r))
	named := text.Quoted(removed[:min(len(removed), mostNamed)], ", ")
	if more := len(removed) - mostNamed; more > 0 {
		named += fmt.Sprintf(" and %s more", text.Number(more))
	}
	undo := "mcp-memory undo " + r.ID
	if r.Task != "" && r.Task != vault.Everywhere {
		undo += " --task=" + r.Task
	}
	return fmt.Sprintf("Another machine has deleted %s from %s. To take that back: %s", named, r.Where(), undo)
}

// noteReach notes if a change deletes on other machines, or takes text out of a project that stays at home.
func (s *Service) noteReach(ctx context.Context, here scope.Scope, r history.Record, receipt *scope.Receipt) {
	records, err := s.projects.Load(ctx) // The write may have made a task a part of the project.
	if err != nil || r.Task != "" && records.StaysHome(r.Task) != "" {
		return
	}
	writes := slices.ContainsFunc(r.Differences(), func(d history.Difference) bool { return d.After != "" })
	receipt.Leaves = receipt.Leaves || writes && here.Project.StaysHome() != ""
	receipt.Deletes = receipt.Deletes || len(removedBy(r)) > 0
}

// removedBy returns the keys of the entries that a change has deleted, and the starts of its deleted notes. It leaves
// out what was only evicted, shared, renamed or replaced.
func removedBy(r history.Record) (names []string) {
	for _, edit := range r.Vault.Edits {
		if edit.After == nil && !IsEviction(r, edit) && !isSucceeded(r, *edit.Before) {
			names = append(names, edit.Before.Key)
		}
	}
	for _, edit := range r.Notes {
		if edit.After == "" {
			names = append(names, NoteName(edit.Before))
		}
	}
	return names
}

// isSucceeded reports whether a change has put an entry in the place of one that it removed.
func isSucceeded(r history.Record, old vault.Entry) bool {
	return slices.ContainsFunc(r.Vault.Edits, func(edit vault.Edit) bool {
		return edit.After != nil && (edit.After.ID == old.ID || slices.Contains(edit.After.Replaces, old.Key))
	})
}

// IsEviction reports whether an edit has removed an entry from this machine alone: to make room, or to the project's
// shared files, which another clone may not have yet.
func IsEviction(r history.Record, edit vault.Edit) bool {
	makesRoom := r.Action == "remember" || r.Action == "restore"
	return edit.After == nil && (r.Checkout != "" || makesRoom && !isSucceeded(r, *edit.Before))
}
