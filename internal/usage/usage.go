// Package usage counts how often, and when last, each entry was opened or offered.
//
// The counts are kept outside the vault, on a best effort. They are written behind the
// caller's back and never synced, so a read neither waits for them nor fails over them.
package usage

import (
	"context"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mcp-memory/internal/rescue"
	"mcp-memory/internal/storage"
	"mcp-memory/internal/text"
)

const (
	// version is the format of a record. Records of a later one are kept, and not read.
	version = 1
	// pause gathers a burst of uses into one record.
	pause = 100 * time.Millisecond
	// lastChance is how long a process that ends waits for its counts to be written.
	lastChance = 100 * time.Millisecond
	// step is by how many bytes a list grows before its records are folded into one.
	step = 64 << 10
)

// A Use is what is known about one entry. Times are in Unix milliseconds.
type Use struct {
	Count int   `json:"n"`
	At    int64 `json:"at"`
	// Earlier is the last use on a day before that of At.
	Earlier int64 `json:"earlier,omitzero"`
	// Before counts the uses on those days.
	Before int `json:"before,omitzero"`
}

func (u Use) plus(other Use) Use {
	sum := Use{Count: u.Count + other.Count, At: max(u.At, other.At)}
	for _, at := range []int64{u.At, u.Earlier, other.At, other.Earlier} {
		if at > sum.Earlier && at < sum.At && text.Day(at) != text.Day(sum.At) {
			sum.Earlier = at
		}
	}
	day := time.UnixMilli(sum.At)
	sum.Before = u.CountBefore(day) + other.CountBefore(day)
	return sum
}

// CountBefore counts the uses on the days before a time's, which no read on that day can change.
func (u Use) CountBefore(now time.Time) int {
	if u.At != 0 && text.Day(u.At) == text.Day(now.UnixMilli()) {
		return u.Before
	}
	return u.Count
}

// BeforeToday returns the last use on an earlier day, which no read today can change.
func (u Use) BeforeToday(now time.Time) int64 {
	if u.At != 0 && text.Day(u.At) == text.Day(now.UnixMilli()) {
		return u.Earlier
	}
	return u.At
}

// Counts are the uses in one task, by the entries' IDs. They are also the form of a record.
type Counts struct {
	Version int `json:"version"`
	// Since is when counting began, or 0 if it has not.
	Since int64          `json:"since"`
	Uses  map[string]Use `json:"uses"`
}

func newCounts() *Counts { return &Counts{Version: version, Uses: map[string]Use{}} }

func (c *Counts) add(more Counts) {
	if c.Since == 0 || more.Since < c.Since {
		c.Since = more.Since
	}
	for id, use := range more.Uses {
		c.Uses[id] = c.Uses[id].plus(use)
	}
}

// addRecord reports whether it could read the record.
func (c *Counts) addRecord(record []byte) bool {
	var more Counts
	ok := json.Unmarshal(record, &more) == nil && more.Version == version
	if ok {
		c.add(more)
	}
	return ok
}

// A Counter keeps a list of records for each task. It is safe for concurrent use.
type Counter struct {
	log storage.Log

	mu      sync.Mutex
	pending map[string]*Counts
	// idle is closed when the writer stops. It is nil while none runs.
	idle    chan struct{}
	closing chan struct{}
}

// NewCounter returns the counter that writes to a log.
func NewCounter(log storage.Log) *Counter {
	return &Counter{log: log, pending: map[string]*Counts{}, closing: make(chan struct{})}
}

// Count notes one use of each of some entries, and returns at once.
func (c *Counter) Count(task string, now time.Time, ids ...string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, id := range ids {
		if c.pending[task] == nil {
			c.pending[task] = newCounts()
		}
		c.pending[task].add(Counts{Since: now.UnixMilli(), Uses: map[string]Use{id: {Count: 1, At: now.UnixMilli()}}})
	}
	if c.idle == nil && len(c.pending) > 0 {
		c.idle = make(chan struct{})
		go c.write()
	}
}

func (c *Counter) write() {
	for batch := c.take(); batch != nil; batch = c.take() {
		for task, counts := range batch {
			rescue.Do("counting uses", func() { c.append(context.Background(), task, counts) })
		}
		select {
		case <-c.closing:
		case <-time.After(pause):
		}
	}
}

// take returns what is pending. If that is nothing, the writer has stopped.
func (c *Counter) take() (batch map[string]*Counts) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.pending) == 0 {
		close(c.idle)
		c.idle = nil
		return nil
	}
	batch, c.pending = c.pending, map[string]*Counts{}
	return batch
}

// append writes one record. Nobody waits for it, so a count that cannot be written is lost.
func (c *Counter) append(ctx context.Context, task string, counts *Counts) {
	record, err := json.Marshal(counts)
	if err != nil {
		return
	}
	size, err := c.log.Append(ctx, task, record)
	if err == nil && storage.Passed(step, size, record) {
		_ = c.log.Rewrite(ctx, task, fold)
	}
}

func fold(records [][]byte) (kept [][]byte) {
	sum := newCounts()
	for _, record := range records {
		if !sum.addRecord(record) && jsontext.Value(record).IsValid() {
			kept = append(kept, record)
		}
	}
	record, _ := json.Marshal(sum) // What was decoded can be encoded.
	return append(kept, record)
}

// Read returns a task's counts, as far as they can be read.
func (c *Counter) Read(ctx context.Context, task string) Counts {
	sum := newCounts()
	for record, err := range c.log.Records(ctx, task) {
		if err != nil {
			break
		}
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
	close(c.closing)
	c.mu.Lock()
	idle := c.idle
	c.mu.Unlock()
	if idle != nil {
		select {
		case <-idle:
		case <-time.After(lastChance):
		}
	}
}
