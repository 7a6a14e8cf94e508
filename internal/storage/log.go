package storage

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io/fs"
	"iter"
	"math"
	"os"
	"strings"
	"time"
)

// A Log keeps named lists of records, each one line of text. An append is cheap
// because it does not wait for the disk: a power cut can lose the latest records.
type Log interface {
	// Append adds a record, and returns the size of its list in bytes.
	Append(ctx context.Context, name string, record []byte) (size int64, err error)
	// Records yields a list's records, oldest first.
	Records(ctx context.Context, name string) iter.Seq2[[]byte, error]
	// Rewrite replaces a list by what fn makes of it, durably and with appends
	// locked out.
	Rewrite(ctx context.Context, name string, fn func(records [][]byte) [][]byte) error
	// Names returns the names of the lists, in order.
	Names(ctx context.Context) ([]string, error)
}

const logSuffix = ".jsonl"

// A FileLog is a Log with one file per list.
type FileLog struct{ Files }

// NewFileLog returns the log in a folder, which appears with the first append.
func NewFileLog(dir string) *FileLog {
	return &FileLog{Files{Dir: dir, Owns: func(name string) bool { return strings.HasSuffix(name, logSuffix) }}}
}

// Append implements [Log].
func (l *FileLog) Append(ctx context.Context, name string, record []byte) (int64, error) {
	path, unlock, err := l.lock(ctx, name+logSuffix)
	if err != nil {
		return 0, err
	}
	defer unlock()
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
func (l *FileLog) Records(_ context.Context, name string) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		file, err := os.Open(l.Locate(name + logSuffix))
		if err != nil {
			if !errors.Is(err, fs.ErrNotExist) {
				yield(nil, err)
			}
			return
		}
		defer file.Close()
		lines := bufio.NewScanner(file)
		lines.Buffer(nil, math.MaxInt)
		for lines.Scan() {
			if !yield(bytes.Clone(lines.Bytes()), nil) {
				return
			}
		}
		if err := lines.Err(); err != nil {
			yield(nil, err)
		}
	}
}

// Rewrite implements [Log].
func (l *FileLog) Rewrite(ctx context.Context, name string, fn func([][]byte) [][]byte) error {
	path, unlock, err := l.lock(ctx, name+logSuffix)
	if err != nil {
		return err
	}
	defer unlock()
	var records [][]byte
	for record, err := range l.Records(ctx, name) {
		if err != nil {
			return err
		}
		records = append(records, record)
	}
	existed := records != nil
	records = fn(records)
	if len(records) == 0 {
		if !existed {
			return nil
		}
		return removeFile(path)
	}
	dir, err := replaceFile(path, append(bytes.Join(records, []byte("\n")), '\n'), fileMode, time.Now())
	if err != nil {
		return err
	}
	return confirm(dir)
}

// Names implements [Log].
func (l *FileLog) Names(ctx context.Context) ([]string, error) {
	infos, err := l.List(ctx)
	names := make([]string, len(infos))
	for i, info := range infos {
		names[i] = strings.TrimSuffix(info.Name, logSuffix)
	}
	return names, err
}
