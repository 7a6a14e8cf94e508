// Package history records changes, so that people can see and undo them.
//
// Each task, and each user's notes, has a list of its own, bounded by age and size.
// A record is written after its change is safe, so history can never endanger a
// write; a crash between the two loses only the record.
package history

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"slices"
	"strings"
	"time"

	"mcp-memory/internal/storage"
	"mcp-memory/internal/text"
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

// A Book holds all lists. It is safe for concurrent use.
type Book struct {
	Log storage.Log
	Now func() time.Time
}

// Add gives a record its ID and appends it.
func (b *Book) Add(ctx context.Context, list List, r Record) error {
	var id [4]byte
	rand.Read(id[:])
	r.Version, r.ID, r.Time = version, hex.EncodeToString(id[:]), r.Time.UTC()
	line, err := r.encode()
	if err != nil {
		return err
	}
	size, err := b.Log.Append(ctx, string(list), line)
	if err == nil && size > maxSize && size/step != (size-int64(len(line))-1)/step {
		return b.trim(ctx, list)
	}
	return err
}

// Read returns the records of some lists, newest first.
func (b *Book) Read(ctx context.Context, lists ...List) ([]Record, error) {
	records := []Record{}
	for _, list := range lists {
		for line, err := range b.Log.Records(ctx, string(list)) {
			if err != nil {
				return nil, err
			}
			if r, ok := decode(line); ok && !b.expired(r) {
				records = append(records, r)
			}
		}
	}
	// Times are taken under the document's lock, so they tell the true order.
	slices.Reverse(records)
	slices.SortStableFunc(records, func(a, b Record) int { return b.Time.Compare(a.Time) })
	undone := map[string]bool{}
	for i, r := range records {
		records[i].Undone = undone[r.ID]
		if r.Undoes != "" && !undone[r.ID] {
			undone[r.Undoes] = true
		}
	}
	return records, nil
}

// Lists returns the lists that have records.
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
		stale := false
		for line, readErr := range b.Log.Records(ctx, string(list)) {
			err = errors.Join(err, readErr)
			if oldest, ok := decode(line); ok {
				stale = b.expired(oldest)
				break
			}
		}
		if stale {
			err = errors.Join(err, b.trim(ctx, list))
		}
	}
	return err
}

func (b *Book) expired(r Record) bool { return b.Now().Sub(r.Time) > maxAge }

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
	for line, err := range b.Log.Records(ctx, string(list)) {
		if err != nil {
			return 0, err
		}
		if _, found := without(line, secret); found {
			n++
		}
	}
	return n, nil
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
