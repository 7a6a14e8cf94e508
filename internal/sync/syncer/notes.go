package syncer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"mcp-memory/budget"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/service"
	"mcp-memory/internal/service/history"
	"mcp-memory/internal/sync/merge"
	"mcp-memory/vault"
)

// A notesStore has each note under a hash of its text. So a changed note is a deletion and a new note, and there is
// never a conflict.
type notesStore struct {
	*Syncer
	notes  *budget.Store
	user   string
	target budget.Target
}

// notesNamed returns the store for a collection, given its name without the prefix ofNotes.
func notesNamed(s *Syncer, name string) (notesStore, error) {
	target, user, _ := strings.Cut(name, "/")
	if id, _ := vault.TaskID(user); id != user || !slices.Contains(budget.Targets(), budget.Target(target)) {
		return notesStore{}, fmt.Errorf("there are no notes here for %q", name)
	}
	notes, err := s.stores.Notes(user)
	return notesStore{s, notes, user, budget.Target(target)}, err
}

func (s notesStore) path() string { return s.notes.Documents().Locate(s.target.FileName()) }

func (notesStore) SayTheSame(_, _ merge.Value) bool { return true }

func (notesStore) Combine(a, _ merge.Value) (merge.Value, bool) { return a, true }

func (notesStore) Unchanged(_, _ merge.Value) []string { return nil }

func (notesStore) TakeParts(into, _ merge.Value, _ []string) merge.Value { return into }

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
		now = position{File: s.path(), UpdatedAt: s.modified()}
		records, now.Record = recordsSince(since, records)
		content := s.content(notes.Entries, records)
		content.Restored = content.Restored || now.UpdatedAt < since.UpdatedAt // A backup may keep its time.
		writes, err := fn(content, now)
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

// modified returns the time of the file, or 0.
func (s notesStore) modified() int64 {
	info, err := os.Stat(s.path())
	if err != nil {
		return 0
	}
	return info.ModTime().Unix()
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
	// A file that has none of its earlier notes has been missing or emptied, as a crashed editor may leave it.
	c.Restored = !slices.ContainsFunc(notes, func(note string) bool { return c.Edits[noteKey(note)] == nil })
	return c
}
