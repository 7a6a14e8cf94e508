package storage

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/zeebo/xxh3"

	"mcp-memory/internal/base/fspath"
)

const (
	// tick is the longest that a system's file clock stands still.
	tick = 20 * time.Millisecond
	// coarseTick is the same for file systems that round times, such as FAT.
	coarseTick = 2*time.Second + tick
)

// A status is what the system says about a file without opening it.
type status struct {
	size     int64
	modified time.Time
	regular  bool
	// inode and changed are zero on Windows.
	inode   uint64
	changed int64
}

// StampOf returns a text that changes whenever a file does. It is empty if the file cannot be examined,
// or is so fresh that another edit could get the same modification time.
func StampOf(path string) string {
	s, err := stat(path)
	if err != nil {
		return ""
	}
	return s.stamp()
}

// StampOfAll is StampOf for some paths, of which any may be missing.
func StampOfAll(paths []string) string {
	var all []byte
	for _, path := range paths {
		stamp := StampOf(path)
		if stamp == "" && !fspath.IsGone(path) {
			return ""
		}
		all = fmt.Appendf(all, "%q %s\n", path, stamp)
	}
	return fmt.Sprintf("%x", xxh3.Hash(all))
}

func (s status) stamp() string {
	window := tick
	if s.modified.Nanosecond()%int(10*time.Millisecond) == 0 {
		window = coarseTick
	}
	if time.Since(s.modified).Abs() < window {
		return ""
	}
	return fmt.Sprintf("%x-%x-%x-%x", s.inode, s.size, s.modified.UnixNano(), s.changed)
}

// readFile reads path, unless its content still has the known hash.
func readFile(path string, known Version) (Document, error) {
	// The stamp is taken first: if the file changes in between, the stamp is the
	// stale one, and the next call reads again.
	s, err := stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Document{}, nil
	case err != nil:
		return Document{}, err
	case !s.regular:
		return Document{}, &DamagedError{path, errors.New("it is not a regular file")}
	case s.size > MaxSize:
		return Document{}, &DamagedError{path, ErrTooLarge}
	}
	doc := Document{Exists: true, Version: Version{Stamp: s.stamp(), sum: known.sum}}
	doc.Unchanged = known.sum != 0 && hashFile(path) == known.sum
	if doc.Unchanged {
		return doc, nil
	}
	err = retry(func() (err error) {
		doc.Data, err = os.ReadFile(path)
		return err
	}, heldByAnother)
	if errors.Is(err, fs.ErrNotExist) {
		return Document{}, nil
	}
	doc.Version.sum = xxh3.Hash(doc.Data)
	return doc, err
}

// hashFile hashes a file without holding it in memory. It returns 0 on any
// error, which the full read that follows then reports.
func hashFile(path string) uint64 {
	file, err := os.Open(path)
	if err != nil {
		return 0
	}
	defer file.Close()
	hash := xxh3.New()
	if _, err := io.Copy(hash, io.LimitReader(file, MaxSize+1)); err != nil {
		return 0
	}
	return hash.Sum64()
}
