package history

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcp-memory/budget"
	"mcp-memory/internal/storage"
)

func newBook(t *testing.T) (book *Book, clock *time.Time, file string) {
	log := storage.NewFileLog(t.TempDir())
	clock = new(time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC))
	return &Book{log, func() time.Time { return *clock }}, clock, log.Locate("notes.jsonl")
}

func add(t *testing.T, b *Book, note string) {
	require.NoError(t, b.Add(t.Context(), OfNotes(""), OfTask("shop"), Record{
		Time: b.Now(), Target: budget.Memory, Notes: []budget.Edit{{After: note}},
	}))
}

func summaries(t *testing.T, b *Book) (all []string) {
	records, err := b.Read(t.Context(), OfNotes(""))
	require.NoError(t, err)
	for _, r := range records {
		all = append(all, r.Summary())
	}
	return all
}

func TestHistoryIsBoundedByAge(t *testing.T) {
	book, clock, file := newBook(t)
	for _, note := range []string{"old", "new"} {
		add(t, book, note)
		*clock = clock.Add(maxAge * 2 / 3)
	}
	assert.Equal(t, []string{"+new"}, summaries(t, book))
	require.NoError(t, book.Prune(t.Context()))
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.NotContains(t, string(data), "old")
}

func TestHistoryIsBoundedBySize(t *testing.T) {
	book, _, file := newBook(t)
	for i := range 120 {
		add(t, book, fmt.Sprint(i, " ", strings.Repeat("x", 100_000)))
		info, err := os.Stat(file)
		require.NoError(t, err)
		require.Less(t, info.Size(), int64(maxSize+step))
	}
	assert.Contains(t, summaries(t, book)[0], "+119 ")
}

// The first line is format 1, which every later version must read.
func TestLinesThatCannotBeReadAreSkipped(t *testing.T) {
	book, _, file := newBook(t)
	require.NoError(t, os.WriteFile(file, []byte(
		`{"version":1,"id":"0a1b2c3d","time":"2026-01-01T00:00:00Z","action":"notes",`+
			`"target":"memory","notes":[{"index":0,"after":"first"}]}
{"version":2,"id":"later","time":"2026-01-01T00:00:00Z"}
{"version":1,"id":"cut`), 0o600))
	add(t, book, "second")
	assert.Equal(t, []string{"+second", "+first"}, summaries(t, book))
}

func TestALaterChangeCountsAsLaterWhateverTheClocksSay(t *testing.T) {
	book, clock, _ := newBook(t)
	task := OfTask("shop")
	for i, skew := range []time.Duration{5 * time.Minute, 0, -200 * 24 * time.Hour, time.Hour, 0, 0} {
		list, beside := task, OfNotes("")
		if i%3 == 1 {
			list, beside = beside, list
		}
		require.NoError(t, book.Add(t.Context(), list, beside, Record{Time: clock.Add(skew), Action: fmt.Sprint(i)}))
		records, err := book.Read(t.Context(), task, OfNotes(""))
		require.NoError(t, err)
		require.Len(t, records, i+1)
		assert.Equal(t, fmt.Sprint(i), records[0].Action)
	}
}

func TestAListKeepsItsOrderWhenAnOldRecordIsAhead(t *testing.T) {
	book, _, file := newBook(t)
	const line = `{"version":1,"id":"%s","time":"2026-01-01T00:0%d:00Z","notes":[{"index":0,"after":"%[1]s"}]}` + "\n"
	require.NoError(t, os.WriteFile(file, []byte(fmt.Sprintf(line, "first", 5)+fmt.Sprintf(line, "second", 0)), 0o600))
	assert.Equal(t, []string{"+second", "+first"}, summaries(t, book))
}
