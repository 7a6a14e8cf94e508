package guard

import "errors"

// A Reason is why a field was refused.
type Reason string

// The reasons.
const (
	Empty     Reason = "empty"
	TooLong   Reason = "too long"
	Malformed Reason = "malformed"
	Invisible Reason = "invisible"
	Secret    Reason = "secret"
)

// An Error refuses what a caller gave for a field.
type Error struct {
	Field  string
	Reason Reason
	Err    error
}

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// Refuse returns the refusal that err words.
func Refuse(field string, reason Reason, err error) error { return &Error{field, reason, err} }

// IsSecret reports whether an error is the refusal of a credential.
func IsSecret(err error) bool {
	refusal, ok := errors.AsType[*Error](err)
	return ok && refusal.Reason == Secret
}
