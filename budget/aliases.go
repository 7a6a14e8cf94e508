package budget

import (
	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/textfile"
	"mcp-memory/internal/storage"
)

type (
	// Documents is where a [Store] keeps its content, if that is not a folder.
	Documents = storage.Store
	// A Document is what [Documents] holds under a name.
	Document = storage.Document
	// A Version identifies one state of a document.
	Version = storage.Version
	// A Revision says what becomes of a document.
	Revision = storage.Revision
	// Info describes a document without reading it.
	Info = storage.Info
)

// These are the errors, beside the package's own, that [errors.As] can find.
type (
	// A RefusedError names a field that cannot be stored, and has a [Reason].
	RefusedError = guard.Error
	// A DamagedError means that a file cannot be used. Nothing overwrites it.
	DamagedError = storage.DamagedError
	// A SyntaxError has the line at which a file cannot be read.
	SyntaxError = textfile.Error
	// An AdvisedError has a cause and what to do about it.
	AdvisedError = advice.Error
)

// A Reason is why a field was refused.
type Reason = guard.Reason

// The reasons of a [RefusedError].
const (
	Empty     = guard.Empty
	TooLong   = guard.TooLong
	Malformed = guard.Malformed
	Invisible = guard.Invisible
	Secret    = guard.Secret
)

var (
	// ErrBusy means that other writers held the lock for too long.
	ErrBusy = storage.ErrBusy
	// ErrTooLarge means that a file is, or would be, over 64 MiB.
	ErrTooLarge = storage.ErrTooLarge
	// ErrUnconfirmed marks the one failure after which a write may have been made.
	ErrUnconfirmed = storage.ErrUnconfirmed
	// ErrNotOpen means that a [Store] has no documents, as the zero one has none.
	ErrNotOpen = storage.ErrNotOpen
)
