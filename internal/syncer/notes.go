package syncer

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"os"
	"slices"

	"github.com/go-json-experiment/json"

	"mcp-memory/budget"
	"mcp-memory/internal/guard"
	"mcp-memory/internal/history"
	"mcp-memory/internal/merge"
	"mcp-memory/internal/service"
)

// A notesStore has each note under a hash of its text. So a changed note is a deletion and a new note, and there is
// never a conflict.
type notesStore struct {
	memory *service.Service
	notes  *budget.Store
	user   string
	target budget.Target
}

func (s notesStore) path() string { return s.notes.Documents().Locate(s.target.FileName()) }

func (notesStore) SayTheSame(_, _ merge.Value) bool { return true }

func (notesStore) Combine(a, _ merge.Value) merge.Value { return a }

func (notesStore) Aside(v merge.Version) (string, merge.Value) { return v.Key, v.Value }

func noteKey(note string) string { return merge.Hash(textValue(note)) }

func (notesStore) accept(key string, value merge.Value) (merge.Value, error) {
	var note string
	err := json.Unmarshal(value, &note)
	if parsed, _ := budget.Parse([]byte(note)); err != nil || noteKey(note) != key ||
		!slices.Equal(parsed, []string{note}) {
		return nil, errors.New("it is no note")
	}
	return textValue(note), guard.Check("it", note, math.MaxInt)
}

func (s notesStore) update(ctx context.Context, since position, fn mergeFunc) (now position, _ error) {
	id, err := s.memory.ReceiveNotes(ctx, s.user, s.target, func(notes *budget.Notes, records []history.Record) error {
		now = position{File: s.path()}
		records, now.Record = recordsSince(since, records)
		writes, err := fn(s.content(notes.Entries, records), now)
		var added []string
		for _, key := range slices.Sorted(maps.Keys(writes)) {
			var note string
			if json.Unmarshal(writes[key], &note) == nil {
				added = append(added, note)
			}
		}
		notes.Receive(added, func(note string) bool {
			value, written := writes[noteKey(note)]
			return written && value == nil
		})
		return err
	})
	now.Record = cmp.Or(id, now.Record)
	return now, err
}

func (s notesStore) content(notes []string, records []history.Record) merge.Store {
	c := merge.Store{Values: map[string]merge.Value{}, Frozen: map[string]bool{}, Edits: map[string][]merge.Edit{}}
	for _, note := range notes {
		c.Values[noteKey(note)], c.Frozen[noteKey(note)] = textValue(note), guard.Check("it", note, math.MaxInt) != nil
	}
	for _, r := range records {
		if r.Target != s.target {
			continue
		}
		cause := map[bool]merge.Cause{true: merge.Received, false: merge.Meant}[r.Action == service.SyncAction]
		for _, edit := range r.Notes {
			if key := noteKey(edit.Before); edit.Before != "" {
				c.Edits[key] = append(c.Edits[key], merge.Edit{Before: key, Cause: cause})
			}
			if key := noteKey(edit.After); edit.After != "" {
				c.Edits[key] = append(c.Edits[key], merge.Edit{After: key, Cause: cause})
			}
		}
	}
	// A file that has only notes which were added since may have been missing before those.
	isAllNew := len(notes) > 0 && !slices.ContainsFunc(notes,
		func(note string) bool { return c.Edits[noteKey(note)] == nil })
	_, missing := os.Stat(s.path())
	c.Restored = missing != nil || isAllNew
	return c
}
