// Package advice lets an error say what to do about it, apart from what went wrong. Each
// front then words the two for its reader.
package advice

import (
	"errors"
	"fmt"
	"strings"
)

// An Error is a cause with its cure. Its message has both, joined by a semicolon. An error of a type of its own gives
// one from Unwrap.
type Error struct {
	Cause  error
	Advice string
}

func (e *Error) Error() string { return e.Cause.Error() + "; " + e.Advice }
func (e *Error) Unwrap() error { return e.Cause }

// MarshalText makes it a sentence in JSON.
func (e *Error) MarshalText() ([]byte, error) { return []byte(e.Error()), nil }

// New returns an error of two fixed texts.
func New(cause, advice string) error { return &Error{errors.New(cause), advice} }

// Errorf returns a cause, formatted as by fmt.Errorf, that awaits its cure.
func Errorf(format string, args ...any) Cause { return Cause{fmt.Errorf(format, args...)} }

// For is Errorf for a cause that is an error already.
func For(cause error) Cause { return Cause{cause} }

// A Cause is the first half of an [Error].
type Cause struct{ err error }

// Fix adds the cure.
func (c Cause) Fix(format string, args ...any) *Error {
	return &Error{c.err, fmt.Sprintf(format, args...)}
}

// Split returns an error's outermost advice, or "", and its message without that.
func Split(err error) (cause, advice string) {
	if advised, ok := errors.AsType[*Error](err); ok {
		advice = advised.Advice
	}
	return strings.TrimSuffix(err.Error(), "; "+advice), advice
}
