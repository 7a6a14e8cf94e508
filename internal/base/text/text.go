// Package text measures, shortens and compares text. A character is a Unicode
// code point throughout.
package text

import (
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// Ellipsis marks the place where text was cut.
const Ellipsis = "…"

// Len counts the characters of s.
func Len(s string) int { return utf8.RuneCountInString(s) }

// Head returns the first n characters of s.
func Head(s string, n int) string {
	for i := range s {
		if n <= 0 {
			return s[:i]
		}
		n--
	}
	return s
}

// Cut returns the first n characters of s, and a mark if there were more.
func Cut(s string, n int) string {
	if head := Head(s, n); len(head) < len(s) {
		return head + Ellipsis
	}
	return s
}

// HeadBytes returns the whole characters within the first n bytes of s.
func HeadBytes(s string, n int) string {
	if len(s) <= n {
		return s
	}
	for n > 0 && !utf8.RuneStart(s[n]) {
		n--
	}
	return s[:max(n, 0)]
}

// OneLine turns each run of white space, line breaks included, into a space.
func OneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

// Each returns a text for each of some items. The result is never nil.
func Each[T any](items []T, text func(T) string) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return texts
}

// Quoted puts each name in double quotes, and joins them.
func Quoted(names []string, separator string) string {
	return strings.Join(Each(names, strconv.Quote), separator)
}

// Number writes a count with thousands separators: 4,000.
func Number(n int) string {
	s := strconv.Itoa(n)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// Entries writes a count of entries: "1 entry", "2,000 entries".
func Entries(n int) string {
	if n == 1 {
		return "1 entry"
	}
	return Number(n) + " entries"
}

// Day writes the local day of a time in Unix milliseconds: 2026-10-14.
func Day(milliseconds int64) string { return time.UnixMilli(milliseconds).Format(time.DateOnly) }

// ParseDay reads a day without a time, and returns its noon. Its midnight may not exist: some time zones
// skip that hour when summer time begins.
func ParseDay(layout, s string, zone *time.Location) (time.Time, error) {
	day, err := time.Parse(layout, s)
	return time.Date(day.Year(), day.Month(), day.Day(), 12, 0, 0, 0, zone), err
}

// StartOfDay returns the first millisecond of a time's day, where that time is.
func StartOfDay(t time.Time) int64 {
	midnight := time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, t.Location())
	if midnight.Day() != t.Day() {
		// Midnight was skipped, and the day began with the change of the clocks.
		_, change := midnight.ZoneBounds()
		return change.UnixMilli()
	}
	return midnight.UnixMilli()
}

// EndOfDay returns the last millisecond of a time's day, where that time is.
func EndOfDay(t time.Time) int64 {
	return StartOfDay(time.Date(t.Year(), t.Month(), t.Day()+1, 12, 0, 0, 0, t.Location())) - 1
}
