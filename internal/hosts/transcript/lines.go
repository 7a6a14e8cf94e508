package transcript

import (
	"bufio"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/zstd"
	"github.com/tidwall/gjson"
)

// maxLine bounds the memory that one record takes. Longer ones hold pictures or whole compacted sessions.
const maxLine = 16 << 20

// A record is one JSON object, which is parsed only as far as it is asked.
type record = gjson.Result

// A verdict is what a reader makes of a record.
type verdict int

const (
	known verdict = iota
	unknown
	// enough ends the reading.
	enough
)

// eachRecord reads a file of JSON Lines, which may be compressed. It counts the lines that are torn, too long or
// unknown.
func eachRecord(ctx context.Context, path string, visit func(record) verdict) (skipped int, err error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	var in io.Reader = file
	if strings.HasPrefix(filepath.Ext(path), ".zst") {
		decoder, err := zstd.NewReader(file, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(true))
		if err != nil {
			return 0, err
		}
		defer decoder.Close()
		in = decoder
	}
	for lines := bufio.NewReaderSize(in, 64<<10); err == nil && ctx.Err() == nil; {
		var line string
		if line, err = readLine(lines); line == "" {
			continue
		}
		// Validating every line would double the time. A torn line is mostly the last, or lacks its closing brace.
		if line[0] != '{' || line[len(line)-1] != '}' || err != nil && !gjson.Valid(line) {
			skipped++
			continue
		}
		switch visit(gjson.Parse(line)) {
		case unknown:
			skipped++
		case enough:
			return skipped, nil
		case known:
		}
	}
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF): // The host is still writing the last compressed frame.
		return skipped + 1, nil
	case errors.Is(err, io.EOF):
		return skipped, nil
	}
	return skipped, errors.Join(err, ctx.Err())
}

// readLine returns the next line without the space around it. Of one that is too long it returns only a stub.
func readLine(in *bufio.Reader) (string, error) {
	var line strings.Builder
	err := bufio.ErrBufferFull
	for errors.Is(err, bufio.ErrBufferFull) {
		var part []byte
		if part, err = in.ReadSlice('\n'); line.Len() <= maxLine {
			line.Write(part)
		}
	}
	if line.Len() > maxLine {
		return "{", err
	}
	return strings.TrimPrefix(strings.TrimSpace(line.String()), "\uFEFF"), err
}

// filesIn returns the files below a folder whose names match one of some patterns.
func filesIn(dir string, patterns ...string) (paths []string) {
	// The separator makes it follow a link to the folder. What cannot be listed has no sessions for us.
	_ = filepath.WalkDir(dir+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		for _, pattern := range patterns {
			if matches, _ := filepath.Match(pattern, filepath.Base(path)); matches && err == nil && !entry.IsDir() {
				paths = append(paths, path)
			}
		}
		return nil
	})
	return paths
}

// describeAll makes a session of each file, from its first records. It leaves out a file that has only records of
// the host's bookkeeping.
func describeAll(ctx context.Context, paths []string, describe func(*Session, record) verdict) (all []Session) {
	for _, path := range paths {
		s := Session{Path: path}
		var skipped int
		skipped, s.Err = eachRecord(ctx, path, func(r record) verdict { return describe(&s, r) })
		// The strings are parts of a line that may be long.
		s.ID, s.Folder = strings.Clone(s.ID), strings.Clone(s.Folder)
		if s.Folder != "" || skipped > 0 || s.Err != nil {
			all = append(all, s)
		}
	}
	return all
}
