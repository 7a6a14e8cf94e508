// Package storage keeps named, versioned documents that many processes share.
//
// Update is the only way to change a document. It locks, reads fresh and saves,
// and once it returns nil the change survives a crash or a power cut. Reads take
// no lock, create nothing, and see a document whole: old or new.
package storage

import (
	"context"
	"errors"
	"fmt"
	"time"

	"mcp-memory/internal/base/advice"
)

// MaxSize is the largest document, in bytes.
const MaxSize = 64 << 20

// LockWait is how long a write waits for other writers of its document.
const LockWait = 10 * time.Second

var (
	// ErrUnconfirmed marks the one failure after which the document may have
	// changed. After any other error it has not.
	ErrUnconfirmed = errors.New("the change was made but could not be confirmed as safely stored")
	// ErrBusy means that other writers held the lock for all of LockWait.
	ErrBusy = advice.New("another program is holding the lock", "try again")
	// ErrTooLarge means that a document is, or would be, over MaxSize.
	ErrTooLarge = errors.New("it is over the limit of 64 MiB")
)

// A Store is a flat collection of documents.
type Store interface {
	// Read returns a document. It leaves out the data if known is still current.
	Read(ctx context.Context, name string, known Version) (Document, error)
	// Update passes the current document to fn, as Read would return it, and
	// applies fn's revision before any other writer gets a turn. It returns the
	// version that results. fn must not use the store.
	Update(ctx context.Context, name string, known Version, fn func(Document) (Revision, error)) (Version, error)
	// List returns the documents in order of name.
	List(ctx context.Context) ([]Info, error)
	// Locate says where a document is, for a person to read.
	Locate(name string) string
}

// A Version identifies one state of a document. The zero Version matches none.
type Version struct {
	// Stamp changes whenever the document does, and is cheap to get. It is empty
	// while the store cannot promise that.
	Stamp string
	// sum is a hash of a file's content.
	sum uint64
}

// A Document is what a store holds under a name.
type Document struct {
	Exists  bool
	Version Version
	// Unchanged means that the caller's version is current, and Data is nil.
	Unchanged bool
	Data      []byte
}

// Info describes a document without reading it.
type Info struct {
	Name     string
	Stamp    string
	Modified time.Time
}

// A Revision says what becomes of a document. The zero Revision leaves it alone.
type Revision struct {
	// Data, unless nil, is the new content. A store does not keep it past the update.
	Data []byte
	// Backup, unless nil, is saved first under the name plus BackupSuffix.
	Backup []byte
	// Unflushed lets the update end before Data is on the disk. A power cut may then undo it, or damage the document.
	Unflushed bool
	// Remove deletes the document.
	Remove bool
}

// BackupSuffix ends the name of a document's backup.
const BackupSuffix = ".bak"

// DamagedError reports a document whose content cannot be used. Nothing
// overwrites such a document.
type DamagedError struct {
	Location string
	Err      error
}

func (e *DamagedError) Error() string { return fmt.Sprintf("cannot read %s: %v", e.Location, e.Err) }
func (e *DamagedError) Unwrap() error { return e.Err }
