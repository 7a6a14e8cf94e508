// Package textfile reads files that people edit by hand. Whatever it cannot
// read, it reports with a line and a cause.
package textfile

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mcp-memory/internal/base/advice"
)

// Error says where and why a file cannot be read.
type Error struct {
	Line  int
	Cause string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// Fix adds how to mend it.
func (e *Error) Fix(cure string) error { return advice.For(e).Fix("%s", cure) }

// errorAt reports a cause at a byte offset of data.
func errorAt(data []byte, offset int, cause string) *Error {
	return &Error{Line: 1 + bytes.Count(data[:min(offset, len(data))], []byte("\n")), Cause: cause}
}

// Decode returns a file's text as UTF-8. It takes UTF-8, with or without a byte
// order mark, and UTF-16 with one.
func Decode(file []byte) ([]byte, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	if err != nil {
		return nil, fmt.Errorf("decoding text: %w", err)
	}
	if utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 {
		return data, nil
	}
	at := bytes.IndexFunc(data, func(r rune) bool { return r == utf8.RuneError || r == 0 })
	return nil, errorAt(data, at, "this is not UTF-8 text").Fix("save it as UTF-8")
}

// IsMergeMarker reports whether a line opens or closes a conflict that git has marked.
func IsMergeMarker(line string) bool {
	marker, _, _ := strings.Cut(strings.TrimRight(line, "\r\n"), " ")
	return marker == "<<<<<<<" || marker == ">>>>>>>"
}

// CheckMerged reports the first such line of a file.
func CheckMerged(data []byte) error {
	if at := slices.IndexFunc(strings.Split(string(data), "\n"), IsMergeMarker); at >= 0 {
		return (&Error{Line: at + 1, Cause: "this is a marker of a merge conflict"}).Fix("keep one side")
	}
	return nil
}
