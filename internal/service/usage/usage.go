// Package usage counts how often, and when last, each entry was opened, offered or has held a call, and
// what memory has done on each day.
//
// The counts are kept outside the vault, on a best effort. They are written in the
// background and never synced, so a read neither waits for them nor fails over them.
package usage

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/internal/base/rescue"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/storage"
	"mcp-memory/vault"
)

const (
	// version is the format of a record. Records of a later one are kept, and not read.
	version = 1
	// pause gathers a burst of uses into one record.
	pause = 100 * time.Millisecond
	// lastChance is how long a process that ends waits for its counts to be written.
	lastChance = 100 * time.Millisecond
	// step is by how many bytes a list grows before its records are folded into one.
	step = 16 << 10
)

// A Counter keeps a list of records for each task. It is safe for concurrent use.
type Counter struct {
	log storage.Log
	// writing keeps the records in the order of their counts.
	writing sync.Mutex

	mu        sync.Mutex
	pending   map[string]*Counts
	flushedAt time.Time
}

// NewCounter returns the counter that writes to a log.
func NewCounter(log storage.Log) *Counter { return &Counter{log: log, pending: map[string]*Counts{}} }

// Add notes some uses, by their entries' IDs, and some activity. It returns at once.
func (c *Counter) Add(task string, now time.Time, uses map[string]Use, activity Activity) {
	days := map[string]Activity{text.Day(now.UnixMilli()): activity}
	c.add(task, now, Counts{Uses: uses, Days: days, Unread: activity.Sessions})
}

// Note writes a LearnedAt or an InvitedAt after what is pending, and returns once it has.
func (c *Counter) Note(task string, now time.Time, note Counts) error {
	c.add(task, now, note)
	return c.flush()
}

func (c *Counter) add(task string, now time.Time, more Counts) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.pending[task] == nil {
		c.pending[task] = newCounts()
		// Nobody waits for it, so a count that cannot be written is lost.
		time.AfterFunc(pause-time.Since(c.flushedAt), func() { _ = c.flush() })
	}
	more.Since = now.UnixMilli()
	c.pending[task].add(more)
}

// flush writes what is pending.
func (c *Counter) flush() (err error) {
	c.writing.Lock()
	defer c.writing.Unlock()
	c.mu.Lock()
	batch := c.pending
	c.pending, c.flushedAt = map[string]*Counts{}, time.Now()
	c.mu.Unlock()
	for task, counts := range batch {
		write := func() error { return c.append(context.Background(), task, counts) }
		err = errors.Join(err, rescue.Run("counting uses", write))
	}
	return err
}

// append writes one record.
func (c *Counter) append(ctx context.Context, task string, counts *Counts) error {
	record, err := json.Marshal(counts)
	if err != nil {
		return err
	}
	size, err := c.log.Append(ctx, vault.NameOf(task, ""), record)
	if err == nil && storage.Passed(step, size, record) {
		now := time.UnixMilli(counts.Since)
		_ = c.log.Rewrite(ctx, vault.NameOf(task, ""), func(records [][]byte) [][]byte { return fold(records, now) })
	}
	return err
}

// fold sums up a list's records in one.
func fold(records [][]byte, now time.Time) (kept [][]byte) {
	sum := newCounts()
	for _, record := range records {
		if !sum.addRecord(record) && jsontext.Value(record).IsValid() {
			kept = append(kept, record)
		}
	}
	sum.dropOldDays(now)
	record, _ := json.Marshal(sum) // What was decoded can be encoded.
	return append(kept, record)
}

// Read returns a task's counts, as far as they can be read.
func (c *Counter) Read(ctx context.Context, task string) Counts {
	sum := newCounts()
	records, _ := c.log.Records(ctx, vault.NameOf(task, ""), storage.All)
	for _, record := range records {
		sum.addRecord(record)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if pending := c.pending[task]; pending != nil {
		sum.add(*pending)
	}
	return *sum
}

// Close gives what is pending a moment to be written.
func (c *Counter) Close() {
	done := make(chan error, 1)
	go func() { done <- c.flush() }()
	select {
	case <-done:
	case <-time.After(lastChance):
	}
}
