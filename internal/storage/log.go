package storage

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"
	"time"
)

// A Log keeps named lists of records, each one line of text. An append is cheap
// because it does not wait for the disk: a power cut can lose the latest records.
type Log interface {
	// Append adds a record, and returns the size of its list in bytes.
	Append(ctx context.Context, name string, record []byte) (size int64, err error)
	// Records returns a list's records, oldest first: so many, or [All].
	Records(ctx context.Context, name string, most int) ([][]byte, error)
	// Rewrite replaces a list by what fn makes of it, durably and with appends
	// locked out.
	Rewrite(ctx context.Context, name string, fn func(records [][]byte) [][]byte) error
	// Last returns the newest record of each of some lists, if it has one.
	Last(ctx context.Context, names ...string) ([][]byte, error)
	// Hold runs fn while nobody else can hold or change a list. A change to a document
	// and its record are made within one Hold, with the context that fn is given, so that
	// no other holder sees one without the other. A list that cannot be written at all
	// does not stop fn.
	Hold(ctx context.Context, name string, fn func(context.Context) error) error
	// Names returns, in order, the names of the lists that have records or may be about to.
	Names(ctx context.Context) ([]string, error)
}

// All is more records than any list has.
const All = math.MaxInt

const logSuffix = ".jsonl"

// A FileLog is a Log with one file per list.
type FileLog struct{ Files }

// NewFileLog returns the log in a folder, which appears with the first append.
func NewFileLog(dir string) *FileLog {
	return &FileLog{Files{Dir: dir, Owns: func(name string) bool { return strings.HasSuffix(name, logSuffix) }}}
}

// holding is the key of a context within [FileLog.Hold]. Its value is the list's path.
type holding struct {
	log  *FileLog
	name string
}

// Hold implements [Log].
func (l *FileLog) Hold(ctx context.Context, name string, fn func(context.Context) error) error {
	path, unlock, err := l.lockList(ctx, name)
	switch {
	case err == nil:
		defer unlock()
		ctx = context.WithValue(ctx, holding{l, name}, path)
	case errors.Is(err, ErrBusy) || ctx.Err() != nil:
		return err
	}
	return fn(ctx)
}

func (l *FileLog) lockList(ctx context.Context, name string) (path string, unlock func(), err error) {
	if path, held := ctx.Value(holding{l, name}).(string); held {
		return path, func() {}, nil
	}
	return l.lock(ctx, name+logSuffix)
}

// Append implements [Log].
func (l *FileLog) Append(ctx context.Context, name string, record []byte) (int64, error) {
	path, unlock, err := l.lockList(ctx, name)
	if err != nil {
		return 0, err
	}
	defer unlock()
	precreate(path)
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, fileMode)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return 0, err
	}
	// A record that a crash cut short must not take this one with it.
	var line []byte
	var last [1]byte
	if n, _ := file.ReadAt(last[:], info.Size()-1); n == 1 && last[0] != '\n' {
		line = []byte{'\n'}
	}
	n, err := file.Write(append(append(line, record...), '\n'))
	return info.Size() + int64(n), err
}

// Records implements [Log].
func (l *FileLog) Records(_ context.Context, name string, most int) (records [][]byte, _ error) {
	file, err := os.Open(l.Locate(name + logSuffix))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, math.MaxInt)
	for len(records) < most && lines.Scan() {
		records = append(records, bytes.Clone(lines.Bytes()))
	}
	return records, lines.Err()
}

// Last implements [Log].
func (l *FileLog) Last(_ context.Context, names ...string) (records [][]byte, err error) {
	for _, name := range names {
		line, err := lastLine(l.Locate(name + logSuffix))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		if len(line) > 0 {
			records = append(records, line)
		}
	}
	return records, nil
}

func lastLine(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	size, err := file.Seek(0, io.SeekEnd)
	for n := int64(2 << 10); err == nil; n *= 8 {
		tail := make([]byte, min(n, size))
		_, err = file.ReadAt(tail, size-int64(len(tail)))
		tail = bytes.TrimSpace(tail)
		if at := bytes.LastIndexByte(tail, '\n'); at >= 0 || n >= size {
			return tail[at+1:], err
		}
	}
	return nil, err
}

// Rewrite implements [Log].
func (l *FileLog) Rewrite(ctx context.Context, name string, fn func([][]byte) [][]byte) error {
	path, unlock, err := l.lockList(ctx, name)
	if err != nil {
		return err
	}
	defer unlock()
	records, err := l.Records(ctx, name, All)
	if err != nil {
		return err
	}
	existed := records != nil
	records = fn(records)
	if len(records) == 0 {
		if !existed {
			return nil
		}
		return removeFile(path)
	}
	lines := append(bytes.Join(records, []byte("\n")), '\n')
	dir, err := replaceFile(path, lines, fileMode, time.Now())
	if err != nil {
		return err
	}
	return confirm(dir)
}

// Names implements [Log]. A list's lock is there before its first record.
func (l *FileLog) Names(context.Context) (names []string, err error) {
	files, err := os.ReadDir(l.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, file := range files {
		if name, ok := strings.CutSuffix(strings.TrimSuffix(file.Name(), lockSuffix), logSuffix); ok {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// Passed reports whether appending a record has taken a list to a size past a multiple of step.
func Passed(step, size int64, record []byte) bool {
	before := size - int64(len(record)+len("\n"))
	return before/step != size/step
}
