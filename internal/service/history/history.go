// Package history records changes, so that people can see and undo them.
//
// Each task, and each user's notes, has a list of its own, bounded by age and size.
// A record is written after its change, so history can never endanger a write; a
// crash between the two loses only the record.
package history

import (
	"cmp"
	"context"
	"errors"
	"hash/crc32"
	"log/slog"
	"slices"
	"strings"
	"time"

	"mcp-memory/internal/base/text"
	"mcp-memory/internal/storage"
)

const (
	maxAge = 90 * 24 * time.Hour
	// maxSize bounds a list, in bytes. It is checked each time the list has grown
	// by another step, so that trimming is rare.
	maxSize = 4 << 20
	step    = 1 << 20
	// minRecords are kept whatever their size, so that a large clear can be undone.
	minRecords = 10
)

// A List names one task's or one user's history.
type List string

// OfTask returns the list of a task's vault.
func OfTask(id string) List { return List("task-" + id) }

// OfNotes returns the list of a user's notes.
func OfNotes(user string) List { return List(strings.TrimSuffix("notes-"+user, "-")) }

// Task returns the ID of the list's task, if it is a task's.
func (l List) Task() (string, bool) { return strings.CutPrefix(string(l), "task-") }

// User returns whose notes the list is of, if it is not a task's.
func (l List) User() string { return strings.TrimPrefix(strings.TrimPrefix(string(l), "notes"), "-") }

// A Book holds all lists. It is safe for concurrent use.
type Book struct {
	Log storage.Log
	Now func() time.Time
}

// Hold runs fn while nobody else changes a list, or the document whose changes it records.
func (b *Book) Hold(ctx context.Context, list List, fn func(context.Context) error) error {
	return b.Log.Hold(ctx, string(list), fn)
}

// NewID returns the ID for a record.
func NewID() string { return text.Random(4) }

// Stamp changes whenever one of some lists gets a record.
func (b *Book) Stamp(ctx context.Context, lists ...List) (uint32, error) {
	latest, err := b.Log.Last(ctx, text.Each(lists, func(list List) string { return string(list) })...)
	return crc32.ChecksumIEEE(slices.Concat(latest...)), err
}

// Add appends a record, and gives it an ID if it has none. Whatever the clocks say, it counts as later
// than all in its list, and in the one that is read beside it, if any.
func (b *Book) Add(ctx context.Context, list, beside List, r Record) error {
	r.Version, r.ID, r.Time = version, cmp.Or(r.ID, NewID()), r.Time.UTC()
	latest, _ := b.Log.Last(ctx, string(list), string(beside)) // Without them, the clock decides.
	for _, line := range latest {
		if other, _ := decode(line); !other.order().Before(r.order()) {
			r.SortsAt = other.order().Add(time.Nanosecond)
		}
	}
	line, err := r.encode()
	if err != nil {
		return err
	}
	size, err := b.Log.Append(ctx, string(list), line)
	if err == nil && size > maxSize && storage.Passed(step, size, line) {
		if err := b.trim(ctx, list); err != nil {
			slog.Warn("cannot trim history", "error", err)
		}
	}
	return err
}

// Read returns the records of some lists, newest first.
func (b *Book) Read(ctx context.Context, lists ...List) ([]Record, error) {
	records := []Record{}
	for _, list := range lists {
		more, err := b.readList(ctx, list)
		if err != nil {
			return nil, err
		}
		records = append(records, more...)
	}
	slices.SortStableFunc(records, func(a, b Record) int { return b.SortsAt.Compare(a.SortsAt) })
	undone := map[string]bool{}
	for i, r := range records {
		records[i].Undone = undone[r.ID]
		if r.Undoes != "" && !undone[r.ID] {
			undone[r.Undoes] = true
		}
	}
	return records, nil
}

// readList returns a list newest first, with a SortsAt in each record that keeps that order.
func (b *Book) readList(ctx context.Context, list List) (records []Record, err error) {
	lines, err := b.Log.Records(ctx, string(list), storage.All)
	for _, line := range lines {
		// A record that follows a live one is live, whatever its clock said.
		if r, ok := decode(line); ok && (records != nil || !b.expired(r)) {
			records = append(records, r)
		}
	}
	slices.Reverse(records)
	for i, r := range records {
		records[i].SortsAt = r.order()
		if i > 0 && r.order().After(records[i-1].SortsAt) {
			records[i].SortsAt = records[i-1].SortsAt
		}
	}
	return records, err
}

// Lists returns the lists that have records, or may be about to.
func (b *Book) Lists(ctx context.Context) ([]List, error) {
	names, err := b.Log.Names(ctx)
	lists := make([]List, len(names))
	for i, name := range names {
		lists[i] = List(name)
	}
	return lists, err
}

// Prune drops the records that are too old, from every list.
func (b *Book) Prune(ctx context.Context) error {
	lists, err := b.Lists(ctx)
	for _, list := range lists {
		const few = 3 // The very first may be damaged.
		lines, readErr := b.Log.Records(ctx, string(list), few)
		isExpired := func(line []byte) bool {
			r, ok := decode(line)
			return ok && b.expired(r)
		}
		if err = errors.Join(err, readErr); slices.ContainsFunc(lines, isExpired) {
			err = errors.Join(err, b.trim(ctx, list))
		}
	}
	return err
}

func (b *Book) expired(r Record) bool { return b.Now().Sub(r.order()) > maxAge }

// trim drops a list's oldest records, until it is within both bounds.
func (b *Book) trim(ctx context.Context, list List) error {
	return b.Log.Rewrite(ctx, string(list), func(lines [][]byte) [][]byte {
		size := 0
		for _, line := range lines {
			size += len(line) + 1
		}
		for ; len(lines) > 0; lines = lines[1:] {
			if size <= maxSize-step || len(lines) <= minRecords {
				if r, _ := decode(lines[0]); !b.expired(r) {
					break
				}
			}
			size -= len(lines[0]) + 1
		}
		return lines
	})
}

// Find counts the records of a list that hold a text.
func (b *Book) Find(ctx context.Context, list List, secret string) (n int, err error) {
	lines, err := b.Log.Records(ctx, string(list), storage.All)
	for _, line := range lines {
		if _, found := without(line, secret); found {
			n++
		}
	}
	return n, err
}

// Purge removes a text from a list. The rest of each change can still be undone.
func (b *Book) Purge(ctx context.Context, list List, secret string) error {
	return b.Log.Rewrite(ctx, string(list), func(lines [][]byte) (kept [][]byte) {
		for _, line := range lines {
			line, _ = without(line, secret)
			if line != nil {
				kept = append(kept, line)
			}
		}
		return kept
	})
}

// without returns a line less a text, or nil if nothing of use remains.
func without(line []byte, secret string) (rest []byte, found bool) {
	r, ok := decode(line)
	found = ok && r.purge(secret) || !ok && text.NewNeedle(secret).In(string(line))
	if !found {
		return line, false
	}
	if ok && len(r.Differences()) > 0 {
		rest, _ = r.encode() // What was just decoded can be encoded.
	}
	return rest, true
}
